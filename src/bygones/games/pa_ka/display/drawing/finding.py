"""Marks on a layout that help its player to find a row."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from bygones.core.drawing import svg
from bygones.core.drawing.style import CHALK, FIGURES, lettering
from bygones.games.pa_ka.board import SIZE
from bygones.games.pa_ka.display.drawing import parts
from bygones.games.pa_ka.notation import ROWS

_CELLS_OF = {row.token: row.cells for row in ROWS.values()}
_BEST, _FEW = 3, 8
"""How many rows may be outlined, and how many highlighted. More would be a tangle."""
_MARKER, _LIGHT = "#0b7a6b", "#2fc4ae"


@lru_cache(maxsize=4096)
def matching(digits: str, held: frozenset[int]) -> str:
    """Before the spin: fades the cells that no tile in hand matches."""
    return parts.in_cells(_veil(n for n, digit in enumerate(digits) if int(digit) not in held))


def possible_rows(digits: str, tokens: Sequence[str], covered: set[int]) -> str:
    """After it: fades the cells that are in no row, and outlines the best rows with their scores.

    If there are only a few rows, each also gets a stroke of a highlighter.
    """
    rows = [_CELLS_OF[token] for token in tokens]
    veil = _veil(sorted(set(range(SIZE * SIZE)).difference(*rows)))
    scores = {row: sum(int(digits[cell]) for cell in row if cell not in covered) for row in rows}
    best: list[range] = []
    for row in sorted((row for row in rows if len(row) > 1), key=lambda row: -scores[row]):
        if len(best) < _BEST and all(set(row).isdisjoint(other) for other in best):
            best.append(row)
    strokes = list(map(_stroke, rows)) if len(rows) <= _FEW else ""
    highlighter = svg.stroke(strokes, _LIGHT, 0.7, stroke_opacity=0.3, stroke_linecap="round")
    return parts.in_cells(veil + highlighter) + _picked_out(best, scores, covered)


@cache
def _stroke(row: range) -> str:
    return svg.through(divmod(end, SIZE)[::-1] for end in (row[0], row[-1]))


@cache
def _outline(row: range) -> str:
    (left, top), (right, bottom) = parts.centre(row[0]), parts.centre(row[-1])
    return svg.rect(left - 26, top - 26, right - left + 52, bottom - top + 52, rx=20)


@lru_cache(maxsize=4096)
def _score(cell: int, score: int) -> tuple[str, str]:
    """Its disc, and its number."""
    x, y = parts.centre(cell)
    return svg.circle(x + 25, y - 23, 16), svg.text(x + 25, y - 23, score, 20)


def _veil(cells: Iterable[int]) -> str:
    """A box for each run of them, to keep it short."""
    runs, first, faded = [], 0, list(cells)
    for place, cell in enumerate(faded, 1):
        if place == len(faded) or faded[place] != cell + 1 or not faded[place] % SIZE:
            y, x = divmod(faded[first], SIZE)
            runs.append(f"M{x} {y}h{place - first}v1H{x}")
            first = place
    return svg.path(runs, fill="#e6dfcd", fill_opacity=0.72, transform="translate(-.5 -.5)")


def _picked_out(best: list[range], scores: dict[range, int], covered: set[int]) -> str:
    """Each score is at the corner of a bare cell, where no tile hides it."""
    outlines = map(_outline, best)
    badges = [_score(max(set(row) - covered), scores[row]) for row in best]
    discs, numbers = [disc for disc, _ in badges], [number for _, number in badges]
    return (
        svg.group(*outlines, fill=_LIGHT, fill_opacity=0.2, stroke=_MARKER, stroke_width=4)
        + svg.group(*discs, fill=_MARKER, stroke=_MARKER)
        + lettering(FIGURES, *numbers, fill=CHALK)
    )
