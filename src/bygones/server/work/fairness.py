"""Sharing a pool among clients, so that none holds up the rest or leaves work behind."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from typing import TypeVar

from starlette.requests import Request

from bygones.server.errors import TooFastError, UnavailableError
from bygones.server.work.pool import Pool, Progress

T = TypeVar("T")


class FairPool(Pool):
    """Each address has one job in the pool at a time, and only a few more in line behind it."""

    def __init__(self, size: int, most_waiting: int, most_each: int) -> None:
        super().__init__(size, most_waiting)
        self._most_each = most_each
        self._asked: Counter[str] = Counter()
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def run_for(
        self,
        address: str,
        function: Callable[..., T],
        *arguments: object,
        progress: Progress | None = None,
    ) -> T:
        if self._asked[address] >= self._most_each:
            raise TooFastError(
                f"You are already waiting for {self._most_each} long jobs. Let one finish first."
            )
        self._asked[address] += 1
        try:
            async with self._turns[address]:
                return await self.run(function, *arguments, progress=progress)
        finally:
            self._asked[address] -= 1
            if not self._asked[address]:
                del self._asked[address], self._turns[address]


class ClientPool:
    """The pool as one HTTP request uses it, once its body has been read."""

    def __init__(self, pool: FairPool, request: Request, address: str) -> None:
        self._pool, self._request, self._address = pool, request, address

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        """Call a module's function in a worker, and stop it if the client goes."""
        return await self._while_connected(self._pool.run_for(self._address, function, *arguments))

    async def _while_connected(self, work: Awaitable[T]) -> T:
        job, gone = asyncio.ensure_future(work), asyncio.create_task(self._disconnection())
        try:
            await asyncio.wait([job, gone], return_when=asyncio.FIRST_COMPLETED)
            if not job.done():
                raise UnavailableError("The request was withdrawn.")
            return job.result()
        finally:
            job.cancel()
            gone.cancel()

    async def _disconnection(self) -> None:
        while (await self._request.receive())["type"] != "http.disconnect":
            pass
