"""The contents of the box: layouts, tiles and spinners, in the flat colours of 1966."""

from itertools import cycle, islice
from typing import Final

from bygones.core.drawing import svg
from bygones.core.drawing.style import (
    CARD,
    CHALK,
    FIGURES,
    INK,
    SANS,
    SHADE,
    SOLID,
    emblem,
    lettering,
    provenance,
)
from bygones.core.drawing.svg import Point
from bygones.games.pa_ka.board import LETTERS, SIZE
from bygones.games.pa_ka.options import Setup

CELL: Final = 60
TILE: Final = 56
WIDTH: Final = 650
HEIGHT: Final = 712
DIAL: Final = 50
"""A spinner's radius."""
AMBER: Final = "#f4b942"
IVORY: Final = "#fdf3d7"
NIGHT: Final = "#2d3142"

_LEFT, _TOP = 34, 82
PLAYING_AREA: Final = (0, _TOP - 12, WIDTH, HEIGHT - _TOP + 12)
"""A layout without its heading."""
_EDGE = "#c9ad74"
_DIAL_COLOURS = (AMBER, IVORY, "#ef8a5b", "#9fd0c7")


def centre(cell: int) -> Point:
    """Of a cell of a layout, numbered in reading order."""
    row, column = divmod(cell, SIZE)
    return _LEFT + CELL * (column + 0.5), _TOP + CELL * (row + 0.5)


def in_cells(drawing: str) -> str:
    """A drawing whose unit is a cell, and whose origin is the middle of a layout's first."""
    return svg.at(*centre(0), drawing, scale=CELL)


def layout(setup: Setup, letter: str, colour: str) -> str:
    digits = setup.plan.layouts[LETTERS.index(letter)]
    side = SIZE * CELL
    rules = (f"M{_LEFT + n} {_TOP}v{side}M{_LEFT} {_TOP + n}h{side}" for n in range(0, 601, CELL))
    numbers = [svg.text(*centre(cell), digit, 34) for cell, digit in enumerate("".join(digits))]
    edges = [svg.text(centre(n)[0], HEIGHT - 17, "abcdefghij"[n], 19) for n in range(SIZE)]
    edges += [svg.text(17, centre(n * SIZE)[1], n + 1, 19) for n in range(SIZE)]
    return (
        ground(HEIGHT)
        + _heading(setup, letter, colour)
        + svg.rect(_LEFT, _TOP, side, side, fill=CARD)
        + svg.stroke(rules, SOLID[colour], 1.5)
        + lettering(FIGURES, *numbers)
        + lettering(FIGURES, *edges, fill=CHALK)
    )


def _heading(setup: Setup, letter: str, colour: str) -> str:
    assert setup.board
    origin = provenance(custom=bool(setup.custom_board))
    blocks = [(34, "P"), (82, "A"), (150, "K"), (198, "A")]
    return (
        "".join(
            svg.rect(x, 16, 44, 50, rx=7, fill=fill, stroke=INK)
            for (x, _), fill in zip(blocks, _DIAL_COLOURS, strict=True)
        )
        + lettering(SANS, *(svg.text(x + 22, 41, block, 38) for x, block in blocks))
        + svg.rect(131, 38, 14, 7, fill=CHALK)
        + svg.rect(524, 16, 110, 50, rx=25, fill=SOLID[colour], stroke=CHALK, stroke_width=2)
        + svg.path(emblem(colour, 555, 41, 13), fill=CHALK)
        + lettering(
            SANS,
            svg.text(383, 29, "THE NUMBERS GAME", 21),
            svg.fitted(383, 55, setup.board.name, 19, 260, font_weight="normal"),
            # Down the edge, since a small screen leaves out the rest of the heading.
            svg.at(
                WIDTH - 9, HEIGHT / 2, svg.text(0, 0, origin, 13, font_weight="normal"), turn=90
            ),
            svg.text(599, 41, letter, 34),
            fill=CHALK,
        )
    )


def ground(height: float, width: float = WIDTH) -> str:
    """The box's dark card, edged so that it shows on a dark page."""
    return svg.rect(
        1, 1, width - 2, height - 2, rx=16, fill=NIGHT, stroke="#59607d", stroke_width=2
    )


def tile(digit: int | None, colour: str | None = None) -> str:
    """About the origin: ivory in the hand, a seat's colour once laid, and blank if face down."""
    face, edge = (SOLID[colour], SHADE[colour]) if colour else (IVORY, _EDGE)
    half = TILE / 2 - 1.5
    side = svg.rect(-half, -half, 2 * half, 2 * half, rx=6, fill=edge, stroke=edge, stroke_width=3)
    body = side + svg.rect(-half, -half, 2 * half, 2 * half - 4, rx=6, fill=face, stroke=edge)
    if digit is None:
        return body + svg.stroke(svg.star(0, -2, 15, 6, 4), _EDGE, 2)
    return body + numeral(digit, INK if colour in (None, "gold") else CHALK)


def numeral(digit: int, fill: str = INK) -> str:
    """A loose tile can lie either way up, so 6 and 9 are underlined."""
    line = svg.rect(-9, 14, 18, 3, fill=fill) if digit in (6, 9) else ""
    return lettering(FIGURES, svg.text(0, -3, digit, 36), fill=fill) + line


def angle(top: int, number: int) -> float:
    """Where a spinner's pointer rests on a number, in degrees clockwise from the top."""
    return (number - 0.5) * 360 / top


def dial(top: int, numerals: float = 19) -> str:
    """About the origin."""
    step = 360 / top
    colours = [*islice(cycle(_DIAL_COLOURS), top - 1), _DIAL_COLOURS[1 if top == 5 else 3]]
    sectors = [
        svg.path(svg.sector(0, DIAL, n * step, n * step + step), fill=colour)
        for n, colour in enumerate(colours)
    ]
    ring = DIAL - 0.68 * numerals
    numbers = [svg.text(*svg.polar(ring, angle(top, n)), n, numerals) for n in range(1, top + 1)]
    return svg.group(*sectors, stroke=INK, stroke_width=0.8) + lettering(FIGURES, *numbers)
