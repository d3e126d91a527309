"""The printed board, in the colours and starbursts of a toy shop of the 1960s."""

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
from bygones.core.sentences import tell
from bygones.games.triple_junction.board import Plan
from bygones.games.triple_junction.geometry import POINTS, cell, roads
from bygones.games.triple_junction.options import Setup

SIZE: Final = 760
MAN: Final = 35
"""A man's radius."""
POINT: Final = 24
TEAL: Final = "#1f5f66"

_PITCH = 104
_EDGE = (SIZE - 6 * _PITCH) / 2
_ORANGE = "#d6601f"
_BEATEN = ("#c4c2ba", "#6d6b64")
_BANDS = ("#fbf2dc", "#cfe3da", "#f7d9a8", "#fbf2dc")
_SPARKS = ((2, 0.5), (4.5, 0.5), (5.5, 2), (5.5, 4.5), (4, 5.5), (1.5, 5.5), (0.5, 4), (0.5, 1.5))


def place(point: str) -> Point:
    return on_grid(*cell(point))


def on_grid(column: float, row: float) -> Point:
    return _EDGE + column * _PITCH, _EDGE + row * _PITCH


def draw(setup: Setup, *, numbered: bool) -> str:
    """The square board without its frame, which is `TEAL` and bears the coordinates."""
    tracks = [svg.through(map(place, road)) for road in roads(setup.options)]
    points = [place(point) for point in POINTS]
    dots = svg.path((svg.disc(*point, 7) for point in points), fill=_ORANGE)
    return (
        _ground()
        + svg.stroke(tracks, TEAL, 6)
        + svg.path((svg.disc(*p, POINT) for p in points), fill=CARD, stroke=TEAL, stroke_width=4)
        + (_numbers(setup.plan) if numbered else dots)
        + _coordinates()
        + _trademark(setup)
    )


def goal(target: int) -> str:
    """To lay over the trademark in a game that is played to a score, under a chequered flag."""
    middle = SIZE / 2
    left, top = middle - 22, middle - 42
    cheques = (
        svg.box(left + 11 * (n % 4), top + 11 * (n // 4), 11, 11) for n in (0, 2, 5, 7, 8, 10)
    )
    return (
        svg.circle(middle, middle, 60, fill=_ORANGE)
        + svg.rect(left, top, 44, 33, fill=CHALK)
        + svg.path(cheques, fill=INK)
        + lettering(SANS, svg.fitted(middle, middle + 19, str(target), 44, 96), fill=CHALK)
    )


def imprint(setup: Setup, y: float) -> str:
    """The line at the foot of the frame."""
    assert setup.board
    if setup.named.variant and not setup.custom_board:
        return ""  # nothing of it was lost
    origin = provenance(custom=bool(setup.custom_board))
    return lettering(
        SANS,
        svg.fitted(34, y, setup.board.name, 20, 400, text_anchor="start"),
        svg.text(SIZE - 34, y, origin, 20, text_anchor="end", font_weight="normal"),
        fill=CHALK,
    )


def man(colour: str) -> str:
    return svg.circle(0, 2.5, MAN, fill=SHADE[colour]) + man_from_above(colour)


def numbered_man(colour: str, number: int, *, beaten: bool = False) -> str:
    """A man who repeats the number of the point that he hides."""
    face, edge = _BEATEN if beaten else (SOLID[colour], SHADE[colour])
    ink = INK if colour == "gold" or beaten else CHALK
    return (
        svg.circle(0, 0, MAN - 2.5, fill=face, stroke=edge, stroke_width=5)
        + svg.path(emblem(colour, 0, -17, 10), fill=SOLID[colour] if beaten else CHALK)
        + lettering(FIGURES, svg.fitted(0, 10, str(number), 31, 54), fill=ink)
    )


def beaten_man(colour: str) -> str:
    """One of a player who is out, left on the board in the others' way."""
    face, edge = _BEATEN
    stone = svg.circle(
        0, 0, MAN - 3, fill=face, stroke=edge, stroke_width=3, stroke_dasharray="7 4"
    )
    return stone + svg.stroke(emblem(colour, 0, 0, 14), SOLID[colour], 3)


def man_from_above(colour: str) -> str:
    """Red's circle is hollow, since a small solid one is easily taken for a square."""
    return (
        svg.circle(0, 0, MAN - 1, fill=SOLID[colour], stroke=SHADE[colour], stroke_width=2)
        + svg.circle(0, 0, MAN - 7, fill="none", stroke=CHALK, stroke_width=1.2)
        + svg.path(emblem(colour, 0, 0, 17.5), fill=CHALK)
        + (svg.circle(0, 0, 9, fill=SOLID[colour]) if colour == "red" else "")
    )


def _ground() -> str:
    bands = [svg.rect(24, 24, SIZE - 48, SIZE - 48, rx=26, fill=_BANDS[0], stroke=TEAL)]
    for ring, colour in enumerate(_BANDS[1:]):
        corner, side = _EDGE + ring * _PITCH, (6 - 2 * ring) * _PITCH
        bands.append(svg.rect(corner, corner, side, side, fill=colour))
    sparks = (svg.star(*on_grid(*spark), 15, 3, 4) for spark in _SPARKS)
    return "".join(bands) + svg.path(sparks, fill=CARD)


def _coordinates() -> str:
    letters = [svg.text(on_grid(n, 0)[0], SIZE - 13, x, 19) for n, x in enumerate("abcdefg")]
    digits = [svg.text(12, on_grid(0, n)[1], 7 - n, 19) for n in range(7)]
    return lettering(FIGURES, *letters, *digits, fill=CHALK)


def _trademark(setup: Setup) -> str:
    middle = SIZE / 2
    burst = svg.path(svg.star(middle, middle, 71, 61, 20), fill=_ORANGE, stroke=_ORANGE)
    words = [
        svg.text(middle, middle - 14, "TRIPLE", 26),
        svg.text(middle, middle + 13, "JUNCTION", 20),
    ]
    if setup.named.variant:
        words = [svg.fitted(middle, middle, tell(setup.named.title).upper(), 26, 108, lines=2)]
    return burst + lettering(SANS, *words, fill=CHALK)


def _numbers(plan: Plan) -> str:
    numbers = (svg.fitted(*place(p), str(plan.number(p)), 28, 2 * POINT - 4) for p in POINTS)
    return lettering(FIGURES, *numbers)
