"""Small sets, such as of seats or points, as the bits of a word. These inline to nothing."""

from bygones.core.compiling import kernel
from bygones.core.jit.luck import below
from bygones.core.jit.machine import count_bits, nth_bit


@kernel
def has_bit(mask: int, index: int) -> bool:
    return mask >> index & 1 != 0


@kernel
def without_lowest(mask: int) -> int:
    """With `lowest_bit`, this walks through a set."""
    return mask & mask - 1


@kernel
def first_bits(count: int) -> int:
    """The bits from 0 to `count` - 1."""
    return (1 << count) - 1


@kernel
def bits_above(mask: int, index: int) -> int:
    return mask & -2 << index


@kernel
def random_bit(mask: int, luck: int) -> int:
    """The index of one of the set bits, each as likely as another."""
    return nth_bit(mask, below(luck, count_bits(mask)))
