"""A row as people are told of it: its tiles, and its spots on the drawing."""

from collections.abc import Iterable
from functools import cache, lru_cache

from bygones.games.pa_ka.notation import CELLS, ROWS
from bygones.games.pa_ka.options import layout_of
from bygones.games.pa_ka.rules.grid import ROW_START, band_of, cells_in, span
from bygones.games.pa_ka.rules.state import Position


def new_tiles(position: Position, code: int) -> dict[int, int]:
    """The digit that the seat to move would lay on each bare cell of a row."""
    digits = "".join(layout_of(position.setup, position.state.turn))
    return {cell: int(digits[cell]) for cell in bare_cells(position, code)}


def bare_cells(position: Position, code: int) -> tuple[int, ...]:
    band, bits = _place(code)
    return cells_in(band, bits & ~int(position.state.covered[position.state.turn, band]))


@cache
def _place(code: int) -> tuple[int, int]:
    first = int(ROW_START[code])
    return band_of(first), span(first, ROWS[code].length)


def spots(position: Position, cells: Iterable[int]) -> tuple[str, ...]:
    return spots_of(int(position.state.turn), tuple(cells))


@lru_cache(maxsize=8192)
def spots_of(seat: int, cells: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(f"{seat}:{CELLS[cell]}" for cell in cells)
