"""Showing which lines are used: a thread on the board for each, and a chart of them all."""

import math
from collections.abc import Sequence
from functools import cache

from bygones.core import svg
from bygones.core.style import CARD, FIGURES, INK, SOLID, badge, lettering
from bygones.core.svg import Point
from bygones.games.triple_junction.drawing.playfield import MAN, place
from bygones.games.triple_junction.geometry import Line, Road, cell, is_bent

_LANES = {"red": -1, "blue": 1, "green": -2, "gold": 2}
"""Each colour keeps to its own side of a line, since several may use the same one."""


@cache
def thread(line: Line, colour: str) -> tuple[str, str]:
    """The thread, and the emblems to lay over all threads."""
    outline, knots = (_curved if is_bent(line) else _straight)(*map(place, line), _LANES[colour])
    strand = svg.stroke(outline, CARD, 8) + svg.stroke(outline, SOLID[colour], 5)
    return strand, "".join(
        svg.circle(*knot, 12, fill=CARD) + badge(colour, *knot, 9) for knot in knots
    )


def _straight(first: Point, middle: Point, last: Point, lane: int) -> tuple[str, list[Point]]:
    """Beside the line, with an emblem in each half."""
    dx, dy = _towards(first, last)
    aside = math.copysign(abs(lane) * 15 - 4, lane)
    ends = [(x - dy * aside, y + dx * aside) for x, y in (first, last)]
    along = 0.25 + (0.03 if abs(lane) == 1 else -0.02)
    return svg.through(ends), [_between(*ends, along), _between(*ends[::-1], along)]


def _curved(first: Point, middle: Point, last: Point, lane: int) -> tuple[str, list[Point]]:
    """From end to end inside the bend, so that no two bent lines share a course."""
    (ax, ay), (bx, by) = _towards(middle, first), _towards(middle, last)
    dx, dy = _towards((0, 0), (ax + bx, ay + by))
    sharpness = math.hypot(ax + bx, ay + by)
    depth = MAN + 8 + 10 * sharpness**2 + 7 * lane
    knot = middle[0] + dx * depth, middle[1] + dy * depth
    arms = [_between(middle, end, 1 - MAN / 2 / math.dist(middle, end)) for end in (first, last)]
    return svg.through([arms[0], knot, arms[1]]), [knot]


def _towards(start: Point, end: Point) -> Point:
    length = math.dist(start, end)
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def miniature(line: Line, roads: Sequence[Road]) -> str:
    """A board 60 wide about the origin, with one line picked out and named beneath."""
    diagonals = "m-40-40L-30-30M30-30L10-10M30 30L10 10M-30 30L-10 10" * (len(roads) > 32)
    board = (
        "M-30-30H30V30H-30zM-20-20H20V20H-20zM-10-10H10V10H-10z"
        f"M0-30v20M0 10v20M-30 0h20M10 0h20M30 30{diagonals}"
    )
    points = [(10 * column - 30, 10 * row - 30) for column, row in map(cell, line)]
    return (
        svg.stroke(board, "#8d9a98", 0.6)
        + svg.stroke(svg.through(points), INK, 4.5, stroke_linecap="round", stroke_linejoin="round")
        + lettering(FIGURES, svg.text(0, 41, " ".join(line), 12))
    )
