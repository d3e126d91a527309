"""Between a token's code and its number. `grid` has the tables for rows."""

from bygones.core.compiling import kernel
from bygones.games.pa_ka.notation import CHOOSE, DRAW, SPIN


@kernel
def draw_code(digit: int) -> int:
    return DRAW + digit


@kernel
def digit_drawn(code: int) -> int:
    return code - DRAW


@kernel
def spinner_code(top: int) -> int:
    return CHOOSE + top


@kernel
def spinner_chosen(code: int) -> int:
    """Its top number."""
    return code - CHOOSE


@kernel
def spin_code(number: int) -> int:
    return SPIN + number


@kernel
def number_spun(code: int) -> int:
    return code - SPIN
