"""The transposition table: what a search knows of positions that other move orders may reach.

An entry is one word, so threads share a table without locks and never read half of one:

    bits   0-9     10-11   12-17   18-33   34-62
           token   bound   depth   value   the top of the key
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from bygones.bots.evaluation import PLY, SURE
from bygones.core.compiling import kernel
from bygones.core.jit.machine import prefetch
from bygones.core.structs import Ints

LOWER_BOUND: Final = 1
UPPER_BOUND: Final = 2
EXACT: Final = LOWER_BOUND | UPPER_BOUND
NO_TOKEN: Final = -1

_BOUND_AT: Final = 10
_DEPTH_AT: Final = 12
_VALUE_AT: Final = 18
_KEY_AT: Final = 34
_VALUE_OFFSET: Final = 1 << 15
_MAX_ENTRIES: Final = 1 << 22  # 32 MB


def new_table(nodes: int) -> NDArray[np.int64]:
    """A table in proportion to the search, so that making it is a small part of any search."""
    return np.zeros(min(1 << (nodes // 2).bit_length(), _MAX_ENTRIES), np.int64)


@kernel
def prefetch_entry(table: Ints, key: int) -> None:
    prefetch(table, _slot(table, key))


@kernel
def probe(table: Ints, key: int, ply: int) -> tuple[int, int, int, int]:
    """The best token, bound, depth and value. A position that is not there has no bound."""
    entry = table[_slot(table, key)]
    if entry >> _KEY_AT != key >> _KEY_AT:
        return NO_TOKEN, 0, 0, 0
    value = _field(entry, _VALUE_AT, _KEY_AT) - _VALUE_OFFSET
    return (
        _field(entry, 0, _BOUND_AT),
        _field(entry, _BOUND_AT, _DEPTH_AT),
        _field(entry, _DEPTH_AT, _VALUE_AT),
        value - _distance_from_root(value, ply),
    )


@kernel
def store(table: Ints, key: int, token: int, bound: int, depth: int, value: int, ply: int) -> None:
    value += _distance_from_root(value, ply) + _VALUE_OFFSET
    fields = token | bound << _BOUND_AT | depth << _DEPTH_AT | value << _VALUE_AT
    table[_slot(table, key)] = key >> _KEY_AT << _KEY_AT | fields


@kernel
def _slot(table: Ints, key: int) -> int:
    return key & (len(table) - 1)


@kernel
def _field(entry: int, start: int, stop: int) -> int:
    return (entry >> start) & ((1 << (stop - start)) - 1)


@kernel
def _distance_from_root(value: int, ply: int) -> int:
    """The table counts the distance to a proved result from the position, not from the root."""
    return (int(value > SURE) - int(value < -SURE)) * ply * PLY
