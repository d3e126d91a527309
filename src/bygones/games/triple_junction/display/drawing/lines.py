"""Showing which lines are used: a thread on the board for each, and a chart for each seat."""

import math
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from bygones.core.drawing import svg
from bygones.core.drawing.style import CARD, FIGURES, INK, SOLID, badge, lettering
from bygones.core.drawing.svg import Point
from bygones.core.seats import COLOURS
from bygones.games.triple_junction.display.drawing.playfield import MAN, POINT, SIZE, on_grid, place
from bygones.games.triple_junction.geometry import POINTS, Line, cell, is_bent, roads

_CLEAR = POINT + 3
"""A thread stops this far from a point, to leave its number readable."""


class Thread(NamedTuple):
    strand: str
    emblems: str
    """To lay over all strands."""


@cache
def thread(line: Line, colour: str) -> Thread:
    """Several may use one line, so each seat's thread runs at its own distance from the track."""
    first, middle, last = map(place, line)
    course = _round_the_bend if is_bent(line) else _straight
    outline, knots = course(first, middle, last, COLOURS.index(colour))
    strand = svg.stroke(outline, CARD, 7.5) + svg.stroke(outline, SOLID[colour], 5)
    emblems = (svg.circle(*knot, 12, fill=CARD) + badge(colour, *knot, 9) for knot in knots)
    return Thread(strand, "".join(emblems))


def _straight(first: Point, middle: Point, last: Point, seat: int) -> tuple[str, list[Point]]:
    """With an emblem in each half."""
    aside = (-9, 9, -19, 19)[seat]
    halves = [_beside(first, middle, aside, _CLEAR), _beside(last, middle, -aside, _CLEAR)]
    share = (0.38, 0.38, 0.62, 0.62)[seat]
    knots = [(ax + (bx - ax) * share, ay + (by - ay) * share) for (ax, ay), (bx, by) in halves]
    return "".join(map(svg.through, halves)), knots


def _round_the_bend(first: Point, middle: Point, last: Point, seat: int) -> tuple[str, list[Point]]:
    """Along the inside of both arms, joined by an arc like the mark of an angle."""
    if (_bearing(middle, last) - _bearing(middle, first)) % 360 > 180:
        first, last = last, first
    opening = (_bearing(middle, last) - _bearing(middle, first)) % 360
    aside = 9 + 4.5 * seat
    radius = MAN + 12 + 7 * seat + 8 * (opening < 90)
    along = math.sqrt(radius**2 - aside**2)
    inward, outward = _beside(first, middle, -aside, along), _beside(last, middle, aside, along)
    arc = f"A{radius} {radius} 0 0 1 {svg.pair(outward[1])}L{svg.pair(outward[0])}"
    knot = svg.polar(radius, _bearing(middle, first) + opening / 2, middle)
    return svg.through(inward) + arc, [knot]


def _beside(end: Point, middle: Point, aside: float, short: float) -> tuple[Point, Point]:
    """From near `end` to `short` of `middle`, on the right of the track by `aside`."""
    bearing = _bearing(end, middle)
    start, stop = svg.polar(_CLEAR, bearing, end), svg.polar(-short, bearing, middle)
    return svg.polar(aside, bearing + 90, start), svg.polar(aside, bearing + 90, stop)


def _bearing(start: Point, end: Point) -> int:
    return round(math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])))


def chart(options: Mapping[str, object], colour: str) -> str:
    """A bare board with named points, on which one seat's lines are drawn boldly."""
    tracks = (svg.through(map(place, road)) for road in roads(options))
    letters = [svg.text(on_grid(n, 0)[0], SIZE - 28, x, 38) for n, x in enumerate("abcdefg")]
    digits = [svg.text(28, on_grid(0, n)[1], 7 - n, 38) for n in range(7)]
    return (
        svg.rect(2, 2, SIZE - 4, SIZE - 4, rx=28, fill=CARD, stroke=SOLID[colour], stroke_width=4)
        + svg.stroke(tracks, "#a9b5b2", 4)
        + svg.path((svg.disc(*place(point), 10) for point in POINTS), fill="#7d8c89")
        + badge(colour, SIZE / 2, SIZE / 2, 42)
        + lettering(FIGURES, *letters, *digits)
    )


@cache
def charted(line: Line, colour: str) -> str:
    """A bend is a curve round its middle point, so lines that share a road stay apart."""
    first, middle, last = map(place, line)
    start, stop = (svg.polar(-28, _bearing(middle, end), end) for end in (first, last))
    near, far = (svg.polar(72, _bearing(middle, end), middle) for end in (first, last))
    course = f"{svg.through([start, near])}Q{svg.pair(middle)} {svg.pair(far)}L{svg.pair(stop)}"
    return svg.stroke(course, SOLID[colour], 15, stroke_linecap="round")


def miniature(line: Line, *, diagonals: bool) -> str:
    """A board 60 wide about the origin, with one line picked out and named beneath."""
    board = "M-30-30H30V30H-30zM-20-20H20V20H-20zM-10-10H10V10H-10z"
    board += "M0-30v20m0 20v20M-30 0h20m20 0h20"
    board += "M-30-30l20 20m20 20l20 20M30-30l-20 20m-20 20l-20 20" * diagonals
    picked = svg.through((10 * column - 30, 10 * row - 30) for column, row in map(cell, line))
    return (
        svg.stroke(board, "#8d9a98", 0.6)
        + svg.stroke(picked, INK, 4.5, stroke_linecap="round", stroke_linejoin="round")
        + lettering(FIGURES, svg.text(0, 41, " ".join(line), 12))
    )
