"""Tokens: the 36 spins, `pass`, and plays of one or two steps such as `W14` or `H5,W3`."""

import re
from typing import Final

from bygones.core.events import Refusal
from bygones.core.sentences import say

FACES: Final = 6
SPINS: Final = FACES * FACES
LUCKY_MOVES: Final = 14
"""What a lucky double is worth (rule 18), and so the longest step."""

LETTERS: Final = "HW"
HUSBAND: Final = 0
WIFE: Final = 1

PASS: Final = SPINS
FIRST_PLAY: Final = PASS + 1

# A play is who steps first, its count (1 to 14) and the partner's count (0 for none, up to 13).
TOKENS: Final = (
    *(f"{outer}/{inner}" for outer in range(1, FACES + 1) for inner in range(1, FACES + 1)),
    "pass",
    *(
        f"{LETTERS[who]}{first}" + (f",{LETTERS[1 - who]}{second}" if second else "")
        for who in (HUSBAND, WIFE)
        for first in range(1, LUCKY_MOVES + 1)
        for second in range(LUCKY_MOVES)
    ),
)
HELP: Final = say("write a spin as 5/3 (outer first), steps in order as H5,W3 or W14, or pass")


def never_legal(text: str) -> Refusal | None:
    if re.fullmatch(r"[0-9]+/[0-9]+", text):
        return Refusal(2, say("each number of a spin is from 1 to 6"))
    if not re.fullmatch(r"[hw][0-9]+(,[hw][0-9]+)*", text):
        return None
    if text.count("h") > 1 or text.count("w") > 1:
        return Refusal(7, say("a piece makes one step in a play, by its whole count"))
    if re.search(r"[hw]0+[1-9]", text):
        return None
    if re.search(r"[hw]0", text):
        return Refusal(7, say("a step is at least 1; leave out a piece that does not move"))
    return Refusal(18, say("no spin is worth that much: a lucky double gives 14 in all"))
