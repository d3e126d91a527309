"""Lines by name, as players would point them out."""

from functools import cache

from bygones.core.sentences import say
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
    first, middle, last = line
    if is_bent(line):
        return say("the bend from {a} round {b} to {c}", a=first, b=middle, c=last)
    square, place = divmod(RING_ORDER.index(middle), len(_ROUND_A_SQUARE))
    if RING_ORDER.index(first) // len(_ROUND_A_SQUARE) == square:
        name = "the {side} of the {square} square"
    else:
        name = "the {side} centre line" if place % 2 else "the {side} diagonal"
    return say(name, side=_ROUND_A_SQUARE[place], square=_SQUARES[square])
