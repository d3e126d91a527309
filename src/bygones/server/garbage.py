"""Collecting garbage in pauses that players do not notice.

Python counts objects made less objects freed. A busy server frees as many as it makes, so the
young ones would pile up for seconds, and then hold up every table at once.
"""

import asyncio
import gc
import sys

_YOUNG_SECONDS = 0.1
_YOUNG_OBJECTS = 20_000
"""More than a move makes, so that Python's own count seldom starts a collection."""
_GROWTH = 1.25


async def collect_garbage() -> None:
    """The young often. The old only when memory has grown, since that walks every table."""
    gc.freeze()  # imported modules never need walking
    gc.set_threshold(_YOUNG_OBJECTS)
    blocks = sys.getallocatedblocks()
    while True:
        for _ in range(10):
            await asyncio.sleep(_YOUNG_SECONDS)
            gc.collect(1)
        if sys.getallocatedblocks() > _GROWTH * blocks:
            gc.collect()
            blocks = sys.getallocatedblocks()
