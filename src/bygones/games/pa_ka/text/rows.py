"""A row as people are told of it: its tiles, its spots on the drawing and its name."""

from collections.abc import Iterable

from bygones.core.sentences import say
from bygones.games.pa_ka.notation import CELLS, ROWS
from bygones.games.pa_ka.options import layout_of
from bygones.games.pa_ka.rules.state import Position
from bygones.games.pa_ka.view import covered_cells


def new_tiles(position: Position, code: int) -> dict[int, int]:
    """The digit that the seat to move would lay on each bare cell of a row."""
    setup, _, state = position
    digits, covered = "".join(layout_of(setup, state.turn)), covered_cells(state, state.turn)
    return {cell: int(digits[cell]) for cell in ROWS[code].cells if cell not in covered}


def spots(position: Position, cells: Iterable[int]) -> tuple[str, ...]:
    return tuple(f"{position.state.turn}:{CELLS[cell]}" for cell in cells)


def where(code: int) -> str:
    """On c3; from c3 to e3."""
    cells = ROWS[code].cells
    place = "on {first}" if len(cells) == 1 else "from {first} to {last}"
    return say(place, first=CELLS[cells[0]], last=CELLS[cells[-1]])


def a_row_of(length: int) -> str:
    return say("{length:a single tile|a row of #}", length=int(length))


def an(digit: int) -> str:
    return say("an {digit}" if digit == 8 else "a {digit}", digit=int(digit))
