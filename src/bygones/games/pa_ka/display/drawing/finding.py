"""Marks on a layout that help its player to find a row."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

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
    strokes = [svg.through(divmod(end, SIZE)[::-1] for end in (r[0], r[-1])) for r in rows]
    highlighter = svg.stroke(
        strokes if len(rows) <= _FEW else "",
        _LIGHT,
        0.7,
        stroke_opacity=0.3,
        stroke_linecap="round",
    )
    return parts.in_cells(veil + highlighter) + _picked_out(best, scores, covered)


def _veil(cells: Iterable[int]) -> str:
    """A box for each run of them, to keep it short."""
    runs = []
    for _, run in groupby(enumerate(cells), lambda each: (each[1] - each[0], each[1] // SIZE)):
        (_, first), *rest = run
        runs.append(f"M{first % SIZE} {first // SIZE}h{len(rest) + 1}v1H{first % SIZE}")
    return svg.path(runs, fill="#e6dfcd", fill_opacity=0.72, transform="translate(-.5 -.5)")


def _picked_out(best: list[range], scores: dict[range, int], covered: set[int]) -> str:
    """Each score is at the corner of a bare cell, where no tile hides it."""
    outlines, discs, numbers = [], [], []
    for row in best:
        (left, top), (right, bottom) = parts.centre(row[0]), parts.centre(row[-1])
        outlines.append(svg.rect(left - 26, top - 26, right - left + 52, bottom - top + 52, rx=20))
        x, y = parts.centre(max(set(row) - covered))
        discs.append(svg.circle(x + 25, y - 23, 16))
        numbers.append(svg.text(x + 25, y - 23, scores[row], 20))
    return (
        svg.group(*outlines, fill=_LIGHT, fill_opacity=0.2, stroke=_MARKER, stroke_width=4)
        + svg.group(*discs, fill=_MARKER, stroke=_MARKER)
        + lettering(FIGURES, *numbers, fill=CHALK)
    )
