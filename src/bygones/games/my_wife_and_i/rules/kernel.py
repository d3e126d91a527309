"""The course of a game: the opening (rules 13 and 14), then spin and play until a couple clears.

`steps` has the rules of movement and `turns` those of a spin.
"""

from typing import Final

from bygones.core.compiling import kernel
from bygones.core.contract import copy_whole, even_weight, finish
from bygones.core.jit.bits import first_bits
from bygones.core.jit.luck import below
from bygones.core.seats import CHANCE
from bygones.core.structs import Ints
from bygones.games.my_wife_and_i.notation import PASS, SPINS
from bygones.games.my_wife_and_i.rules.state import (
    BLUE_SPINS,
    HIGHER_PLAYS,
    LOWER_PLAYS,
    MOST_OWED,
    RED_SPINS,
    Rules,
    State,
    prepare,
)
from bygones.games.my_wife_and_i.rules.steps import step
from bygones.games.my_wife_and_i.rules.track import (
    ALL_ON_START,
    partner_of,
    side_of,
    spouse,
    square_of,
)
from bygones.games.my_wife_and_i.rules.turns import (
    BAD_DOUBLE,
    CLEARING,
    LUCKY_DOUBLE,
    THIRD_LUCKY_DOUBLE,
    list_lucky_plays,
    list_plain_plays,
    numbers_of,
    rule_for,
    set_back,
    steps_of,
    token_of,
)

__all__ = [
    "MAX_LEGAL",
    "Rules",
    "State",
    "copy",
    "legal",
    "pick",
    "play",
    "prepare",
    "start",
    "weight",
]

weight, copy = even_weight, copy_whole

MAX_LEGAL: Final = SPINS
"""No spin allows as many plays: the most is 28 ways to make 14 and 4 steps from the aisle."""

CLEARED: Final = 0


def start(rules: Rules, state: State) -> None:
    state.placement, state.opening, state.to_move = ALL_ON_START, RED_SPINS, CHANCE


def legal(rules: Rules, state: State, out: Ints) -> int:
    if state.to_move == CHANCE:
        for spin in range(SPINS):
            out[spin] = spin
        return SPINS
    listed = list_plays(rules, state, out)
    for i in range(listed):
        out[i] = token_of(out[i])
    return listed


def pick(rules: Rules, state: State, luck: int, scratch: Ints) -> int:
    if state.to_move == CHANCE:
        return below(luck, SPINS)
    return token_of(scratch[below(luck, list_plays(rules, state, scratch))])


def play(rules: Rules, state: State, token: int) -> None:
    if token >= SPINS:
        make_steps(rules, state, token)
        after_play(rules, state)
        return
    if state.opening == BLUE_SPINS:
        state.waiting_outer, state.waiting_inner = state.outer, state.inner
    state.outer, state.inner = numbers_of(token)
    state.spinner = state.turn
    if state.opening:
        after_opening_spin(state)
    else:
        after_spin(rules, state)


@kernel
def numbers_in_play(state: State) -> tuple[int, int]:
    """Rule 13: in the opening, each man plays the spin that he made."""
    if state.opening and state.turn == 0:
        return state.waiting_outer, state.waiting_inner
    return state.outer, state.inner


@kernel
def is_lucky(state: State) -> bool:
    """Whether the spin in hand is a lucky double. One spun in the opening is plain."""
    return state.lucky_doubles > 0 and state.outer == state.inner


@kernel
def list_plays(rules: Rules, state: State, out: Ints) -> int:
    if is_lucky(state):
        return list_lucky_plays(rules, state.placement, state.turn, state.outer, out)
    outer, inner = numbers_in_play(state)
    return list_plain_plays(rules, state.placement, state.turn, outer, inner, out)


@kernel
def after_opening_spin(state: State) -> None:
    """Rules 13 and 14: the higher outer number plays first, and a tie is spun again."""
    if state.opening == RED_SPINS:
        state.opening, state.turn = BLUE_SPINS, 1
    elif state.outer == state.waiting_outer:
        state.opening, state.turn = RED_SPINS, 0
        state.waiting_outer = state.waiting_inner = 0
    else:
        state.opening = HIGHER_PLAYS
        state.to_move = state.turn = 0 if state.waiting_outer > state.outer else 1
        state.direction = 1 if state.turn == 0 else -1


@kernel
def after_spin(rules: Rules, state: State) -> None:
    seat = state.turn
    rule = rule_for(rules, state.placement, seat, state.outer, state.inner, state.lucky_doubles)
    if rule == CLEARING:
        finish(state, CLEARED, seats_of_side(rules, seat))
    elif rule in (BAD_DOUBLE, THIRD_LUCKY_DOUBLE):
        state.placement = set_back(rules, state.placement, seat)
        state.owed = 0
        end_turn(rules, state)
    else:
        state.lucky_doubles += rule == LUCKY_DOUBLE
        state.to_move = seat


@kernel
def seats_of_side(rules: Rules, seat: int) -> int:
    """A bit for the seat, and one for its partner if there are four players."""
    return (1 << seat | 1 << partner_of(seat)) & first_bits(rules.players)


@kernel
def make_steps(rules: Rules, state: State, token: int) -> None:
    if token == PASS:
        return
    who, first, second = steps_of(token)
    piece = spouse(side_of(state.turn), who)
    state.placement = step(rules, state.placement, piece, first)
    earn_turns(rules, state, piece)
    if second:
        state.placement = step(rules, state.placement, partner_of(piece), second)
        earn_turns(rules, state, partner_of(piece))


@kernel
def earn_turns(rules: Rules, state: State, piece: int) -> None:
    """Rule 12 with `purchases=turns`, for a piece that has just stepped."""
    if rules.owes_turns:
        earned = rules.turns_at[square_of(state.placement, piece)]
        state.owed = min(state.owed + earned, MOST_OWED)


@kernel
def after_play(rules: Rules, state: State) -> None:
    if is_lucky(state):  # rule 18: the seat spins again
        state.to_move = CHANCE
        return
    if state.opening:
        after_opening_play(state)
    end_turn(rules, state)


@kernel
def after_opening_play(state: State) -> None:
    """Rule 13: the second man's spin waits until the first has had all his turns."""
    if state.turn == 0:
        blue_is_next = state.opening == HIGHER_PLAYS
        waiting = (state.outer, state.inner) if blue_is_next else (0, 0)
        state.waiting_outer, state.waiting_inner = waiting
    state.opening = 0


@kernel
def end_turn(rules: Rules, state: State) -> None:
    state.to_move, state.lucky_doubles = CHANCE, 0
    if state.owed:
        state.owed -= 1
        return
    state.turn = next_seat(rules, state)
    if state.waiting_outer:
        resume_opening(state)


@kernel
def resume_opening(state: State) -> None:
    """Rule 13: the second man plays the spin that he made."""
    state.opening, state.to_move = LOWER_PLAYS, state.turn
    if state.turn == 1:
        state.outer, state.inner, state.spinner = state.waiting_outer, state.waiting_inner, 1
        state.waiting_outer = state.waiting_inner = 0


@kernel
def next_seat(rules: Rules, state: State) -> int:
    """Rule 14. With 2 or 4 players the mask is a remainder, at less cost."""
    return (state.turn + state.direction) & (rules.players - 1)
