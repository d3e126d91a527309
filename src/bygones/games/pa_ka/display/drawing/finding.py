"""Marks on a layout that help its player to find a row."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import product
from operator import or_

from bygones.core.drawing import svg
from bygones.core.drawing.style import CHALK, FIGURES, lettering
from bygones.games.pa_ka.board import SIZE
from bygones.games.pa_ka.display.drawing import parts
from bygones.games.pa_ka.notation import ROWS


def _bits(cells: Iterable[int]) -> int:
    """A bit for each, at its number."""
    return sum([1 << cell for cell in cells])


_CELLS_OF = {row.token: row.cells for row in ROWS.values()}
_BITS_OF = {row: _bits(row) for row in _CELLS_OF.values()}
_BEST, _FEW = 3, 8
"""How many rows may be outlined, and how many highlighted. More would be a tangle."""
_MARKER, _LIGHT = "#0b7a6b", "#2fc4ae"


@lru_cache(maxsize=4096)
def matching(digits: str, held: frozenset[int]) -> str:
    """Before the spin: fades the cells that no tile in hand matches."""
    return parts.in_cells(_veil(sum([_cells_with(digits, digit) for digit in held])))


@lru_cache(maxsize=1024)
def _cells_with(digits: str, digit: int) -> int:
    return _bits(cell for cell, shown in enumerate(digits) if int(shown) == digit)


def possible_rows(digits: str, tokens: Sequence[str], covered: set[int]) -> str:
    """After it: fades the cells that are in no row, and outlines the best rows with their scores.

    If there are only a few rows, each also gets a stroke of a highlighter.
    """
    rows = [_CELLS_OF[token] for token in tokens]
    veil, bare = _veil(reduce(or_, map(_BITS_OF.__getitem__, rows))), ~_bits(covered)
    scores = {row: _sum(digits, row, _BITS_OF[row] & bare) for row in rows if len(row) > 1}
    best: list[range] = []
    outlined = 0
    for row in sorted(scores, key=scores.__getitem__, reverse=True):
        if len(best) < _BEST and not _BITS_OF[row] & outlined:
            best.append(row)
            outlined |= _BITS_OF[row]
    strokes = list(map(_stroke, rows)) if len(rows) <= _FEW else ""
    highlighter = svg.stroke(strokes, _LIGHT, 0.7, stroke_opacity=0.3, stroke_linecap="round")
    return parts.in_cells(veil + highlighter) + _picked_out(best, scores, covered)


@lru_cache(maxsize=8192)
def _sum(digits: str, row: range, bare: int) -> int:
    return sum(int(digits[cell]) for cell in row if bare >> cell & 1)


def _veil(clear: int) -> str:
    """Over all cells but the `clear` ones."""
    boxes = [_boxes(y, clear >> SIZE * y & (1 << SIZE) - 1) for y in range(SIZE)]
    return svg.path(boxes, fill="#e6dfcd", fill_opacity=0.72, transform="translate(-.5 -.5)")


@cache
def _boxes(y: int, clear: int) -> str:
    """One for each run of faded cells in a line, to keep it short."""
    runs = re.finditer("0+", f"{clear:0{SIZE}b}"[::-1])
    return "".join(f"M{run.start()} {y}h{len(run[0])}v1H{run.start()}" for run in runs)


@cache
def _stroke(row: range) -> str:
    return svg.through(divmod(end, SIZE)[::-1] for end in (row[0], row[-1]))


@cache
def _outline(row: range) -> str:
    (left, top), (right, bottom) = parts.centre(row[0]), parts.centre(row[-1])
    return svg.rect(left - 26, top - 26, right - left + 52, bottom - top + 52, rx=20)


@lru_cache(maxsize=4096)
def _score(x: float, y: float, score: int) -> tuple[str, str]:
    """Its disc, and its number."""
    return svg.circle(x, y, 16), svg.text(x, y, score, 20)


@cache
def _corners(row: range) -> list[tuple[svg.Point, frozenset[int]]]:
    """The places for a row's score, the best first, each with the cells that it would overlap."""
    corners = []
    for cell, across, down in product(reversed(row), (1, -1), (-1, 1)):
        (x, y), (line, column) = parts.centre(cell), divmod(cell, SIZE)
        near = product((line, line + down), (column, column + across))
        cells = frozenset(SIZE * a + b for a, b in near if 0 <= a < SIZE and 0 <= b < SIZE)
        corners.append(((x + 25 * across, y + 23 * down), cells))
    return corners


def _clear_corner(row: range, covered: set[int]) -> svg.Point:
    """One that no tile hides, or else the least hidden."""
    corners = _corners(row)
    if covered.isdisjoint(corners[0][1]):
        return corners[0][0]
    return min(corners, key=lambda corner: len(covered & corner[1]))[0]


def _picked_out(best: list[range], scores: dict[range, int], covered: set[int]) -> str:
    outlines = map(_outline, best)
    badges = [_score(*_clear_corner(row, covered), scores[row]) for row in best]
    discs, numbers = [disc for disc, _ in badges], [number for _, number in badges]
    return (
        svg.group(*outlines, fill=_LIGHT, fill_opacity=0.2, stroke=_MARKER, stroke_width=4)
        + svg.group(*discs, fill=_MARKER, stroke=_MARKER)
        + lettering(FIGURES, *numbers, fill=CHALK)
    )
