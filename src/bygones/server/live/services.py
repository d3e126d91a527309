"""One server process: all that its requests share."""

import asyncio
from collections import Counter

from bygones.core.jit.cores import usable_cores
from bygones.server.allowance import Allowances
from bygones.server.live.advice import Advice
from bygones.server.live.bots import Bots
from bygones.server.live.retention import keep_deleting
from bygones.server.live.rooms import Rooms
from bygones.server.metrics import Metrics
from bygones.server.settings import Settings
from bygones.server.storage.store import Store
from bygones.server.work.compiling import Threads
from bygones.server.work.fairness import FairPool
from bygones.server.work.pool import Pool

_MOST_WORKERS = 8


class Services:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self.store, self.metrics = settings, store, Metrics()
        limits, cores = settings.limits, min(usable_cores(), _MOST_WORKERS)
        self.threads = Threads()
        self.bots = Bots(Pool(cores), self.metrics)
        self.long_jobs = FairPool(
            max(cores // 2, 2), limits.waiting_errands, limits.jobs_per_address
        )
        """Apart from the bots, so that a long review holds up no game."""
        self.advice = Advice(self.bots, self.long_jobs)
        self.allowances = Allowances(limits.requests_per_minute)
        self.rooms = Rooms(store, self.threads, self.bots, self.metrics, limits, self.allowances)
        self.sockets: Counter[str] = Counter()
        """How many are open, by address."""
        self.metrics.sockets.set_function(self.sockets.total)
        self.metrics.bot_jobs.set_function(lambda: self.bots.workers.jobs)
        self._retention = asyncio.create_task(keep_deleting(store, self.rooms, settings.keep_days))

    @property
    def compiling(self) -> list[str]:
        return sorted(
            self.threads.compiling | self.bots.workers.compiling | self.long_jobs.compiling
        )

    async def close(self) -> None:
        self._retention.cancel()
        await self.rooms.close()
        await self.bots.workers.close()
        await self.long_jobs.close()
