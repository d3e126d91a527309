"""Choosing the workers: threads on this machine, or a cluster."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager, contextmanager

from bygones.core.errors import OptionError, quoted, require_extra
from bygones.core.jit.cores import thread_pool, usable_cores
from bygones.core.options import whole_number
from bygones.lab.workers import T, Task, Workers, timed

MAX_JOBS = 1024
_PATIENCE = 2
"""Seconds, after Ctrl-C: a user's bot may never come back."""


class Threads:
    batch_seconds = 0.25

    def __init__(self, pool: Executor, jobs: int, stop: threading.Event) -> None:
        self._pool, self._jobs, self._stop = pool, jobs, stop

    def count(self) -> int:
        return self._jobs

    def submit(self, task: Task[T], first: int, deals: int) -> Callable[[], tuple[T, float]]:
        return self._pool.submit(timed, task, first, deals, self._stop).result


def open_pool(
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
    if not isinstance(scheduler, str):
        raise OptionError(f"scheduler is an address, tcp://HOST:PORT, not {quoted(scheduler)}")
    require_extra("cluster", "distributed")
    from bygones.lab.cluster import connect  # Dask is optional, and slow to import

    return connect(scheduler)


@contextmanager
def _threads(jobs: int) -> Iterator[Workers]:
    stop = threading.Event()
    with thread_pool(jobs, stop.set, _PATIENCE) as pool:
        yield Threads(pool, jobs, stop)
