"""A rulebook's diagrams: positions that the engine reaches, draws and narrates."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bygones.core.drawing import svg
from bygones.core.drawing.scene import Spot
from bygones.core.drawing.style import CARD, INK, in_ink
from bygones.core.events import Event, View
from bygones.core.play.showing import picture
from bygones.core.setup import Setup

_SLIDES = ("slide", "fly")
"""Kinds of event in which a piece travels that the drawing does not tell from its fellows."""


@dataclass(frozen=True)
class Diagram:
    caption: str
    setup: Setup
    view: View
    events: tuple[Event, ...] = ()
    """What has just happened, to be pointed out."""

    def svg(self, *, ink: bool = False) -> str:
        """An SVG document with a `viewBox`, in presentation attributes only."""
        drawing = self.setup.box.drawing
        main = drawing.scene(self.setup, self.view).main
        panel = next(panel for panel in drawing.panels(self.setup) if panel.id == main)
        spots = {spot.id: spot for spot in panel.spots}
        outline = "".join(
            _pointer(event, [spots[name] for name in event.path])
            for event in self.events
            if event.path and all(name in spots for name in event.path)
        )
        width = panel.width / 115
        pointers = svg.group(
            svg.stroke(outline, CARD, 2 * width),
            svg.stroke(outline, INK, width),
            stroke_linecap="round",
            stroke_linejoin="round",
        )
        board = picture(self.setup, self.view).removesuffix("</svg>") + pointers + "</svg>"
        return in_ink(board) if ink else board


def _pointer(event: Event, path: Sequence[Spot]) -> str:
    """A cross where a piece was taken, an arrow along a journey, or else a frame round a place."""
    if event.kind == "capture":
        return _cross(path[0])
    if event.piece or event.kind in _SLIDES:
        return _arrow(path)
    return "" if event.kind == "place" else "".join(map(_frame, path))


def _cross(spot: Spot) -> str:
    x, y, arm = spot.x, spot.y, min(spot.width, spot.height) / 4
    return "".join(svg.through([(x - arm, y - rise), (x + arm, y + rise)]) for rise in (arm, -arm))


def _frame(spot: Spot) -> str:
    if spot.round:
        return svg.disc(spot.x, spot.y, spot.width * 0.56)
    return svg.box(spot.x - spot.width / 2, spot.y - spot.height / 2, spot.width, spot.height)


def _arrow(path: Sequence[Spot]) -> str:
    """It stops short of the last spot's centre, to leave the piece there in sight."""
    *_, last_but_one, last = path
    size = min(last.width, last.height)
    back = math.atan2(last_but_one.y - last.y, last_but_one.x - last.x)

    def behind(point: svg.Point, distance: float, turn: float = 0) -> svg.Point:
        x, y = point
        return x + distance * math.cos(back + turn), y + distance * math.sin(back + turn)

    tip = behind((last.x, last.y), size * 0.42)
    barbs = [behind(tip, size * 0.26, 0.6), tip, behind(tip, size * 0.26, -0.6)]
    return svg.through([*((spot.x, spot.y) for spot in path[:-1]), tip]) + svg.through(barbs)
