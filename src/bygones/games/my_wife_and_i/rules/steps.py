"""A step: one piece, one count (rules 7 to 12). Each function leaves its arguments unchanged."""

from typing import Final

from bygones.core.compiling import kernel, subroutine
from bygones.games.my_wife_and_i.rules.state import Rules
from bygones.games.my_wife_and_i.rules.track import (
    anyone_on,
    partner_of,
    put,
    send_back,
    side_of,
    side_on,
    square_of,
    taken,
)

IMPOSSIBLE: Final = -1


@subroutine
def step(rules: Rules, placement: int, piece: int, count: int) -> int:
    """The placement after a step and the purchases that follow it (rule 12), or `IMPOSSIBLE`."""
    reached = IMPOSSIBLE
    while count:
        square = destination(rules, placement, piece, count)
        if square == IMPOSSIBLE:
            break
        reached = placement = land(rules, placement, piece, square)
        count = rules.gain[square]
    return reached


@kernel
def destination(rules: Rules, placement: int, piece: int, count: int) -> int:
    """Rule 7: the square that the whole count leads to, or `IMPOSSIBLE`."""
    start = square_of(placement, piece)
    row = start >> 1
    if not count_fits(rules, row, count):
        return IMPOSSIBLE
    square = travel(rules, placement, start, count)
    if square == IMPOSSIBLE or row + count <= rules.road:
        return square
    return square_past_road(placement, side_of(piece), square)


@kernel
def in_aisle(rules: Rules, row: int) -> bool:
    return rules.road < row < rules.house


@kernel
def count_fits(rules: Rules, row: int, count: int) -> bool:
    """Rule 10: not past the house, from the aisle only into it, and never from the house."""
    if row + count > rules.last_row:
        return False
    return row <= rules.road or (row < rules.house and (rules.creep or row + count >= rules.house))


@kernel
def travel(rules: Rules, placement: int, square: int, count: int) -> int:
    """Rules 8 and 9: go forward, crossing the road to get by others and jumping them after it."""
    straight = square + 2 * count
    if not anyone_on(placement, (square | 1) + 1, straight | 1):
        return straight
    for _ in range(min(count, rules.road - (square >> 1))):
        square = enter_next_row(rules, placement, square)
        if square == IMPOSSIBLE:
            return IMPOSSIBLE
    return straight & ~1 | square & 1


@kernel
def enter_next_row(rules: Rules, placement: int, square: int) -> int:
    """Rule 8: keep the lane if that square is empty, else cross if there is room."""
    ahead = square + 2
    if not taken(placement, ahead):
        return ahead
    hemmed_in = rules.sideways and square >> 1 > 0 and taken(placement, square ^ 1)
    return IMPOSSIBLE if hemmed_in or taken(placement, ahead ^ 1) else ahead ^ 1


@kernel
def square_past_road(placement: int, side: int, square: int) -> int:
    """Rule 9: in the aisle and the house, a piece may share a square only with its partner."""
    if not side_on(placement, 1 - side, square):
        return square
    return IMPOSSIBLE if side_on(placement, 1 - side, square ^ 1) else square ^ 1


@kernel
def land(rules: Rules, placement: int, piece: int, square: int) -> int:
    """Rule 11: every opponent alongside who is not on a safety goes back to START."""
    alongside, rival = square ^ 1, 1 - side_of(piece)
    if side_on(placement, rival, alongside) and not rules.safe[rival, alongside]:
        for opponent in (rival, partner_of(rival)):
            if square_of(placement, opponent) == alongside:
                placement = send_back(placement, opponent)
    return put(placement, piece, square)
