"""The server's threads and workers, shared so that no address holds up the rest."""

import asyncio
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from bygones.bots.levels import DEFAULT_SECONDS
from bygones.core.jit.dispatch import watch_compiling
from bygones.core.play.game import Game
from bygones.core.sentences import say
from bygones.server.allowance import Allowances
from bygones.server.metrics import Metrics
from bygones.server.work.own_bots import Guest
from bygones.server.work.pool import Pool
from bygones.server.work.queues import Queues
from bygones.service.errors import TooFastError
from bygones.service.limits import Limits
from bygones.service.runner import Progress, Runner

T = TypeVar("T")

_SECONDS_A_REQUEST = 0.025
"""With the usual 600 requests a minute, one address can have a quarter of the server's core."""
_LEAST_SECONDS = 0.005


class SharedRunner(Runner):
    def __init__(
        self,
        cores: int,
        limits: Limits,
        metrics: Metrics,
        own_bots: Mapping[str, str] | None = None,
    ) -> None:
        """`own_bots` has each `module:name` by its name."""
        seconds = limits.own_bot_seconds
        self._guests = {name: Guest(spelt, seconds) for name, spelt in (own_bots or {}).items()}
        self.own_bots = tuple(self._guests)
        self.bots = Pool(cores)
        self._long_jobs = Pool(max(cores // 2, 2), limits.waiting_errands)
        """Apart from the bots, so that a long review holds up no game."""
        self._limits, self._metrics = limits, metrics
        self._allowances = Allowances(limits.requests_per_minute)
        self._thread_queues, self._job_queues = Queues(), Queues()
        self._compiling: dict[object, str] = {}

    @property
    def compiling(self) -> set[str]:
        return {*self._compiling.values(), *self.bots.compiling, *self._long_jobs.compiling}

    async def run(self, client: str, call: Callable[[], T]) -> T:
        """Threads share a core with the tables, so an address has one at a time and pays for it."""
        seconds = 0.0

        def timed() -> T:
            nonlocal seconds
            began = time.thread_time()
            try:
                with watch_compiling(lambda title: self._compiling.update({call: title})):
                    return call()
            finally:
                if not self._compiling:  # that is done once, and for everyone
                    seconds = time.thread_time() - began
                self._compiling.pop(call, None)

        ahead = self._thread_queues.lengths[client]
        async with self._thread_queues.front(client):
            if ahead:  # they may have run up a debt
                self.spend(client, 0)
            thread = asyncio.ensure_future(asyncio.to_thread(timed))
            try:
                return await asyncio.shield(thread)
            finally:
                await asyncio.wait([thread])  # it cannot be stopped, so it keeps its place
                self.owe(client, int(seconds / _SECONDS_A_REQUEST))

    async def run_long(
        self,
        client: str,
        function: Callable[..., T],
        *arguments: object,
        progress: Progress | None = None,
    ) -> T:
        """An address has one job in the pool at a time, and only a few more in line behind it."""
        most = self._limits.jobs_per_address
        if self._job_queues.lengths[client] >= most:
            raise TooFastError(
                say(
                    "You are already waiting for {most} long jobs. Let one finish first.", most=most
                )
            )
        async with self._job_queues.front(client):
            return await self._long_jobs.run(function, *arguments, progress=progress)

    async def think(self, job: Callable[..., T], game: Game) -> T:
        """The longer the queue, the less time each job gets."""
        async with self.bots.next_free() as worker:
            share = min(1, self.bots.size / self.bots.jobs)
            seconds = max(DEFAULT_SECONDS * share, _LEAST_SECONDS)
            self._metrics.thinking_seconds.observe(seconds)
            return await worker.run(partial(job, seconds=seconds), game)

    async def choose(self, game: Game, level: str, most: float) -> str:
        guest = self._guests.get(level)
        return await (guest.choose(game) if guest else super().choose(game, level, most))

    def spend(self, client: str, requests: int = 1) -> None:
        self._allowances.spend(client, requests)

    def owe(self, client: str, requests: int) -> None:
        self._allowances.owe(client, requests)

    async def close(self) -> None:
        for pool in self.bots, self._long_jobs, *(one.pool for one in self._guests.values()):
            await pool.close()
