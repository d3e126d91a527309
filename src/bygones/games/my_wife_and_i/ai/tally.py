"""What a study counts in this game, beside what every game has."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bygones.core.compiling import kernel
from bygones.core.structs import Ints
from bygones.games.my_wife_and_i.board import LANES, spot_id
from bygones.games.my_wife_and_i.notation import PASS, SPINS
from bygones.games.my_wife_and_i.rules.state import HIGHER_PLAYS, Rules, State
from bygones.games.my_wife_and_i.rules.track import partner_of, row_of, side_of, spouse, square_of
from bygones.games.my_wife_and_i.rules.turns import steps_of

if TYPE_CHECKING:
    from bygones.games.my_wife_and_i.options import Setup

EVENTS = {
    "captures": "Pieces sent back by a rival",
    "setbacks": "Pieces sent back by a double",
    "lucky_doubles": "Lucky doubles",
    "purchases": "Steps that make a purchase",
    "passes": "Spins that move nothing",
}
CAPTURES, SETBACKS, LUCKY_DOUBLES, PURCHASES, PASSES = range(len(EVENTS))

MAPS = ("Where steps end", "Where pieces are caught")
ENDED, CAUGHT = range(len(MAPS))


def spots(setup: Setup) -> list[str]:
    """By square."""
    return [spot_id(row, lane) for row in range(setup.plan.last_row + 1) for lane in LANES]


def note(rules: Rules, before: State, token: int, after: State, events: Ints, heat: Ints) -> None:
    if token < SPINS:
        for own in (before.turn, partner_of(before.turn)):
            events[SETBACKS] += went_back(before, after, own)
        events[LUCKY_DOUBLES] += after.lucky_doubles > before.lucky_doubles
    elif token == PASS:
        events[PASSES] += 1
    else:
        who, first, second = steps_of(token)
        piece, rival = spouse(side_of(before.turn), who), 1 - side_of(before.turn)
        for mover, count in ((piece, first), (partner_of(piece), second)):
            gone = row_of(after.placement, mover) - row_of(before.placement, mover)
            square = square_of(after.placement, mover)
            events[PURCHASES] += gone > count or (count > 0 and rules.turns_at[square] > 0)
            heat[ENDED, square] += count > 0
        for victim in (rival, partner_of(rival)):
            caught = went_back(before, after, victim)
            events[CAPTURES] += caught
            heat[CAUGHT, square_of(before.placement, victim)] += caught


@kernel
def went_back(before: State, after: State, piece: int) -> bool:
    return row_of(after.placement, piece) < row_of(before.placement, piece)


def loses_move(rules: Rules, before: State, token: int, after: State) -> bool:
    """A pass, or a spin that ends the turn (rules 16 and 17)."""
    return token == PASS or (token < SPINS and not before.opening and after.turn != before.turn)


def under_way(rules: Rules, state: State) -> bool:
    return state.opening <= HIGHER_PLAYS


def progress(rules: Rules, state: State, seat: int) -> int:
    """How many rows the couple has come."""
    return row_of(state.placement, seat) + row_of(state.placement, partner_of(seat))
