"""Lines by name, as players would point them out."""

from collections.abc import Iterable
from functools import cache

from bygones.core.sentences import say, series
from bygones.games.triple_junction.geometry import RING_ORDER, Line, is_bent

_SQUARES = ("outer", "middle", "inner")
_ROUND_A_SQUARE = (
    "top left",
    "top",
    "top right",
    "right",
    "bottom right",
    "bottom",
    "bottom left",
    "left",
)


@cache
def line_name(line: Line) -> str:
    """Such as "the top of the outer square" or "the bottom left diagonal"."""
    return line_names([line])


def line_names(lines: Iterable[Line]) -> str:
    """Those of one kind share their words: "the top and left of the outer square"."""
    kinds: dict[tuple[str, str], list[str]] = {}
    for line in lines:
        template, square, which = _described(line)
        kinds.setdefault((template, square), []).append(which)
    names = [say(template, square=square, which=own) for (template, square), own in kinds.items()]
    return series(names) if len(names) > 1 else names[0]


def _described(line: Line) -> tuple[str, str, str]:
    """The template for its kind, its square if it lies along one, and which of the kind it is."""
    first, middle, last = line
    if is_bent(line):
        bend = say("from {a} round {b} to {c}", a=first, b=middle, c=last)
        return "the {which:bend|bends} {which}", "", bend
    square, place = divmod(RING_ORDER.index(middle), len(_ROUND_A_SQUARE))
    side = _ROUND_A_SQUARE[place]
    if RING_ORDER.index(first) // len(_ROUND_A_SQUARE) == square:
        return "the {which} of the {square} square", _SQUARES[square], side
    if place % 2:
        return "the {which} centre {which:line|lines}", "", side
    return "the {which} {which:diagonal|diagonals}", "", side
