"""The men, and the board's points, roads and lines by name (rules 1 to 3, and 12)."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations

Road = tuple[str, str]
Line = tuple[str, str, str]
"""Three points, of which the second is adjacent to both others."""

MEN = {2: 9, 3: 7, 4: 5}
"""Each player's men, by the number of players (rule 3)."""

SQUARES = (
    ("a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4"),
    ("b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4"),
    ("c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4"),
)
"""The outer, middle and inner square, each clockwise from its top left corner."""

RING_ORDER = tuple(point for square in SQUARES for point in square)
"""Kernels know a point by its index here."""


def cell(point: str) -> tuple[int, int]:
    """A point's column and row on a grid of 7 by 7, counted from 0 at the top left."""
    return "abcdefg".index(point[0]), 7 - int(point[1])


POINTS = tuple(sorted(RING_ORDER, key=lambda point: cell(point)[::-1]))
"""The 24 points in reading order."""

ROADS: tuple[Road, ...] = (
    *((square[n], square[(n + 1) % 8]) for square in SQUARES for n in range(8)),
    *((RING_ORDER[n], RING_ORDER[n + 8]) for n in range(16)),
)
"""Each pair of adjacent points: 24 round the squares, then 16 between them."""


def _step(start: str, end: str) -> tuple[int, int]:
    return cell(end)[0] - cell(start)[0], cell(end)[1] - cell(start)[1]


def is_diagonal(road: Road) -> bool:
    return all(_step(*road))


def is_bent(line: Line) -> bool:
    return _step(line[0], line[1]) != _step(line[1], line[2])


@cache
def neighbours(point: str, among: tuple[Road, ...] = ROADS) -> tuple[str, ...]:
    """The points adjacent to `point`, in reading order."""
    return tuple(other for other in POINTS if (point, other) in among or (other, point) in among)


def _lines_along(among: tuple[Road, ...]) -> list[Line]:
    return [
        (first, middle, last)
        for middle in POINTS
        for first, last in combinations(neighbours(middle, among), 2)
    ]


LINES = tuple(sorted(_lines_along(ROADS), key=is_bent))
"""All 96 lines, the 20 straight ones first. Kernels know a line by its index here."""


def roads(options: Mapping[str, object]) -> tuple[Road, ...]:
    """The roads that men slide along under these options."""
    return _roads(options["diagonals"] != "none")


def lines(options: Mapping[str, object]) -> tuple[Line, ...]:
    """The lines that count under these options."""
    if options["bent"] == "yes":
        return _lines(options["diagonals"] != "none", bent=True)
    return _lines(options["diagonals"] == "lines", bent=False)


@cache
def _roads(diagonals: bool) -> tuple[Road, ...]:
    return tuple(road for road in ROADS if diagonals or not is_diagonal(road))


@cache
def _lines(diagonals: bool, *, bent: bool) -> tuple[Line, ...]:
    there = _lines_along(_roads(diagonals))
    return tuple(line for line in LINES if line in there and (bent or not is_bent(line)))
