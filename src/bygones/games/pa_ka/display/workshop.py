"""The form for four layouts."""

import re
from collections import Counter
from string import digits

from bygones.core.box.forms import Aids, Block, Form, Section, Values
from bygones.core.errors import FieldPath
from bygones.core.sentences import say
from bygones.games.pa_ka.board import LETTERS, SIZE, Layout, Plan, shuffled

__all__ = ["FORM", "shuffled"]

_LONGEST_ROW = 4 * SIZE
"""No more of a row is looked at."""


def _rows(draft: Values, letter: object) -> list[str]:
    layouts = draft.get("layouts")
    rows = layouts.get(letter) if isinstance(layouts, dict) else None
    return [str(row)[:_LONGEST_ROW] for row in rows[:SIZE]] if isinstance(rows, list) else []


def _sketch(draft: Values) -> Plan:
    """The digits so far, with a dot in each cell that has none yet."""
    return Plan(tuple(_sketched(_rows(draft, letter.lower())) for letter in LETTERS))


def _sketched(rows: list[str]) -> Layout:
    typed = [*rows, *[""] * SIZE][:SIZE]
    return tuple(re.sub("[^0-9]", "", row)[:SIZE].ljust(SIZE, "·") for row in typed)


def _suspects(draft: Values, path: FieldPath) -> list[tuple[int, int]]:
    """Whatever is not a digit; or else every copy of a digit that a full layout has too often."""
    rows = _rows(draft, path[1]) if len(path) > 1 else []
    cells = [(line, n, sign) for line, row in enumerate(rows) for n, sign in enumerate(row)]
    strays = [(line, n) for line, n, sign in cells if re.match(r"[^0-9\s,;|]", sign)]
    counts = Counter(sign for _, _, sign in cells if sign in digits)
    if strays or len(path) > 2 or counts.total() != SIZE * SIZE:
        return strays
    return [(line, n) for line, n, sign in cells if counts[sign] > SIZE]


FORM = Form(
    (
        Section(
            say("Layouts"),
            say(
                "Each has 10 rows of 10 digits, and every digit 10 times. "
                "Type them, or paste the 100 cells from a spreadsheet."
            ),
            [
                Block(
                    ("layouts", letter.lower()), say("Layout {letter}", letter=letter), SIZE, SIZE
                )
                for letter in LETTERS
            ],
        ),
    ),
    panels=[f"layout-{seat}" for seat in range(len(LETTERS))],
    shuffle=say("Shuffle all four layouts"),
    blank={"layouts": {letter.lower(): [] for letter in LETTERS}},
    aids=Aids(sketch=_sketch, suspects=_suspects),
)
