"""The form for four layouts."""

import re
from collections.abc import Mapping
from typing import Any

from bygones.core.box.forms import Block, Form, Section
from bygones.games.pa_ka.board import LETTERS, SIZE, Layout, Plan, shuffled

__all__ = ["FORM", "shuffled", "sketch"]

FORM = Form(
    (
        Section(
            "Layouts",
            f"Each has {SIZE} rows of {SIZE} digits, and every digit {SIZE} times. "
            "Type them, or paste the 100 cells from a spreadsheet.",
            [Block(("layouts", letter.lower()), f"Layout {letter}", SIZE) for letter in LETTERS],
        ),
    ),
    panels=[f"layout-{seat}" for seat in range(len(LETTERS))],
    shuffle="Shuffle all four layouts",
)


def sketch(draft: Mapping[str, Any]) -> Plan:
    """The digits so far, with a dot in each cell that has none yet."""
    return Plan(tuple(_sketched(draft["layouts"].get(letter.lower())) for letter in LETTERS))


def _sketched(rows: object) -> Layout:
    typed = [*(rows if isinstance(rows, list) else []), *[""] * SIZE][:SIZE]
    return tuple(re.sub("[^0-9]", "", str(row))[:SIZE].ljust(SIZE, "·") for row in typed)
