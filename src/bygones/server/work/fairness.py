"""Sharing workers and threads, so that no client holds up the rest or leaves work behind."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from starlette.requests import Request

from bygones.server.allowance import Allowances
from bygones.server.errors import TooFastError, UnavailableError
from bygones.server.work.compiling import Threads
from bygones.server.work.pool import Pool, Progress
from bygones.server.work.queues import Queues

T = TypeVar("T")

_SECONDS_A_REQUEST = 0.025
"""With the usual 600 requests a minute, one address can have a quarter of the server's core."""
_WITHDRAWN = "The request was withdrawn."


class FairPool(Pool):
    """Each address has one job in the pool at a time, and only a few more in line behind it."""

    def __init__(self, size: int, most_waiting: int, most_each: int) -> None:
        super().__init__(size, most_waiting)
        self._most_each = most_each
        self._queues = Queues()

    async def run_for(
        self,
        address: str,
        function: Callable[..., T],
        *arguments: object,
        progress: Progress | None = None,
    ) -> T:
        if self._queues.lengths[address] >= self._most_each:
            raise TooFastError(
                f"You are already waiting for {self._most_each} long jobs. Let one finish first."
            )
        async with self._queues.front(address):
            return await self.run(function, *arguments, progress=progress)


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
                raise UnavailableError(_WITHDRAWN)
            return job.result()
        finally:
            job.cancel()
            gone.cancel()

    async def _disconnection(self) -> None:
        while (await self._request.receive())["type"] != "http.disconnect":
            pass


class ClientThreads:
    """The server's threads as one HTTP request uses them, once its body has been read.

    They share a core with the tables. So an address has one at a time, and pays for its CPU time.
    """

    def __init__(
        self, threads: Threads, allowances: Allowances, request: Request, address: str
    ) -> None:
        self._threads, self._allowances = threads, allowances
        self._request, self._address = request, address

    async def run(self, call: Callable[[], T]) -> T:
        seconds = 0.0

        def timed() -> T:
            nonlocal seconds
            began = time.thread_time()
            try:
                return call()
            finally:
                if not self._threads.compiling:  # that is done once, and for everyone
                    seconds = time.thread_time() - began

        ahead = self._threads.queues.lengths[self._address]
        async with self._threads.queues.front(self._address):
            if ahead:  # they may have run up a debt
                self._allowances.spend(self._address, 0)
            if await self._request.is_disconnected():
                raise UnavailableError(_WITHDRAWN)
            try:
                return await self._threads.run(timed)
            finally:
                self._allowances.owe(self._address, int(seconds / _SECONDS_A_REQUEST))
