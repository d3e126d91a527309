"""Between a token's code and its points, which go by their numbers in `bitboards`.

The codes are the moves, then the removals, then `PASS`. A *move* is a placement, a slide or a
flight, and a placement is the move that starts where it ends.
"""

from bygones.core.compiling import kernel
from bygones.games.triple_junction.notation import PASS, POINT_COUNT, REMOVE


@kernel
def move_code(start: int, end: int) -> int:
    return POINT_COUNT * start + end


@kernel
def placement_code(point: int) -> int:
    return move_code(point, point)


@kernel
def removal_code(point: int) -> int:
    return REMOVE + point


@kernel
def is_move(token: int) -> bool:
    return token < REMOVE


@kernel
def is_removal(token: int) -> bool:
    return REMOVE <= token < PASS


@kernel
def start_of(move: int) -> int:
    return move // POINT_COUNT


@kernel
def end_of(move: int) -> int:
    return move % POINT_COUNT


@kernel
def removed_point(removal: int) -> int:
    return removal - REMOVE
