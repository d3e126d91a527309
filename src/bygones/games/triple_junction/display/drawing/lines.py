"""Showing which lines are used: a thread on the board for each, and a chart of them all."""

import math
from functools import cache
from typing import NamedTuple

from bygones.core.drawing import svg
from bygones.core.drawing.style import CARD, FIGURES, INK, SOLID, badge, lettering
from bygones.core.drawing.svg import Point
from bygones.core.seats import COLOURS
from bygones.games.triple_junction.display.drawing.playfield import MAN, POINT, place
from bygones.games.triple_junction.geometry import Line, cell, is_bent

_CLEAR = POINT + 3
"""A thread stops this far from a point, to leave its number readable."""


class Thread(NamedTuple):
    strand: str
    emblems: str
    """To lay over all strands."""
    knots: list[Point]
    """Where the emblems are."""


@cache
def thread(line: Line, colour: str) -> Thread:
    """Several may use one line, so each seat's thread runs at its own distance from the track."""
    first, middle, last = map(place, line)
    course = _round_the_bend if is_bent(line) else _straight
    outline, knots = course(first, middle, last, COLOURS.index(colour))
    strand = svg.stroke(outline, CARD, 7.5) + svg.stroke(outline, SOLID[colour], 5)
    emblems = (svg.circle(*knot, 12, fill=CARD) + badge(colour, *knot, 9) for knot in knots)
    return Thread(strand, "".join(emblems), knots)


def _straight(first: Point, middle: Point, last: Point, seat: int) -> tuple[str, list[Point]]:
    """With an emblem in each half."""
    aside = (-9, 9, -19, 19)[seat]
    halves = [_beside(first, middle, aside, _CLEAR), _beside(last, middle, -aside, _CLEAR)]
    share = (0.36, 0.36, 0.66, 0.66)[seat]
    knots = [(ax + (bx - ax) * share, ay + (by - ay) * share) for (ax, ay), (bx, by) in halves]
    return "".join(map(svg.through, halves)), knots


def _round_the_bend(first: Point, middle: Point, last: Point, seat: int) -> tuple[str, list[Point]]:
    """Along the inside of both arms, joined by an arc like the mark of an angle."""
    if (_bearing(middle, last) - _bearing(middle, first)) % 360 > 180:
        first, last = last, first
    opening = (_bearing(middle, last) - _bearing(middle, first)) % 360
    aside = 9 + 4.5 * seat
    radius = MAN + 13 + 8 * seat + 8 * (opening < 90)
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
