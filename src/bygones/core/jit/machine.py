"""Single machine instructions that kernels need, as plain Python.

Compiled code runs their twins in `numba_backend/instructions.py`, which give the same results.
"""

import time
from typing import Any

_WORD = 2**64 - 1


def count_bits(mask: int) -> int:
    return (int(mask) & _WORD).bit_count()


def lowest_bit(mask: int) -> int:
    """The index of the lowest set bit; `mask` must not be 0."""
    return (int(mask) & -int(mask)).bit_length() - 1


def nth_bit(mask: int, n: int) -> int:
    """The index of the set bit that has `n` set bits below it, found by halving."""
    index = 0
    for width in (32, 16, 8, 4, 2, 1):
        index += width * (count_bits(mask & (1 << index + width) - 1) <= n)
    return index


def scramble(word: int) -> int:
    """SplitMix64's mix of any 64 bits, cut to a non-negative 63."""
    word = (int(word) * 0x9E3779B97F4A7C15) & _WORD
    word = ((word ^ word >> 30) * 0xBF58476D1CE4E5B9) & _WORD
    word = ((word ^ word >> 27) * 0x94D049BB133111EB) & _WORD
    return (word ^ word >> 31) >> 1


def copy_struct(source: Any, target: Any) -> None:
    """If one struct extends the other, the fields of the shorter are copied."""
    for name in min(source.dtype.names, target.dtype.names, key=len)[:-1]:
        target[name] = source[name]


def clear_struct(target: Any) -> None:
    for name in target.dtype.names:
        target[name] = 0


def read_fresh(words: Any) -> int:
    """`words[0]` of an int64 array, read anew each time because another thread may change it."""
    return int(words[0])


def read_clock() -> int:
    """In nanoseconds, from no particular moment."""
    return time.monotonic_ns()


def prefetch(words: Any, index: int) -> None:
    """Start to bring `words[index]` from memory, so that other work can fill the wait."""


def weigh(amounts: tuple[int, ...], weights: Any, row: int) -> int:
    """A sum of products with a row of `weights`. A loop would reach each amount by a jump."""
    return sum(int(a) * int(w) for a, w in zip(amounts, weights[row], strict=True))
