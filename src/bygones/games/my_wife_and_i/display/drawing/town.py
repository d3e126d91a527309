"""What stands beside the track: each shop as near its spot as there is room, then scenery."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle, product

from bygones.core.drawing import svg
from bygones.core.drawing.style import INK
from bygones.core.drawing.svg import Point
from bygones.games.my_wife_and_i.board import Plan, Purchase
from bygones.games.my_wife_and_i.display.drawing import buildings
from bygones.games.my_wife_and_i.display.drawing.route import (
    HALF,
    HOUSE,
    SQUARE,
    START_LENGTH,
    Area,
    Route,
)
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.text.words import shop_name

_PLOT = 2 * SQUARE
_REACH = 2.3 * SQUARE
"""A shop any farther from its kerb would seem to belong to another row."""
_BESIDE = 1.3 * SQUARE
_TRIES = 4

_Site = tuple[Point, Point]


class Town:
    """The ground, in half squares, as it is built on."""

    def __init__(self, plan: Plan, route: Route) -> None:
        self._route = route
        self._free = set(_patches(route.bounds))
        self._sign_height = HALF * min(plan.aisle, 3)
        signs = Area(-100, 0, 100, self._sign_height + HALF)
        aisle = [row.area() for row in route.rows[plan.road + 1 :]]
        fences = [Area(a.left - HALF, a.top, a.right + HALF, a.bottom) for a in aisle]
        start = route.rows[0].area(START_LENGTH)
        for area in HOUSE, signs, start, *fences, *(row.area() for row in route.rows):
            self._free.difference_update(_patches(area))
        self.shops = self._open_shops(plan.purchases)
        """The middle of each shop and the kerb that its path leads to. Some may find no room."""
        self._landmarks = list(self._scatter(_PLOT, one_in=4))
        self._trees = list(self._scatter(SQUARE, one_in=3))

    def paths(self) -> str:
        outlines = [svg.through(ends) for ends in self.shops.values()]
        return svg.stroke(outlines, INK, 2.5, stroke_dasharray="2.5 2.5")

    def draw(self, setup: Setup) -> str:
        scenery = [
            svg.at(*place, look)
            for places, looks in (
                (self._landmarks, buildings.LANDMARKS),
                (self._trees, buildings.TREES),
            )
            for place, look in zip(places, cycle(looks))
        ]
        shops = [
            svg.at(*middle, buildings.shop(shop_name(setup, purchase), purchase.gain, number))
            for number, (purchase, (middle, _)) in enumerate(self.shops.items())
        ]
        signs = [svg.at(x, self._sign_height, buildings.signpost()) for x in (-76, 76)]
        return buildings.outlined(*scenery) + "".join(shops + signs)

    def _open_shops(self, purchases: Sequence[Purchase]) -> dict[Purchase, _Site]:
        """Each takes its best free plot. Those that are crowded out go first in the next try."""
        rows = {purchase.row for purchase in purchases}
        sites = {purchase: self._sites(purchase.row, rows) for purchase in purchases}
        ground, queue, tries = self._free, list(purchases), []
        for _ in range(_TRIES):
            self._free, shops = set(ground), {}
            for purchase in queue:
                if site := next((s for s in sites[purchase] if self._take(s[0], _PLOT)), None):
                    shops[purchase] = site
            tries.append((shops, self._free))
            queue.sort(key=shops.__contains__)
        shops, self._free = max(tries, key=lambda tried: len(tried[0]))
        return shops

    def _sites(self, number: int, shop_rows: set[int]) -> list[_Site]:
        """The plots within reach of a row, nearest first, but last if beside another shop's."""
        row = self._route.rows[number]
        others = [self._route.rows[n] for n in shop_rows - {number}]
        kerbs = [
            other.within(side)
            for other in others
            if math.dist(other[:2], row[:2]) < _REACH + _BESIDE + 2 * _PLOT
            for side in (0, 1)
        ]
        x, y = row.area().centre
        near = range(-6 * HALF, 7 * HALF, HALF)
        plots = [(x + dx, y + dy) for dx, dy in product(near, near)]
        sites = product(filter(self._is_free, plots), map(row.within, (0, 1)))
        close = [site for site in sites if math.dist(*site) <= _REACH]

        def rank(site: _Site) -> tuple[bool, float]:
            return any(math.dist(site[0], kerb) < _BESIDE for kerb in kerbs), math.dist(*site)

        return sorted(close, key=rank)

    def _scatter(self, size: int, one_in: int) -> Iterator[Point]:
        """Some of the free plots of this size, so that the town is neither bare nor crowded."""
        for x, y in sorted(self._free, key=lambda patch: patch[::-1]):
            middle = (x * HALF + size / 2, y * HALF + size / 2)
            if (x * x + 3 * y + x * y) % one_in == 0 and self._take(middle, size):
                yield middle

    def _is_free(self, middle: Point, size: int = _PLOT) -> bool:
        under = round(middle[0] / HALF), round(middle[1] / HALF)  # rules out most plots at once
        return under in self._free and self._free.issuperset(_patches(_plot(middle, size)))

    def _take(self, middle: Point, size: int) -> bool:
        if free := self._is_free(middle, size):
            self._free.difference_update(_patches(_plot(middle, size)))
        return free


def _plot(middle: Point, size: int) -> Area:
    x, y = middle
    return Area(x - size / 2, y - size / 2, x + size / 2, y + size / 2)


def _patches(area: Area) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = (round(edge / HALF) for edge in area)
    return product(range(left, right), range(top, bottom))
