"""The Spinawheel. One pointer gives both numbers, so the wheel has a sector for each of 36 pairs."""

from itertools import product
from typing import Final

from bygones.core import svg
from bygones.core.style import CARD, CHALK, FIGURES, INK, SERIF, SOLID, TINT, lettering

RADIUS: Final = 100
POINTER: Final = 74
"""The pointer's length: it ends just short of the outer numbers."""

_FACES = range(1, 7)
_SECTOR = 10
_INNER, _OUTER = 68, 94
_SETBACKS = (2, 3)


def angle(outer: int, inner: int) -> float:
    """Where the pointer rests on this pair, in degrees clockwise from the top."""
    return ((inner - 1) * len(_FACES) + outer - 0.5) * _SECTOR


def draw() -> str:
    """About the origin. Lucky doubles are gold, and those that send a piece back are dark."""
    pairs = list(product(_FACES, _FACES))

    def rim(chosen: list[tuple[int, int]], fill: str) -> str:
        middles = (angle(*pair) for pair in chosen)
        return svg.path((svg.sector(_INNER, _OUTER, a - 5, a + 5) for a in middles), fill=fill)

    def hub(faces: range, fill: str) -> str:
        return svg.path((svg.sector(0, _INNER, 60 * n - 60, 60 * n) for n in faces), fill=fill)

    def numbers(dark: bool) -> list[str]:
        return [
            svg.at(0, 0, svg.text(0, -82, outer, 15), turn=angle(outer, inner))
            for outer, inner in pairs
            if (outer == inner and outer in _SETBACKS) == dark
        ]

    ticks = (svg.through(svg.polar(r, n * _SECTOR) for r in (_INNER, _OUTER)) for n in range(36))
    return (
        svg.group(
            svg.circle(0, 0, RADIUS - 1, fill=SOLID["red"]),
            svg.circle(0, 0, _OUTER, fill=CARD),
            rim([(n, n) for n in _FACES if n not in _SETBACKS], "#f0c65a"),
            rim([(n, n) for n in _SETBACKS], SOLID["blue"]),
            hub(_FACES[::2], TINT["red"]),
            hub(_FACES[1::2], TINT["blue"]),
            svg.path(ticks, fill="none"),
            stroke=INK,
            stroke_width=0.7,
        )
        + svg.stroke((svg.through([(0, 0), svg.polar(_OUTER, 60 * n)]) for n in _FACES), INK, 1.6)
        + svg.stroke(svg.disc(0, 0, _INNER), INK, 1.6)
        + lettering(FIGURES, *numbers(dark=False))
        + lettering(FIGURES, *numbers(dark=True), fill=CHALK)
        + lettering(FIGURES, *(svg.text(*svg.polar(45, 60 * n - 30), n, 30) for n in _FACES))
    )


def title(x: float, y: float, size: float) -> str:
    return lettering(SERIF, svg.text(x, y, "SPINAWHEEL", size))
