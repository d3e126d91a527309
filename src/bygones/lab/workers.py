"""Sharing numbered deals among workers, in batches whose results come back in order."""

import threading
import time
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol, TypeVar

from bygones.core.cores import usable_cores
from bygones.core.errors import OptionError, require_extra
from bygones.core.options import whole_number

T = TypeVar("T")

Task = Callable[[int, int, threading.Event], T]
"""Plays so many deals from a first one on. It may give up once the event is set."""

MAX_JOBS = 1024
_QUEUED = 4
"""Batches under way for each worker, so that one slow batch leaves nobody idle."""


class Workers(Protocol):
    batch_seconds: float
    """Long enough to hide the cost of handing a batch out, and short enough to stop soon."""

    def count(self) -> int: ...

    def submit(self, task: Task[T], first: int, deals: int) -> Callable[[], tuple[T, float]]:
        """Start `timed(task, …)`, and return the function that waits for its result."""


class Threads:
    batch_seconds = 0.25

    def __init__(self, pool: ThreadPoolExecutor, jobs: int, stop: threading.Event) -> None:
        self._pool, self._jobs, self._stop = pool, jobs, stop

    def count(self) -> int:
        return self._jobs

    def submit(self, task: Task[T], first: int, deals: int) -> Callable[[], tuple[T, float]]:
        return self._pool.submit(timed, task, first, deals, self._stop).result


def hire(
    jobs: int | None, scheduler: str | None, *, alone: bool = False
) -> AbstractContextManager[Workers]:
    """So many threads (by default one for each core), or the workers of a Dask scheduler.

    `alone` keeps to one thread, so that a bot that plays every game meets them in order.
    """
    if scheduler is None:
        jobs = min(usable_cores(), MAX_JOBS) if jobs is None else jobs
        jobs = whole_number("jobs", jobs, range(1, MAX_JOBS + 1))
        return _threads(1 if alone else jobs)
    if jobs is not None:
        raise OptionError("give jobs or a scheduler, not both: a cluster uses all of its workers")
    require_extra("cluster", "distributed")
    from bygones.lab.cluster import connect  # Dask is optional, and slow to import

    return connect(scheduler)


@contextmanager
def _threads(jobs: int) -> Iterator[Workers]:
    pool, stop = ThreadPoolExecutor(jobs, "bygones-lab"), threading.Event()
    try:
        yield Threads(pool, jobs, stop)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def timed(task: Task[T], first: int, deals: int, stop: threading.Event) -> tuple[T, float]:
    began = time.perf_counter()
    return task(first, deals, stop), time.perf_counter() - began


def in_batches(
    workers: Workers, task: Task[T], first: int, stages: Sequence[int], most: int
) -> Iterator[tuple[int, T]]:
    """Play the deals from `first` up to the last stage; yield each batch's end and result in order.

    A batch ends at every stage. Otherwise their sizes follow the clock, up to `most` deals, so the
    results must add up the same however the deals are cut.
    """
    waiting: deque[tuple[int, int, Callable[[], Any]]] = deque()
    size, recent_deals, recent_seconds = 1, 0.0, 1e-9
    while waiting or first < stages[-1]:
        count = workers.count()
        while first < stages[-1] and len(waiting) < _QUEUED * count:
            even = max((stages[-1] - first) // (2 * count), size // 8, 1)  # all finish together
            deals = min(size, even, stages[bisect_right(stages, first)] - first)
            waiting.append((first + deals, deals, workers.submit(task, first, deals)))
            first += deals
        reached, deals, wait = waiting.popleft()
        result, seconds = wait()
        recent_deals, recent_seconds = recent_deals / 2 + deals, recent_seconds / 2 + seconds
        fitting = int(workers.batch_seconds * recent_deals / recent_seconds)
        size = max(1, min(fitting, 4 * size, most))
        yield reached, result
