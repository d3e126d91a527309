"""Tokens: `d2` places a man, `d2-d3` moves one, `xd2` removes one, and `pass`."""

import re
from typing import Final

from bygones.core.events import Refusal
from bygones.core.sentences import say
from bygones.games.triple_junction.geometry import RING_ORDER

POINT_COUNT: Final = len(RING_ORDER)

# `rules.tokens` turns points into these codes, and back.
TOKENS = (
    *(end if start == end else f"{start}-{end}" for start in RING_ORDER for end in RING_ORDER),
    *(f"x{point}" for point in RING_ORDER),
    "pass",
)
REMOVE: Final = POINT_COUNT * POINT_COUNT
"""The code of the first removal."""
PASS: Final = REMOVE + POINT_COUNT

HELP = say("write d2 to place a man, d2-d3 to move one, xd2 to remove one, or pass")


def points_of(code: int) -> tuple[str, ...]:
    """The points that a token names: none for a pass, two for a slide or a flight, else one."""
    return tuple(re.findall(r"[a-g][1-7]", TOKENS[code]))


def never_legal(text: str) -> Refusal | None:
    if not re.fullmatch(r"x[a-g][1-7]|[a-g][1-7](-[a-g][1-7])?", text):
        return None
    for point in re.findall(r"[a-g][1-7]", text):
        if point not in RING_ORDER:
            return Refusal(1, say("the board has no point {point}", point=point))
    return Refusal(4, say("a man must move to another point"))
