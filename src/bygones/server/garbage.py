"""Collecting garbage in pauses that players do not notice.

Python counts objects made less objects freed. A busy server frees as many as it makes, so the
young ones would pile up for seconds, and then hold up every table at once.
"""

import asyncio
import gc
import sys
from collections.abc import Sized

_YOUNG_SECONDS = 0.1
_YOUNG_OBJECTS = 20_000
"""More than a move makes, so that Python's own count seldom starts a collection."""
_BLOCKS_A_CONNECTION = 700
"""About what a socket and its half of a table hold."""
_SPARE_BLOCKS = 1_000_000
"""About 100 MB, which garbage may take before all is walked."""


async def collect_garbage(connections: Sized) -> None:
    """The young often. The old walk every table, so only for growth that players do not explain."""

    def unexplained() -> int:
        return sys.getallocatedblocks() - _BLOCKS_A_CONNECTION * len(connections)

    gc.freeze()  # imported modules never need walking
    gc.set_threshold(_YOUNG_OBJECTS)
    blocks = unexplained()
    while True:
        for _ in range(10):
            await asyncio.sleep(_YOUNG_SECONDS)
            gc.collect(1)
        if unexplained() > blocks + _SPARE_BLOCKS:
            gc.collect()
            blocks = unexplained()
