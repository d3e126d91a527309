"""How much of the machine there is to use."""

import os
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager


def usable_cores() -> int:
    """A container or `taskset` may allow fewer than the machine has."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@contextmanager
def thread_pool(
    threads: int, stop: Callable[[], object] = lambda: None
) -> Iterator[futures.Executor]:
    """Leaving it, by Ctrl-C too, drops the work that waits, and calls `stop` to end the rest."""
    pool = futures.ThreadPoolExecutor(threads, "bygones-pool")
    try:
        yield pool
    finally:
        stop()
        pool.shutdown(cancel_futures=True)
