"""Single machine instructions that kernels need, as plain Python.

Compiled code runs their twins in `numba_backend/instructions.py`, which give the same results.
"""

import time
from typing import Any

import numpy as np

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


def add_rows(rows: Any, target: int, start: int, first: int, amounts: tuple[int, ...]) -> None:
    """Row `target` becomes row `start`, plus each amount times a row from `first` on.

    The rows are a struct's int16 matrix. Each is one vector, and its sums wrap.
    """
    rows[target] = rows[start] + np.array(amounts, np.int16) @ rows[first : first + len(amounts)]


def rectified_dot(rows: Any, one: int, other: int) -> int:
    """The dot product in 32 bits of two such rows, with 0 for what is negative in the first."""
    return int(np.maximum(rows[one], 0).astype(np.int32) @ rows[other])
