"""What anyone, or one device, is told about a table. Nothing secret is built and then removed."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import asdict, replace

from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.play.standing import Standing
from bygones.core.sentences import joined, say, who
from bygones.core.setup import Setup
from bygones.service.protocol import models
from bygones.service.protocol.responses import Chance, Spin, Summary
from bygones.service.tables import chat, clocks, next_tables, seats, wording
from bygones.service.tables.chance import commitment
from bygones.service.tables.table import Table


def setup_report(setup: Setup) -> models.CheckedSetup:
    custom = setup.custom_board
    return models.CheckedSetup(
        game=setup.box.id,
        players=setup.players,
        rules=setup.options,
        board=custom.to_toml() if custom else None,
        position=setup.position,
        board_name=setup.board.name if setup.board else "",
        house_rules=setup.house_rules,
        warnings=setup.cautions,
    )


class Reporter:
    """Most moves change nothing in a table's report but the time."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._last: tuple[object, models.Table] | None = None

    def report(self, standing: Sequence[Standing]) -> models.Table:
        table = self._table
        basis = table.meta, standing, table.over, table.begun, table.meta.proposal and table.version
        if not self._last or self._last[0] != basis:
            self._last = basis, table_report(table)
        clock = clocks.report(table) if table.clock else None
        return replace(self._last[1], updated=table.updated, clock=clock)


def table_report(table: Table) -> models.Table:
    setup, meta = table.game.setup, table.meta
    about = setup_report(setup)
    if setup.has_secrets and not table.over:
        about.position = None
    proposal = None
    if asked := meta.proposal:
        text = wording.proposal(table, asked)
        proposal = models.Proposal(asked.number, asked.kind, asked.by, asked.waiting, text)
    return models.Table(
        **asdict(about),
        id=table.id,
        title=setup.named.title,
        own_dice=meta.own_dice,
        hints=meta.hints,
        secrets=setup.has_secrets,
        commitment=commitment(meta.seed),
        created=table.created,
        updated=table.updated,
        seats=_seats(table),
        waiting=table.awaits_someone and not table.begun and not table.over,
        proposal=proposal,
        result=_result(table),
        rematch=meta.rematch,
        score=_score(table) if meta.games else None,
        clock=clocks.report(table) if table.clock else None,
        ladder=meta.ladder,
    )


def summary(table: Table, holder: str | None, follows: str | None = None) -> Summary:
    held, proposal = table.held_by(holder), table.meta.proposal
    your_turn = holder is not None and table.actor == holder
    needs: Literal["move", "answer", "reclaim"] | None = None
    if proposal and set(held) & set(proposal.waiting):
        needs = "answer"
    elif table.over or table.next_table(holder):
        needs = None
    elif seats.reclaimable(table, holder):
        needs = "reclaim"
    elif your_turn:
        needs = "move"
    return Summary(
        table=table_report(table),
        seats=held,
        your_turn=your_turn,
        prompt=wording.prompt(table, table.game.timeline.position()),
        length=table.game.length,
        turn=None if table.over else table.game.turn,
        needs=needs,
        nudged=bool(needs) and chat.was_nudged(table, holder),
        follows=follows,
    )


def chance_report(table: Table) -> Chance:
    seed = table.meta.seed
    if not table.over:
        return Chance(commitment(seed), None, [])
    walker, spins = Game(table.game.setup), []
    for number, (token, origin) in enumerate(zip(table.game.history, table.origins, strict=True)):
        if origin.how == "spun":
            weights = list(zip(walker.legal_moves(), walker.timeline.weights(), strict=True))
            spins.append(Spin(number, origin.branch, token, weights))
        walker.play(token)
    return Chance(commitment(seed), seed, spins)


def _seats(table: Table) -> list[models.Seat]:
    places, meta, standing = table.game.setup.seats, table.meta, table.game.standing
    labels = wording.labels(places, meta.seats)
    return [
        models.Seat(
            title=place.name,
            colour=place.colour,
            side=place.side,
            kind=one.kind,
            name=one.name,
            label=labels[n],
            level=one.level,
            resigned=one.resigned,
            timed_out=one.timed_out,
            standing=standing[n].value,
            minded=bool(one.level and (one.holder or one.reserved)) and not one.resigned,
            open=one.is_open,
        )
        for n, (place, one) in enumerate(zip(places, meta.seats, strict=True))
    ]


def _result(table: Table) -> models.Result | None:
    game = table.game
    if not (result := game.result):
        return None
    now = game.timeline.position()
    rule = story.ending(now).rule if game.to_move is None else None
    return models.Result(result.winners, wording.prompt(table, now), rule)


def _score(table: Table) -> models.Score:
    games, draws, wins = next_tables.score(table)
    setup, sides = table.game.setup, sorted(range(len(wins)), key=lambda seat: -wins[seat])
    parts = [say("{One} {wins}", one=who(setup, seat), wins=wins[seat]) for seat in sides]
    drawn = say("{draws} drawn", draws=draws) if draws else ""
    return models.Score(games, draws, wins, joined([*parts, drawn], ", "))
