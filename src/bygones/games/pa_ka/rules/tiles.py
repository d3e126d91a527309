"""Any heap of tiles, such as a hand or the pool, as one integer with a count for each digit.

Each count has 6 bits, the zeros' lowest, so heaps add and subtract as integers do.
"""

from typing import Final

from bygones.core.compiling import kernel
from bygones.games.pa_ka.notation import DIGITS

_BITS: Final = 6
_COUNT: Final = (1 << _BITS) - 1
ONE_OF_EACH: Final = sum(1 << _BITS * digit for digit in range(DIGITS))
_BORROW: Final = ONE_OF_EACH << _BITS - 1


@kernel
def tile(digit: int) -> int:
    return 1 << _BITS * int(digit)


@kernel
def how_many(heap: int, digit: int) -> int:
    return heap >> _BITS * digit & _COUNT


@kernel
def holds(heap: int, wanted: int) -> bool:
    """Whether `heap` has all of `wanted`. A count that falls short borrows its own top bit."""
    left = (heap | _BORROW) - wanted
    return left & _BORROW == _BORROW


@kernel
def highest(heap: int) -> int:
    digit = DIGITS - 1
    while digit and not how_many(heap, digit):
        digit -= 1
    return digit


@kernel
def nth_tile(heap: int, number: int) -> int:
    """The digit of the tile with `number` lower ones before it."""
    digit = 0
    for lower in range(DIGITS - 1):
        number -= how_many(heap, lower)
        digit += number >= 0
    return digit


@kernel
def total(heap: int) -> int:
    """The sum of the tiles' digits."""
    points = 0
    for digit in range(DIGITS):
        points += digit * how_many(heap, digit)
    return points


def listed(heap: int) -> list[int]:
    return [digit for digit in range(DIGITS) for _ in range(how_many(heap, digit))]
