"""A step: one piece, one count (rules 7 to 12). Each function leaves its arguments unchanged."""

from typing import Final

from bygones.core.compiling import kernel, subroutine
from bygones.games.my_wife_and_i.rules.state import Rules
from bygones.games.my_wife_and_i.rules.track import (
    ahead,
    alongside,
    anyone_on,
    lane_at,
    partner_of,
    put,
    row_at,
    send_back,
    side_of,
    side_on,
    square_at,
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
    row = row_at(start)
    if not count_fits(rules, row, count):
        return IMPOSSIBLE
    square = travel(rules, placement, start, count)
    if square == IMPOSSIBLE or row + count <= rules.road:
        return square
    if rules.single_aisle and row + count < rules.house:
        return square_in_single_aisle(placement, side_of(piece), square)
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
    row = row_at(square)
    if not anyone_on(placement, square_at(row + 1, 0), square_at(row + count, 1)):
        return ahead(square, count)
    for _ in range(min(count, rules.road - row)):
        square = enter_next_row(rules, placement, square)
        if square == IMPOSSIBLE:
            return IMPOSSIBLE
    return square_at(row + count, lane_at(square))


@kernel
def enter_next_row(rules: Rules, placement: int, square: int) -> int:
    """Rule 8: keep the lane if that square is empty, else cross if there is room."""
    straight = ahead(square, 1)
    if not taken(placement, straight):
        return straight
    across = alongside(straight)
    hemmed_in = rules.sideways and row_at(square) > 0 and taken(placement, alongside(square))
    return IMPOSSIBLE if hemmed_in or taken(placement, across) else across


@kernel
def square_past_road(placement: int, side: int, square: int) -> int:
    """Rule 9: in the aisle and the house, a piece may share a square only with its partner."""
    if not side_on(placement, 1 - side, square):
        return square
    return IMPOSSIBLE if side_on(placement, 1 - side, alongside(square)) else alongside(square)


@kernel
def square_in_single_aisle(placement: int, side: int, square: int) -> int:
    """Rule 9 with `aisle_lanes=one`: the two squares of a row are one, and only note the lane."""
    rival = 1 - side
    held = side_on(placement, rival, square) or side_on(placement, rival, alongside(square))
    return IMPOSSIBLE if held else square


@kernel
def land(rules: Rules, placement: int, piece: int, square: int) -> int:
    """Rule 11: every opponent alongside who is not on a safety goes back to START."""
    other, rival = alongside(square), 1 - side_of(piece)
    if side_on(placement, rival, other) and not rules.safe[rival, other]:
        for opponent in (rival, partner_of(rival)):
            if square_of(placement, opponent) == other:
                placement = send_back(placement, opponent)
    return put(placement, piece, square)
