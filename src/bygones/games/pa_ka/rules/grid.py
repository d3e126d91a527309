"""A layout as bit masks, so that the kernel can look at fifty cells at once.

A layout has twenty lines, ten across and ten down, and so each cell has two *places*. Five lines
make a *band*, which is one integer with a place in each bit and two empty bits between its lines.
A row, across or down, is then a run of neighbouring bits in one band.

    band 0, across     a   b  ..   j          band 2, down    a   b   c   d   e
                  1    0   1  ..   9                     1    0  12  24  36  48
                  2   12  13  ..  21                     2    1  13  25  37  49
                 ..                                     ..
                  5   48  49  ..  57                    10    9  21  33  45  57

Band 1 has the rows 6 to 10 likewise, and band 3 the columns f to j.
"""

from functools import lru_cache
from typing import Any, Final

import numpy as np

from bygones.core.compiling import kernel
from bygones.core.jit.bits import first_bits, without_lowest
from bygones.core.jit.machine import lowest_bit
from bygones.games.pa_ka.board import SIZE
from bygones.games.pa_ka.notation import LONGEST_ROW, ROWS, TOKENS

BANDS: Final = 4
"""The first half run across and the rest down."""
_BAND_SHIFT: Final = 6
WIDTH: Final = 1 << _BAND_SHIFT
PLACES: Final = BANDS * WIDTH
"""A place is numbered `WIDTH` × its band + its bit."""

LINES: Final = 2 * SIZE // BANDS
_STRIDE: Final = SIZE + 2


def place_of(cell: int, down: bool = False) -> int:
    row, column = divmod(cell, SIZE)
    line, step = (SIZE + column, row) if down else (row, column)
    return WIDTH * (line // LINES) + _STRIDE * (line % LINES) + step


CELL_AT: Any = np.zeros(PLACES, np.int64)
CROSSING: Any = np.zeros(PLACES, np.int64)
"""A cell's other place."""
for _cell in range(SIZE * SIZE):
    _across, _down = place_of(_cell), place_of(_cell, down=True)
    CELL_AT[[_across, _down]] = _cell
    CROSSING[[_across, _down]] = _down, _across

ROW_AT: Any = np.zeros((LONGEST_ROW + 1, PLACES), np.int16)
"""A row's code, by its length and its first place."""
ROW_START: Any = np.zeros(len(TOKENS), np.int64)
"""A row's first place, by its code."""
for _code, _row in ROWS.items():
    ROW_START[_code] = place_of(_row.first, _row.down)
    ROW_AT[_row.length, ROW_START[_code]] = _code


@lru_cache(maxsize=4096)
def cells_in(band: int, bits: int) -> tuple[int, ...]:
    """The numbers of the cells at these bits of a band."""
    cells, bits = [], int(bits)
    while bits:
        cells.append(int(CELL_AT[first_place(band, bits)]))
        bits = without_lowest(bits)
    return tuple(cells)


@kernel
def band_of(place: int) -> int:
    return place >> _BAND_SHIFT


@kernel
def first_place(band: int, cells: int) -> int:
    """The place of the lowest bit of `cells`."""
    return WIDTH * band + lowest_bit(cells)


@kernel
def bit_of(place: int) -> int:
    return 1 << (int(place) & WIDTH - 1)


@kernel
def line_of(cells: int, line: int) -> int:
    """One line of a band, in the lowest bits."""
    return cells >> _STRIDE * line & first_bits(SIZE)


@kernel
def span(place: int, length: int) -> int:
    """The bits of the row that starts at `place`."""
    return first_bits(int(length)) * bit_of(place)


@kernel
def runs(cells: int, length: int) -> int:
    """The bits of `cells` at which `length` of them in a row begin."""
    starts = cells
    for step in range(1, length):
        starts &= cells >> step
    return starts


@kernel
def next_to(cells: int) -> int:
    """The bits just before and just after `cells` along their lines."""
    return cells << 1 | cells >> 1


@kernel
def is_one_run(cells: int) -> bool:
    """Adding the lowest bit carries through its run and clears it, so that only others remain."""
    return (cells + (cells & -cells)) & cells == 0
