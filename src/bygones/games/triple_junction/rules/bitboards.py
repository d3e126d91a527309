r"""Sets of points, roads and lines as the bits of a word.

Point n of `RING_ORDER` is bit n, so each square is a byte:

    7   0-----------1-----------2
        | \         |         / |
    6   |   8-------9------10   |
        |   | \     |     / |   |
    5   |   |  16--17--18   |   |
        |   |   |       |   |   |
    4   7--15--23      19--11---3
        |   |   |       |   |   |
    3   |   |  22--21--20   |   |
        |   | /     |     \ |   |
    2   |  14------13------12   |
        | /         |         \ |
    1   6-----------5-----------4
        a   b   c   d   e   f   g

Road n runs clockwise from point n, and road 24 + n inwards from it, as in `ROADS`.

The 96 lines come in *pages* of 20, and the first page holds the straight ones. A page's lines have
60 *slots*: bits 0 to 19 are their first points, 20 to 39 their middles and 40 to 59 their last.
"""

from collections.abc import Callable, Iterable
from typing import Final

import numpy as np
from numpy.typing import NDArray

from bygones.core.compiling import kernel
from bygones.core.jit.bits import without_lowest
from bygones.core.jit.machine import lowest_bit
from bygones.core.structs import Ints
from bygones.games.triple_junction.geometry import LINES, POINTS, RING_ORDER, ROADS, Line
from bygones.games.triple_junction.notation import POINT_COUNT

ALL_POINTS: Final = (1 << POINT_COUNT) - 1
PAGES: Final = 5
PAGE: Final = 20
WHOLE_PAGE: Final = (1 << PAGE) - 1

_SQUARE: Final = 8
"""How many points a square has."""
_TOP_LEFT: Final = 0x010101
_BELOW_TOP_LEFT: Final = _TOP_LEFT << _SQUARE - 1


def mask_of(points: Iterable[str]) -> int:
    return sum(1 << RING_ORDER.index(point) for point in points)


def points_in(mask: int) -> list[str]:
    """The points' names, in reading order."""
    mask = int(mask)
    return [point for point, bit in _BITS if mask & bit]


def lines_in(pages: Iterable[int]) -> list[Line]:
    mask = sum(int(lines) << PAGE * page for page, lines in enumerate(pages))
    return [LINES[n] for n in range(mask.bit_length()) if mask >> n & 1]


def slot_table(points_for: Callable[[Line, str], Iterable[str]]) -> NDArray[np.int64]:
    """A table for `slots`, in which any of `points_for(line, point)` sets that point's slot."""
    table = np.zeros((PAGES, 3, 256), np.int64)
    for number, line in enumerate(LINES):
        page, bit = divmod(number, PAGE)
        for place, point in enumerate(line):
            squares = list(mask_of(points_for(line, point)).to_bytes(3, "little"))
            table[page][np.c_[squares] & np.arange(256) != 0] |= 1 << bit + PAGE * place
    return table


def by_point(table: NDArray[np.int64]) -> NDArray[np.int64]:
    """The slots that each point sets alone, by page and point."""
    return np.ascontiguousarray(table[:, :, 1 << np.arange(8)].reshape(PAGES, POINT_COUNT))


_BITS = [(point, mask_of([point])) for point in POINTS]
ROAD_ENDS: Final = np.array([mask_of(road) for road in ROADS])
LINE_POINTS: Final = np.array([mask_of(line) for line in LINES])
MEMBERS: Final = slot_table(lambda _, point: [point])


@kernel
def slots(table: Ints, points: int, page: int) -> int:
    """The slots of a page that these points set, looked up a square at a time."""
    return (
        table[page, 0, on_square(points, 0)]
        | table[page, 1, on_square(points, 1)]
        | table[page, 2, on_square(points, 2)]
    )


@kernel
def on_square(points: int, square: int) -> int:
    return points >> _SQUARE * square & 0xFF


@kernel
def filled_lines(men: int, page: int) -> int:
    """The lines whose first, middle and last slots all hold one of `men`."""
    taken = slots(MEMBERS, men, page)
    return taken & taken >> PAGE & taken >> 2 * PAGE


@kernel
def points_of_lines(lines: int, page: int) -> int:
    points = 0
    while lines:
        points |= LINE_POINTS[PAGE * page + lowest_bit(lines)]
        lines = without_lowest(lines)
    return points


@kernel
def roads_between(these: int, those: int) -> int:
    """The roads with one end among `these` points and the other among `those`."""
    round_squares = these & one_step_back(those) | those & one_step_back(these)
    between_squares = these & one_step_out(those) | those & one_step_out(these)
    return round_squares | between_squares << POINT_COUNT


@kernel
def one_step_back(points: int) -> int:
    """Each point's neighbour, anticlockwise round its square."""
    return points >> 1 & ~_BELOW_TOP_LEFT | points << _SQUARE - 1 & _BELOW_TOP_LEFT


@kernel
def one_step_out(points: int) -> int:
    """Each point's neighbour on the next larger square."""
    return points >> _SQUARE
