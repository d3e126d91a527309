"""What a study counts in this game, beside what every game has."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bygones.core.jit.bits import without_lowest
from bygones.core.jit.machine import count_bits
from bygones.core.seats import OVER
from bygones.core.structs import Ints
from bygones.games.pa_ka.notation import CELLS, MISS
from bygones.games.pa_ka.rules.ending import leftover
from bygones.games.pa_ka.rules.grid import CELL_AT, first_place
from bygones.games.pa_ka.rules.state import DEALING, LAYING, Rules, State

if TYPE_CHECKING:
    from bygones.games.pa_ka.options import Setup

LONG_ROW = 5
LAYOUT = len(CELLS)

EVENTS = {
    "rows": "Rows made",
    "long_rows": f"Rows of {LONG_ROW} or more",
    "tiles": "Tiles laid",
    "misses": "Misses",
    "points_won": "Points won",
    "points_lost": "Points lost",
}
ROWS, LONG_ROWS, TILES, MISSES, POINTS_WON, POINTS_LOST = range(len(EVENTS))

MAPS = ("Where tiles are laid",)


def spots(setup: Setup) -> list[str]:
    return [f"{seat}:{cell}" for seat in range(setup.players) for cell in CELLS]


def note(rules: Rules, before: State, token: int, after: State, events: Ints, heat: Ints) -> None:
    if after.to_move == OVER:
        for seat in range(rules.players):
            events[POINTS_LOST] += leftover(rules, after, seat)
    if before.step != LAYING:
        return
    seat = before.turn
    points = int(after.pad[before.turns])
    if token == MISS:
        events[MISSES] += 1
        events[POINTS_LOST] -= points
        return
    laid = after.last_laid[seat]
    events[ROWS] += 1
    events[LONG_ROWS] += before.spun >= LONG_ROW
    events[TILES] += count_bits(laid)
    events[POINTS_WON] += points
    while laid:
        heat[0, LAYOUT * seat + CELL_AT[first_place(after.last_band[seat], laid)]] += 1
        laid = without_lowest(laid)


def loses_move(rules: Rules, before: State, token: int, after: State) -> bool:
    return token == MISS


def under_way(rules: Rules, state: State) -> bool:
    return state.step != DEALING


def progress(rules: Rules, state: State, seat: int) -> int:
    return state.scores[seat]
