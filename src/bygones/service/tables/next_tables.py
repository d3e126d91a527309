"""Tables that follow from this one: a rematch, or the same game without someone who is away."""

from collections.abc import Collection

from bygones.core.play.game import Game
from bygones.core.structs import duplicate
from bygones.service.changes import (
    STAND_IN,
    Continuation,
    Metadata,
    Occupant,
    Proposal,
    new_id,
)
from bygones.service.tables import clocks
from bygones.service.tables.chance import new_seed
from bygones.service.tables.table import Table
from bygones.service.tables.transaction import Transaction, first_entry


def invite_to_rematch(change: Transaction, here: Collection[int]) -> list[int]:
    """The seats that must agree. Bots step down for those who resigned or have come back."""
    for seat, one in enumerate(change.table.meta.seats):
        if one.holder and one.level and (one.resigned or seat in here):
            change.reseat(seat, level=None)
    return [seat for seat, one in enumerate(change.table.meta.seats) if one.kind == "person"]


def score(table: Table) -> tuple[int, int, list[int]]:
    """The games, the draws and each seat's wins, with this game once it is over."""
    meta, result = table.meta, table.game.result if table.over else None
    winners = result.winners if result else ()
    wins = [one.wins + (seat in winners) for seat, one in enumerate(meta.seats)]
    return meta.games + bool(result), meta.draws + bool(result and not winners), wins


def begin_rematch(change: Transaction) -> None:
    """The same people, one seat along."""
    table = change.table
    games, draws, wins = score(table)
    afresh = {"resigned": False, "timed_out": False, "handed_by": None}
    seats = [
        one.but(**afresh, reserved=one.reserved and not one.holder, wins=won)
        for one, won in zip(table.meta.seats, wins, strict=True)
    ]
    moved = *seats[1:], seats[0]
    table_id = _lay(change, Game(table.game.setup), seats=moved, games=games, draws=draws)
    change.update(rematch=table_id)
    change.log("rematch")


def can_go_without(table: Table, holder: str | None) -> list[int]:
    """The seats that a device may propose to go on without, while they are not connected."""
    setup, seats, still_in = table.game.setup, table.meta.seats, table.still_in
    if table.over or not set(table.played_by(holder)) & set(still_in):
        return []
    if setup.has_secrets and not (setup.box.has("dealing") and setup.box.has("position")):
        return []
    return [seat for seat in still_in if seats[seat].holder not in (None, holder)]


def begin_continuation(change: Transaction, proposal: Proposal) -> None:
    """This table stays as it is, for the absent player to come back to."""
    meta = change.table.meta
    absent = meta.seats[proposal.without].holder
    seats = tuple(
        one if one.holder != absent else _vacated(one, seat in change.table.still_in)
        for seat, one in enumerate(meta.seats)
    )
    host = meta.seats[proposal.by].holder if meta.host == absent else meta.host
    game = _dealt_afresh(change.table.timed_game(), proposal.keeping)
    left = tuple(clocks.report(change.table).left) if meta.clock else None
    table_id = _lay(change, game, left, seats=seats, host=host)
    holders = tuple(dict.fromkeys(one.holder for one in seats if one.holder))
    change.update(continued=Continuation(table_id, holders))
    change.log("continued", proposal.by, proposal.without)


def _vacated(one: Occupant, is_in: bool) -> Occupant:
    level = None if is_in else one.level or STAND_IN
    return Occupant(
        level=level, name=one.name, resigned=one.resigned, wins=one.wins, timed_out=one.timed_out
    )


def _dealt_afresh(game: Game, keeping: Collection[int]) -> Game:
    """The new table shows every hand when it ends, so only those who agreed take theirs along."""
    setup = game.setup
    if setup.has_secrets:
        others = sum(1 << seat for seat in range(game.players) if seat not in keeping)
        state = duplicate(game.timeline.state)
        setup.box.dealing.deal_again(setup.rules[0], state[0], others, int(new_seed()[:15], 16))
        onward = Game(setup.starting_at(setup.box.position.write(setup.snapshot(state))))
        onward.tags, onward.declared = (
            game.tags,
            game.declared.taken_back(game.declared.resigned, 0),
        )
        return onward
    return game


def _lay(
    change: Transaction, game: Game, left: tuple[int, ...] | None = None, **changed: object
) -> str:
    old = change.table.meta
    kept = {
        name: getattr(old, name)
        for name in ("own_dice", "hints", "clock", "ladder", "games", "draws")
    }
    meta = Metadata(old.seats, old.host, new_id(), new_seed(), **kept).but(**changed)
    change.next_table = first_entry(game, meta, left=left)
    return change.next_table.table_id
