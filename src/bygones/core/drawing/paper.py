"""What a game's `kit` part hands to the printer, and the marks that all kits share.

Everything here is in millimetres.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Final

from bygones.core.drawing import svg
from bygones.core.drawing.style import CARD, FIGURES, INK, SOLID

WIDTH: Final = 190
HEIGHT: Final = 228
"""The room for a plate, which is the same on A4 and on Letter."""

TAB: Final = 6
"""The strip of a tile onto which the next is glued."""
_SLACK = 2
"""Round a tile, for its crop marks."""

POINTER_TAIL: Final = 0.854
"""As a share of the pointer's length. With this tail it balances on its pin."""


@dataclass(frozen=True)
class Plate:
    """A page of parts. One larger than `WIDTH` by `HEIGHT` is tiled over several pages."""

    title: str
    note: str
    """What to do with it, in a sentence or two."""
    drawing: str
    width: float = WIDTH
    height: float = HEIGHT


def grid(width: float, height: float) -> tuple[int, int]:
    """How many pages a plate takes, across and down."""
    if width <= WIDTH and height <= HEIGHT:
        return 1, 1
    return math.ceil(width / (WIDTH - TAB - _SLACK)), math.ceil(height / (HEIGHT - TAB - _SLACK))


def pages(width: float, height: float) -> int:
    return math.prod(grid(width, height))


def fewest_pages(width: float, height: float) -> int:
    """Upright or on its side."""
    return min(pages(width, height), pages(height, width))


def best_way_up(plate: Plate) -> Plate:
    """On its side, if that saves pages."""
    if pages(plate.width, plate.height) == fewest_pages(plate.width, plate.height):
        return plate
    turned = svg.at(plate.height, 0, plate.drawing, turn=90)
    return replace(plate, drawing=turned, width=plate.height, height=plate.width)


def cut(outline: str | Iterable[str]) -> str:
    return svg.stroke(outline, INK, 0.25)


def fold_back(outline: str | Iterable[str]) -> str:
    """The printed side ends up outside, like a tent's."""
    return svg.stroke(outline, INK, 0.3, stroke_dasharray="2.4 1.4")


def fold_forward(outline: str | Iterable[str]) -> str:
    return svg.stroke(outline, INK, 0.4, stroke_dasharray="0.5 1")


def pin_hole(x: float = 0, y: float = 0) -> str:
    cross = f"M{svg.pair((x - 1.2, y))}h2.4M{svg.pair((x, y - 1.2))}v2.4"
    return svg.circle(x, y, 1.2, fill=CARD) + cut([svg.disc(x, y, 1.2), cross])


def crop_marks(xs: Sequence[float], ys: Sequence[float]) -> str:
    """Ticks round a grid of straight cuts, to lay a ruler against."""
    ends = [f"M{svg.pair((x, y))}v2.5" for x in xs for y in (ys[0] - 3.5, ys[-1] + 1)]
    ends += [f"M{svg.pair((x, y))}h2.5" for y in ys for x in (xs[0] - 3.5, xs[-1] + 1)]
    return cut(ends)


def pointer(length: float) -> str:
    """To cut out. It points right from its pin at the origin."""
    half, neck, tail = length / 10, length * 0.7, -length * POINTER_TAIL
    outline = svg.through([(length, 0), (neck, half), (tail, half), (tail, -half), (neck, -half)])
    tip = svg.through([(length, 0), (neck, half), (neck, -half)])
    return (
        svg.path(outline + "z", fill=SOLID["gold"])
        + svg.path(tip + "z", fill=INK)
        + cut(outline + "z")
        + pin_hole()
    )


def caption(x: float, y: float, words: str, size: float = 3, anchor: str = "middle") -> str:
    return svg.text(x, y, words, size, font_family=FIGURES, text_anchor=anchor, fill=INK)
