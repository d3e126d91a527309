"""How much of the machine there is to use."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager

_PREFIX = "bygones-pool"


def usable_cores() -> int:
    """A container or `taskset` may allow fewer than the machine has."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@contextmanager
def thread_pool(
    threads: int, stop: Callable[[], object] = lambda: None, patience: float | None = None
) -> Iterator[futures.Executor]:
    """Leaving it, by Ctrl-C too, drops the work that waits, and calls `stop` to end the rest.

    After Ctrl-C it waits only `patience` seconds for work that does not heed `stop`.
    """
    pool, seconds = futures.ThreadPoolExecutor(threads, _PREFIX), None
    try:
        yield pool
    except KeyboardInterrupt:
        seconds = patience
        raise
    finally:
        stop()
        closing = threading.Thread(target=lambda: pool.shutdown(cancel_futures=True), daemon=True)
        closing.start()
        closing.join(seconds)


def has_busy_threads() -> bool:
    """Python does not exit until they end."""
    return any(thread.name.startswith(_PREFIX) for thread in threading.enumerate())
