"""The form for four layouts."""

from bygones.core.forms import Block, Form, Section
from bygones.games.pa_ka.board import LETTERS, SIZE, shuffled

__all__ = ["FORM", "shuffled"]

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
