"""Randomness for kernels. It is always passed in, so a seed repeats exactly on any machine.

*Luck* is 63 random bits. `scramble(seed + n)` is the nth luck of the stream that `seed` names.
"""

from bygones.core.compiling import kernel
from bygones.core.jit.machine import scramble


@kernel
def stream(seed: int, number: int) -> int:
    """The seed of an independent stream, such as that of the `number`th game of a run."""
    return scramble(scramble(seed) ^ number) >> 1  # halved, so that adding to it cannot overflow


@kernel
def below(luck: int, count: int) -> int:
    """A number from 0 to `count` - 1, each as likely to within 2**-32; `count` is below 2**31."""
    return ((luck >> 31) * count) >> 32


@kernel
def fraction(luck: int) -> float:
    """A number from 0 up to, but never, 1."""
    return (luck >> 10) / (1 << 53)
