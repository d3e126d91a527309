"""Where each row of the track lies: a clockwise spiral that ends at the Custom House.

The spiral is unwound backwards from the house, so it fits a board of any length. Of the possible
spirals we take the one whose picture is smallest, since its squares are then the largest.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, product
from typing import Final, NamedTuple

from bygones.core.drawing import svg
from bygones.core.drawing.svg import Point

SQUARE: Final = 40
HALF: Final = SQUARE // 2
START_LENGTH: Final = 3 * SQUARE

_STREET_PITCH = 4  # squares: two lanes, and a row of shops
_LEAST_WIDTH = 10 * SQUARE
_AHEAD = {0: (0, -1), 90: (1, 0), 180: (0, 1), 270: (-1, 0)}


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(points: Iterable[Point]) -> "Area":
        xs, ys = zip(*points, strict=True)
        return Area(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


HOUSE: Final = Area(-100, -160, 100, 0)
"""The building and its OUT spots. The origin is its door, where the aisle ends."""


class Row(NamedTuple):
    """Two squares side by side, or a quarter turn to the right. Lane 0 is on the left."""

    x: float
    y: float
    """The middle of the edge by which a piece enters."""
    heading: int
    bend: bool = False

    def point(self, right: float, ahead: float) -> Point:
        dx, dy = _AHEAD[self.heading]
        return self.x + dx * ahead - dy * right, self.y + dy * ahead + dx * right

    def within(self, across: float, along: float = 0.5) -> Point:
        """A place in the row, as fractions from its left kerb and from its entry."""
        if self.bend:
            angle = self.heading - 90 + 90 * along
            return svg.polar(2 * SQUARE * (1 - across), angle, self.point(SQUARE, 0))
        return self.point(SQUARE * (2 * across - 1), SQUARE * along)

    def centre(self, lane: float) -> Point:
        """Lane 0.5 is the middle of the row."""
        return self.within(0.71 if self.bend and lane == 1 else 0.25 + lane / 2)

    def outline(self, lane: float) -> str:
        if self.bend:
            inner = SQUARE * (1 - lane)
            pivot = self.point(SQUARE, 0)
            return svg.sector(inner, inner + SQUARE, self.heading - 90, self.heading, pivot)
        x, y = self.centre(lane)
        return svg.box(x - HALF, y - HALF, SQUARE, SQUARE)

    def area(self, length: float = SQUARE) -> Area:
        far = 2 * SQUARE if self.bend else length
        return Area.around([self.point(-SQUARE, 0), self.point(SQUARE, far)])


@dataclass(frozen=True)
class Route:
    rows: tuple[Row, ...]
    """By number: START, the road, the aisle and the two rows of the house."""
    bounds: Area

    def middle_line(self, first: int, last: int) -> str:
        """The outline that runs between the lanes, through these rows."""
        steps = [f"M{svg.pair(self.rows[first][:2])}"]
        for row in self.rows[first : last + 1]:
            if row.bend:
                turn = f"A{SQUARE} {SQUARE} 0 0 1 {svg.pair(row.within(0.5, 1))}"
                steps.append(f"L{svg.pair(row[:2])}{turn}")
        return "".join(steps) + f"L{svg.pair(self.rows[last].within(0.5, 1))}"


@lru_cache(maxsize=1024)
def find_route(road: int, aisle: int) -> Route:
    routes = (_unwind(road + aisle, legs) for legs in _spirals(min(aisle, 4)))
    return min(filter(None, routes), key=_size)


def _size(route: Route) -> tuple[float, float]:
    width, height = route.bounds.width, route.bounds.height
    return max(width, height), width * height


def _spirals(approach: int) -> Iterator[Iterable[int]]:
    """Each is the lengths of its straight legs in rows, from the house backwards."""
    for longer, taller, east, west in product(range(3), range(2), range(6, 10), range(6, 9)):
        last = approach + longer
        width, height = east + west - 2, last + 6 + taller
        first_lap = [last, east - 2, height, width]
        yield [*first_lap, height, west - 5]  # a closed ring, with START beside the last turn
        yield _widening(first_lap, height, width)


def _widening(first_lap: list[int], height: int, width: int) -> Iterator[int]:
    yield from first_lap
    for gained in count(_STREET_PITCH, _STREET_PITCH):
        yield from (height + gained, width + gained)


def _unwind(length: int, legs: Iterable[int]) -> Route | None:
    """None if the legs are too short for so many rows."""
    rows = [Row(0, -SQUARE, 0), Row(0, 0, 0)]
    for number, leg in enumerate(legs):
        for bend in [True] * bool(number) + [False] * leg:
            rows.append(_row_before(rows[-1], bend))
            if len(rows) == length + 2:
                start = Row(*rows[-1].point(0, -START_LENGTH), rows[-1].heading)
                return Route((start, *reversed(rows)), _bounds(start, rows))
    return None


def _row_before(row: Row, bend: bool) -> Row:
    if bend:
        return Row(*row.point(SQUARE, -SQUARE), (row.heading - 90) % 360, bend)
    return Row(*row.point(0, -SQUARE), row.heading)


def _bounds(start: Row, rows: list[Row]) -> Area:
    areas = [HOUSE, start.area(START_LENGTH), *(row.area() for row in rows if row.bend)]
    whole = Area.around(corner for area in areas for corner in (area[:2], area[2:]))
    spare = max(0, _LEAST_WIDTH - whole.width) // SQUARE * HALF
    return whole._replace(left=whole.left - spare, right=whole.right + spare)
