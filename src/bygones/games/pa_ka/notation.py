"""PA-KA's tokens: `+7` draws a tile, `s6` chooses a spinner, `=4` is its spin, `c3-f3` a row."""

import re
from typing import Final, NamedTuple

from bygones.core.events import Refusal
from bygones.core.sentences import say
from bygones.games.pa_ka.board import SIZE

COLUMNS: Final = "abcdefghij"
DIGITS: Final = 10
HAND: Final = 8
LONGEST_ROW: Final = 8
SPINNERS: Final = (3, 4, 5, 6, 7, 8)
"""Each is known by its top number."""

CELLS: Final = tuple(f"{column}{row + 1}" for row in range(SIZE) for column in COLUMNS)
"""A cell's number is its place here, in reading order."""


class Row(NamedTuple):
    first: int
    """The number of its left or top cell."""
    length: int
    down: bool

    @property
    def cells(self) -> range:
        step = SIZE if self.down else 1
        return range(self.first, self.first + step * self.length, step)

    @property
    def token(self) -> str:
        first, last = CELLS[self.first], CELLS[self.cells[-1]]
        return first if self.length == 1 else f"{first}-{last}"


# `rules.tokens` adds a digit, a number spun or a spinner's top to the first three.
DRAW: Final = 0
SPIN: Final = DRAW + DIGITS - 1
CHOOSE: Final = SPIN + LONGEST_ROW + 1 - SPINNERS[0]
MISS: Final = CHOOSE + SPINNERS[-1] + 1
FIRST_ROW: Final = MISS + 1

ROWS: Final = dict(
    enumerate(
        (
            Row(first, length, down)
            for length in range(1, LONGEST_ROW + 1)
            for down in (False, True)[:length]
            for first in range(SIZE * SIZE)
            if (first // SIZE if down else first % SIZE) + length <= SIZE
        ),
        FIRST_ROW,
    )
)
"""Every row by its code. A single tile counts as a row across."""

TOKENS: Final = (
    *(f"+{digit}" for digit in range(DIGITS)),
    *(f"={number}" for number in range(1, LONGEST_ROW + 1)),
    *(f"s{top}" for top in SPINNERS),
    "miss",
    *(row.token for row in ROWS.values()),
)
HELP: Final = say(
    "write a spinner such as s6, a spin such as =4, a row by its two ends such as c3-f3, "
    "a single tile such as c3, miss, or a drawn tile such as +7"
)

_NUMBERS = {
    "+": Refusal(3, say("the tiles are 0 to 9")),
    "=": Refusal(4, say("a spinner gives a number from 1 to its top, which is at most 8")),
    "s": Refusal(4, say("the spinners are s3 to s8")),
}


def never_legal(text: str) -> Refusal | None:
    if re.fullmatch(r"[+=s][0-9]+", text):
        return _NUMBERS[text[0]]
    if not re.fullmatch(r"[a-z][0-9]+(-[a-z][0-9]+)?", text):
        return None
    if not set(text.split("-")) <= set(CELLS):
        return Refusal(1, say("a layout has the columns a to j and the rows 1 to 10"))
    first, last = map(CELLS.index, text.split("-"))
    if first == last:
        return Refusal(
            8, say("a single tile is written as its cell alone, {cell}", cell=CELLS[first])
        )
    if first // SIZE != last // SIZE and first % SIZE != last % SIZE:
        return Refusal(7, say("a row runs straight across or straight down"))
    if (mended := f"{CELLS[last]}-{CELLS[first]}") in TOKENS:
        return Refusal(7, say("the left or top end comes first, as in {row}", row=mended))
    return Refusal(9, say("no row may be longer than {most}", most=LONGEST_ROW))
