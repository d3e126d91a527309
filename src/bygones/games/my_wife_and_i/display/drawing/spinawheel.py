"""The Spinawheel. One pointer gives both numbers, so it has a sector for each of the 36 pairs."""

from itertools import product
from typing import Final

from bygones.core.drawing import svg
from bygones.core.drawing.style import CARD, FIGURES, INK, SOLID, TINT, lettering

RADIUS: Final = 100
POINTER: Final = 77
"""The pointer's length: it ends just short of the outer numbers."""

_FACES = range(1, 7)
_SECTOR = 10
_INNER, _OUTER = 68, 94
_SETBACKS = (2, 3)
_CROSS = "M-2.5-76l5 5m0-5l-5 5"


def angle(outer: int, inner: int) -> float:
    """Where the pointer rests on this pair, in degrees clockwise from the top."""
    return ((inner - 1) * len(_FACES) + outer - 0.5) * _SECTOR


def draw(*, rim_numbers: bool = True) -> str:
    """About the origin. On the rim, a dot marks a lucky double and a cross an unlucky one."""
    lucky = [angle(n, n) for n in _FACES if n not in _SETBACKS]
    unlucky = [angle(n, n) for n in _SETBACKS]
    ticks = (svg.through(svg.polar(r, n * _SECTOR) for r in (_INNER, _OUTER)) for n in range(36))
    faces = svg.group(
        svg.circle(0, 0, RADIUS - 1, fill=SOLID["red"]),
        svg.circle(0, 0, _OUTER, fill=CARD),
        svg.path(map(_rim, lucky), fill="#f0c65a"),
        svg.path(map(_rim, unlucky), fill="#b5b0a6"),
        svg.path(map(_hub, _FACES[::2]), fill=TINT["red"]),
        svg.path(map(_hub, _FACES[1::2]), fill=TINT["blue"]),
        svg.path(ticks, fill="none"),
        stroke=INK,
        stroke_width=0.6,
    )
    spokes = [svg.through([(0, 0), svg.polar(_OUTER, 60 * n)]) for n in _FACES]
    outer_numbers = (
        svg.at(0, 0, svg.text(0, -84.5, outer, 14), turn=angle(outer, inner))
        for outer, inner in product(_FACES, _FACES)
        if rim_numbers
    )
    inner_numbers = (svg.text(*svg.polar(45, 60 * n - 30), n, 30) for n in _FACES)
    return (
        faces
        + svg.stroke([*spokes, svg.disc(0, 0, _INNER)], INK, 1.4)
        + svg.path((svg.disc(*svg.polar(73.5, a), 2.3) for a in lucky), fill=INK)
        + "".join(svg.at(0, 0, svg.stroke(_CROSS, INK, 1.3), turn=a) for a in unlucky)
        + lettering(FIGURES, *outer_numbers, *inner_numbers)
    )


def _rim(middle: float) -> str:
    return svg.sector(_INNER, _OUTER, middle - _SECTOR / 2, middle + _SECTOR / 2)


def _hub(inner: int) -> str:
    return svg.sector(0, _INNER, 60 * inner - 60, 60 * inner)
