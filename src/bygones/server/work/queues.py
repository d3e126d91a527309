"""A queue for each address, so that nobody waits behind another client's many requests."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Queues:
    def __init__(self) -> None:
        self.lengths: Counter[str] = Counter()
        """By address, counting the one at the front."""
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def front(self, address: str) -> AsyncIterator[None]:
        self.lengths[address] += 1
        try:
            async with self._locks[address]:
                yield
        finally:
            self.lengths[address] -= 1
            if not self.lengths[address]:
                del self.lengths[address], self._locks[address]
