"""A PA-KA board: four layouts, each of ten rows of ten digits."""

import random
import re
from dataclasses import dataclass, replace
from string import digits
from typing import Final

from bygones.core.errors import quoted
from bygones.core.files.fields import Fields
from bygones.core.sentences import say

LETTERS: Final = "ABCD"
SIZE: Final = 10

_MOST_ENTRIES = 1000

Layout = tuple[str, ...]
"""Its rows from the top, each a string of digits: `layout[2][0]` is the cell a3."""


@dataclass(frozen=True)
class Plan:
    layouts: tuple[Layout, ...]
    """In the order of `LETTERS`."""

    def layout(self, letter: str) -> Layout:
        return self.layouts[LETTERS.index(letter)]


def shuffled(seed: int) -> Plan:
    """A new board, the same for the same seed."""
    rng = random.Random(seed)
    shuffles = ("".join(sorted(digits * SIZE, key=lambda _: rng.random())) for _ in LETTERS)
    return Plan(tuple(tuple(re.findall(f".{{{SIZE}}}", cells)) for cells in shuffles))


def read(fields: Fields) -> Plan:
    fields.only("layouts")
    layouts = fields["layouts"]
    for key in layouts.keys():  # noqa: SIM118 - not a dict
        if key.upper() not in tuple(LETTERS):
            layouts[key].fail(
                say("the layouts are A, B, C and D, so there is none {given}", given=quoted(key))
            )
    for letter in LETTERS:
        if letter.lower() not in layouts:
            layouts.fail(
                say("layout {letter} is missing: a board has A, B, C and D", letter=letter)
            )
    return Plan(tuple(_read_layout(layouts[letter.lower()], letter) for letter in LETTERS))


def write(plan: Plan) -> str:
    lines = ["", "[layouts]"]
    for letter, layout in zip(LETTERS, plan.layouts, strict=True):
        lines += [f"{letter} = [", *(f'  "{row}",' for row in layout), "]"]
    return "\n".join(lines)


def _read_layout(field: Fields, letter: str) -> Layout:
    """A list of rows, or one block of text with a row on each line."""
    if isinstance(field.value, str):
        rows = [replace(field, value=line) for line in field.value.splitlines() if line.strip()]
    elif isinstance(field.value, list) and len(field.value) <= _MOST_ENTRIES:
        rows = field.items(_MOST_ENTRIES)
    else:
        field.fail(
            say("layout {letter} must be a list of 10 rows in [square brackets]", letter=letter)
        )
    if len(rows) != SIZE:
        field.fail(
            say("layout {letter} needs 10 rows, not {count}", letter=letter, count=len(rows))
        )
    layout = tuple(_read_row(one, row=n, letter=letter) for n, one in enumerate(rows, 1))
    # With ten of each digit, every tile has a cell, so any such layout can be played and won on.
    counts = {digit: "".join(layout).count(digit) for digit in digits}
    wrong = [
        say("the digit {digit} is in {count:1 cell|# cells}", digit=digit, count=count)
        for digit, count in counts.items()
        if count != SIZE
    ]
    if wrong:
        field.fail(
            say(
                "layout {letter} needs each digit 10 times to match the tiles: {faults}",
                letter=letter,
                faults=wrong,
            )
        )
    return layout


def _read_row(field: Fields, **place: object) -> str:
    """Digits as text, a list or one number. What a spreadsheet puts between them is skipped."""
    parts = field.value if isinstance(field.value, list) else [field.value]
    if not all(isinstance(p, str) or (type(p) is int and abs(p) < 10**20) for p in parts):
        field.fail(say('row {row} of layout {letter} must be 10 digits in "quotes"', **place))
    row = re.sub(r"[\s,;|]", "", "".join(map(str, parts)))
    if stray := re.search(r"[^0-9]", row):
        field.fail(
            say(
                "row {row} of layout {letter} has {given}, which is not a digit",
                given=quoted(stray[0]),
                **place,
            )
        )
    if len(row) != SIZE:
        field.fail(
            say(
                "row {row} of layout {letter} needs 10 digits, not {count}", count=len(row), **place
            )
        )
    return row
