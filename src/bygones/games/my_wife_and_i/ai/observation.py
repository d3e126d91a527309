"""My Wife and I as numbers. `docs/research.md` describes each section."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bygones.core.observing import Sections, put, put_one_of, steps_to
from bygones.core.seats import CHANCE
from bygones.core.structs import Floats
from bygones.games.my_wife_and_i.notation import FACES
from bygones.games.my_wife_and_i.rules.kernel import numbers_in_play
from bygones.games.my_wife_and_i.rules.state import RED_SPINS, Rules, State
from bygones.games.my_wife_and_i.rules.track import PIECES, row_of, side_of, spouse, square_of

if TYPE_CHECKING:
    from bygones.games.my_wife_and_i.options import Setup

_LUCKY_DOUBLES = 3
_MANY_OWED = 20


def sections(setup: Setup) -> Sections:
    owed: Sections = {"owed": (1,)} if setup.options["purchases"] == "turns" else {}
    return {
        "seat": (setup.players,),
        "turn": (setup.players,),
        "direction": (1,),
        "opening": (RED_SPINS,),
        "spin": (2, FACES),
        "waiting_spin": (2, FACES),
        "lucky_doubles": (1,),
        "progress": (PIECES,),
        "squares": (PIECES, setup.plan.last_row + 1, 2),
        **owed,
    }


def observe(rules: Rules, state: State, seat: int, out: Floats) -> None:
    at = put_one_of(out, 0, rules.players, seat)
    at = put_one_of(out, at, rules.players, steps_to(rules, seat, state.turn))
    at = put(out, at, 1.0 * state.direction)
    at = put_one_of(out, at, RED_SPINS, RED_SPINS - state.opening if state.opening else -1)
    outer, inner = numbers_in_play(state) if state.to_move != CHANCE else (0, 0)
    for number in outer, inner, state.waiting_outer, state.waiting_inner:
        at = put_one_of(out, at, FACES, number - 1)
    at = put(out, at, state.lucky_doubles / _LUCKY_DOUBLES)
    squares = at + PIECES
    for n in range(PIECES):
        couple, who = divmod(n, 2)  # the observer's own couple first
        piece = spouse(side_of(seat + couple), who)
        at = put(out, at, row_of(state.placement, piece) / rules.last_row)
        square = square_of(state.placement, piece)
        squares = put_one_of(out, squares, 2 * (rules.last_row + 1), square)
    if rules.owes_turns:
        put(out, squares, state.owed / _MANY_OWED)
