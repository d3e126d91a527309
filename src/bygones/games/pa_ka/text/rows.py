"""A row as people are told of it: its tiles, its spots on the drawing and its name."""

from collections.abc import Iterable
from functools import cache, lru_cache

from bygones.core.sentences import say
from bygones.games.pa_ka.notation import CELLS, ROWS
from bygones.games.pa_ka.rules.grid import ROW_START, band_of, cells_in, place_of, span
from bygones.games.pa_ka.rules.state import Position


def new_tiles(position: Position, code: int) -> dict[int, int]:
    """The digit that the seat to move would lay on each bare cell of a row."""
    _, rules, state = position
    seat, first = state.turn, int(ROW_START[code])
    band = band_of(first)
    bare = span(first, ROWS[code].length) & ~int(state.covered[seat, band])
    return {cell: int(rules.digits[seat, place_of(cell)]) for cell in cells_in(band, bare)}


def spots(position: Position, cells: Iterable[int]) -> tuple[str, ...]:
    return _spots(int(position.state.turn), tuple(cells))


@lru_cache(maxsize=8192)
def _spots(seat: int, cells: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(f"{seat}:{CELLS[cell]}" for cell in cells)


@cache
def where(code: int) -> str:
    """On c3; from c3 to e3."""
    cells = ROWS[code].cells
    place = "on {first}" if len(cells) == 1 else "from {first} to {last}"
    return say(place, first=CELLS[cells[0]], last=CELLS[cells[-1]])


def a_row_of(length: int) -> str:
    return say("{length:a single tile|a row of #}", length=int(length))


def an(digit: int) -> str:
    return say("an {digit}" if digit == 8 else "a {digit}", digit=int(digit))
