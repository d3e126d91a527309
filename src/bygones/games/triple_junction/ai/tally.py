"""What a study counts in this game, beside what every game has."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bygones.core.compiling import kernel
from bygones.core.jit.machine import count_bits
from bygones.core.structs import Ints
from bygones.games.triple_junction.geometry import RING_ORDER
from bygones.games.triple_junction.notation import PASS
from bygones.games.triple_junction.rules.moves import is_in, lines_of_move, men_left, unused_lines
from bygones.games.triple_junction.rules.state import Rules, State
from bygones.games.triple_junction.rules.tokens import end_of, is_move, removed_point

if TYPE_CHECKING:
    from bygones.games.triple_junction.options import Setup

EVENTS = {
    "lines": "Fresh lines",
    "used_lines": "Used lines completed again",
    "captures": "Men removed",
    "players_out": "Players put out",
}
LINES, USED_LINES, CAPTURES, PLAYERS_OUT = range(len(EVENTS))

MAPS = ("Where men are placed", "Where fresh lines are completed", "Where men are removed")
PLACED, COMPLETED, REMOVED = range(len(MAPS))


def spots(setup: Setup) -> tuple[str, ...]:
    return RING_ORDER


def note(rules: Rules, before: State, token: int, after: State, events: Ints, heat: Ints) -> None:
    events[PLAYERS_OUT] += count_bits(before.playing ^ after.playing)
    if is_move(token):
        heat[PLACED, end_of(token)] += before.hands[before.turn] > 0
        note_lines(rules, before, token, events, heat)
    elif token != PASS:
        events[CAPTURES] += 1
        heat[REMOVED, removed_point(token)] += 1


@kernel
def note_lines(rules: Rules, before: State, move: int, events: Ints, heat: Ints) -> None:
    for page in range(rules.pages):
        completed = lines_of_move(rules, before, move, page)
        fresh = count_bits(completed & unused_lines(rules, before, before.turn, page))
        events[LINES] += fresh
        events[USED_LINES] += count_bits(completed) - fresh
        heat[COMPLETED, end_of(move)] += fresh


def loses_move(rules: Rules, before: State, token: int, after: State) -> bool:
    return token == PASS


def progress(rules: Rules, state: State, seat: int) -> int:
    """The score when playing to a target, and otherwise the men left."""
    if not is_in(state, seat):
        return -1
    return state.scores[seat] if rules.target else men_left(state, seat)


def under_way(rules: Rules, state: State) -> bool:
    return True
