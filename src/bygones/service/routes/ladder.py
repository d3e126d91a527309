"""The ladder. The service keeps only its tables: a device sends its progress, and stores the new.

The same progress always gives the same answer, so no game is counted twice.
"""

import asyncio
import math
from contextlib import suppress
from functools import partial
from typing import Literal

from glicko2.math import mu_to_rating, phi_to_rd, rating_to_mu, rd_to_phi, update_rating
from msgspec.structs import replace

from bygones.bots.ladder import Choices, Ladder, judge_choices, ladder_of
from bygones.bots.levels import NAMES
from bygones.core.box.registry import find_box
from bygones.core.errors import BygonesError
from bygones.core.play.game import Game
from bygones.core.sentences import say
from bygones.core.setup import Setup
from bygones.service.changes import Challenge, Metadata, Occupant, holder_of, new_id, new_secret
from bygones.service.errors import DamagedError, MissingError, RefusedError
from bygones.service.protocol.ladder import (
    MAX_RATING,
    RECENT,
    Challenged,
    CountedGame,
    LadderProgress,
    LadderReport,
    LadderRequest,
    NewChallenge,
    OpenGame,
    Rating,
)
from bygones.service.routes.routing import Answer, Call, Routes, as_json
from bygones.service.tables import proposals
from bygones.service.tables.chance import new_seed
from bygones.service.tables.table import Table
from bygones.service.tables.transaction import Transaction, first_entry

routes = Routes()

_BOTS_DEVIATION = 50
_PROVISIONAL_DEVIATION = 150
_PROVISIONAL_GAMES = 5
_SCORES = {"won": 1, "drawn": 0.5}


@routes.add("POST ladders/{game}")
async def read_ladder(call: Call, game: str) -> Answer:
    ladder, body = _ladder(game), call.body(LadderRequest)
    progress = body.progress or LadderProgress()
    if progress.playing:  # a change that has begun is always finished
        table = await asyncio.shield(_table(call, progress.playing, resign=body.resign))
        if not table or table.over:
            progress = await _counted(call, ladder, progress, progress.playing, table)
    if ladder.judged_by == "choices":
        value, provisional = _lately(progress).score, progress.games < _PROVISIONAL_GAMES
    else:
        value = progress.rating.value if progress.rating else None
        provisional = not progress.rating or progress.rating.deviation > _PROVISIONAL_DEVIATION
    rungs, shown = [round(one.value) for one in ladder.rungs], _rounded(value)
    return as_json(LadderReport(ladder.judged_by, rungs, shown, provisional, progress))


@routes.add("POST ladders/{game}/tables")
async def challenge(call: Call, game: str) -> Answer:
    rungs, body, secret = _ladder(game).rungs, call.body(NewChallenge), new_secret()
    progress, host = body.progress or LadderProgress(), holder_of(secret)
    if body.rung > len(rungs):
        raise BygonesError(f"rung: this ladder has {len(rungs)}")
    if body.rated and progress.playing:
        raise RefusedError(say("Finish or resign your ladder game first."))
    strength = rungs[body.rung - 1].strength
    seats = (
        Occupant(holder=host, name=body.name),
        Occupant(level=NAMES[math.ceil(strength)], name=f"Bot {body.rung}"),
    )
    seats = seats[::-1] if progress.games % 2 else seats
    asked = Challenge(body.rung, strength, body.rated)
    meta = Metadata(seats, host, new_id(), new_seed(), ladder=asked)
    entry = await call.run(lambda: first_entry(Game(Setup.of(find_box(game).id)), meta))
    await call.rooms.journal.append(entry)
    if body.rated:
        progress = replace(progress, playing=OpenGame(entry.table_id, secret, body.rung))
    return as_json(Challenged(entry.table_id, secret, progress), status=201)


def _ladder(game: str) -> Ladder:
    if not (ladder := ladder_of(find_box(game))):
        raise MissingError(say("This game has no ladder."))
    return ladder


async def _table(call: Call, playing: OpenGame, *, resign: bool) -> Table | None:
    """None if it is gone."""

    def give_up(change: Transaction) -> None:
        if not change.table.over:
            proposals.propose(change, holder_of(playing.secret), "resign", None)

    with suppress(MissingError, DamagedError):
        async with call.rooms.open(playing.id, call.client) as room:
            if room.table.meta.rated and room.table.meta.host == holder_of(playing.secret):
                if resign:
                    await room.change(give_up)
                return room.table.copy()
    return None


async def _counted(
    call: Call, ladder: Ladder, progress: LadderProgress, playing: OpenGame, table: Table | None
) -> LadderProgress:
    """A game that is gone counts as resigned, or deleting it would undo a loss."""
    seat = table.held_by(table.meta.host)[0] if table else 0
    result, rating, choices = _result(table, seat), progress.rating, Choices(0, 0)
    rival = ladder.rungs[min(playing.rung, len(ladder.rungs)) - 1].value
    if ladder.judged_by == "choices":
        if table:
            choices = await call.runner.think(partial(_judged, seat=seat), table.game)
        value = _rounded(choices.score)
        beaten = result != "resigned" and value is not None and value >= round(rival)
    else:
        before = rating or Rating(ladder.rungs[0].value)
        rating = rated(before, [(rival, _BOTS_DEVIATION, _SCORES.get(result, 0))])
        value, beaten = round(rating.value) - round(before.value), result == "won"
    counted = CountedGame(playing.id, playing.rung, result, beaten, value, choices)
    return LadderProgress(
        games=progress.games + 1,
        rating=rating,
        beaten=tuple(sorted({*progress.beaten, *[playing.rung] * beaten})),
        recent=(counted, *progress.recent)[:RECENT],
    )


def rated(rating: Rating, games: list[tuple[float, float, float]]) -> Rating:
    """After one rating period of these games: each a rival's rating and deviation, and a score."""
    rivals = [(rating_to_mu(value), rd_to_phi(rd), score) for value, rd, score in games]
    own = rating_to_mu(rating.value), rd_to_phi(rating.deviation), rating.volatility
    mu, phi, sigma = update_rating(*own, rivals)
    return Rating(min(max(mu_to_rating(mu), 0), MAX_RATING), min(phi_to_rd(phi), 350), sigma)


def _result(table: Table | None, seat: int) -> Literal["won", "drawn", "lost", "resigned"]:
    if not (table and (result := table.game.result)) or table.meta.seats[seat].resigned:
        return "resigned"
    if len(result.winners) != 1:
        return "drawn"
    return "won" if seat in result.winners else "lost"


def _judged(game: Game, seat: int, seconds: float) -> Choices:
    return judge_choices(game, seat)


def _lately(progress: LadderProgress) -> Choices:
    return Choices(*(sum(one.choices[n] for one in progress.recent) for n in range(2)))


def _rounded(value: float | None) -> int | None:
    return None if value is None else round(value)
