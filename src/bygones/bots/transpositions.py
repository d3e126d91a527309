"""A table of what a search found out about positions, which other move orders may reach again.

An entry is one word, so threads share a table without locks and never read half of one. From the
low bits up it holds a token (10 bits), a bound (2), a depth (6), a value (16) and the key's top.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from bygones.bots.judgement import PLY, SURE
from bygones.core.compiling import kernel
from bygones.core.jit.machine import prefetch
from bygones.core.structs import Ints

AT_LEAST: Final = 1
AT_MOST: Final = 2
EXACT: Final = AT_LEAST | AT_MOST

_CHECK_AT: Final = 34
_MOST_ENTRIES: Final = 1 << 22  # 32 MB


def new_table(nodes: int) -> NDArray[np.int64]:
    """A table in proportion to the search, so that making it is a small part of any search."""
    return np.zeros(min(1 << (nodes // 8).bit_length(), _MOST_ENTRIES), np.int64)


@kernel
def expect(table: Ints, key: int) -> None:
    """Say that `recall` may follow soon."""
    prefetch(table, key & len(table) - 1)


@kernel
def recall(table: Ints, key: int) -> int:
    """The entry for `key`, or 0, which has no bound."""
    entry = table[key & len(table) - 1]
    return entry if entry >> _CHECK_AT == key >> _CHECK_AT else 0


@kernel
def note(table: Ints, key: int, token: int, bound: int, depth: int, value: int, ply: int) -> None:
    value += _delay(value, ply)
    fields = token | bound << 10 | depth << 12 | value + (1 << 15) << 18
    table[key & len(table) - 1] = key >> _CHECK_AT << _CHECK_AT | fields


@kernel
def read(entry: int, ply: int) -> tuple[int, int, int, int]:
    """An entry's token, which is -1 for no entry, then its bound, depth and value."""
    value = (entry >> 18 & 0xFFFF) - (1 << 15)
    return (
        (entry & 1023) - (entry == 0),
        entry >> 10 & 3,
        entry >> 12 & 63,
        value - _delay(value, ply),
    )


@kernel
def _delay(value: int, ply: int) -> int:
    """The table counts the distance to a proven result from the position, not from the root."""
    return ((value > SURE) - (value < -SURE)) * ply * PLY
