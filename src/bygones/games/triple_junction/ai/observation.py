"""Triple Junction as numbers. `docs/research.md` describes each section."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from bygones.core.compiling import kernel
from bygones.core.jit.bits import without_lowest
from bygones.core.jit.machine import lowest_bit
from bygones.core.observing import Sections, put, put_one_of, seat_after, steps_to
from bygones.core.structs import Floats
from bygones.games.triple_junction.geometry import LINES, POINTS, RING_ORDER
from bygones.games.triple_junction.rules.bitboards import PAGE, WHOLE_PAGE
from bygones.games.triple_junction.rules.kernel import DRAWING_REPEATS
from bygones.games.triple_junction.rules.moves import is_in
from bygones.games.triple_junction.rules.state import NOBODY, Rules, State

if TYPE_CHECKING:
    from bygones.games.triple_junction.options import Setup

_POINTS, _LINES = len(POINTS), len(LINES)
_READING_ORDER = np.array([POINTS.index(point) for point in RING_ORDER])
_MOST_OWED = 4


def sections(setup: Setup) -> Sections:
    players = setup.players
    return {
        "turn": (players,),
        "victim": (players,),
        "owed": (2,),
        "quiet": (1,),
        "repeats": (1,),
        "playing": (players,),
        "hands": (players,),
        "scores": (players,),
        "men": (players, _POINTS),
        "used": (players, int(_lines_in_play(setup.rules[0]))),
    }


def observe(rules: Rules, state: State, seat: int, out: Floats) -> None:
    removing = state.victim != NOBODY
    victim = steps_to(rules, seat, state.victim) if removing else -1
    at = put_one_of(out, 0, rules.players, steps_to(rules, seat, state.turn))
    at = put_one_of(out, at, rules.players, victim)
    at = put(out, at, removing * state.owed / _MOST_OWED)
    at = put(out, at, removing * state.toll / _MOST_OWED)
    at = put(out, at, state.quiet / rules.quiet_limit)
    at = put(out, at, state.repeats / DRAWING_REPEATS)
    for n in range(rules.players):
        at = put(out, at, 1.0 * is_in(state, seat_after(rules, seat, n)))
    for n in range(rules.players):
        at = put(out, at, state.hands[seat_after(rules, seat, n)] / rules.men)
    for n in range(rules.players):
        score = state.scores[seat_after(rules, seat, n)]
        at = put(out, at, score / rules.target if rules.target else 0.0)
    for n in range(rules.players):
        at = _put_men(out, at, state.men[seat_after(rules, seat, n)])
    for n in range(rules.players):
        at = _put_used(rules, state, seat_after(rules, seat, n), out, at)


@kernel
def _lines_in_play(rules: Rules) -> int:
    return min(PAGE * rules.pages, _LINES)


@kernel
def _put_men(out: Floats, at: int, men: int) -> int:
    while men:
        out[at + _READING_ORDER[lowest_bit(men)]] = 1
        men = without_lowest(men)
    return at + _POINTS


@kernel
def _put_used(rules: Rules, state: State, seat: int, out: Floats, at: int) -> int:
    for page in range(rules.pages):
        lines = state.used[seat, page] & WHOLE_PAGE
        while lines:
            out[at + PAGE * page + lowest_bit(lines)] = 1
            lines = without_lowest(lines)
    return at + _lines_in_play(rules)
