"""How long a search may take, and the threads and the timer that hold it to that."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

ENDLESS = 2**62
_BRIEF_NODES = 50_000
_SIGNAL_SECONDS = 0.1
"""On Windows, Ctrl-C is noticed only between waits."""

T = TypeVar("T")
StopFlag = NDArray[np.int64]


@dataclass(frozen=True)
class Budget:
    """A search stops at whichever limit comes first. Without `seconds` it repeats exactly."""

    nodes: int = ENDLESS
    seconds: float | None = None
    depth: int = 0
    threads: int = 1

    @property
    def may_take_long(self) -> bool:
        return self.seconds is not None or self.nodes > _BRIEF_NODES


@contextmanager
def stop_flag(seconds: float | None) -> Iterator[StopFlag]:
    """A flag that turns to 1 when the time is up, for a kernel to poll with `read_fresh`."""
    flag = np.zeros(1, np.int64)
    if seconds is None:
        yield flag
        return
    timer = threading.Timer(seconds, flag.fill, [1])
    timer.daemon = True
    timer.start()
    try:
        yield flag
    finally:
        timer.cancel()


def in_threads(work: Callable[[int], T], budget: Budget, stop: StopFlag) -> list[T]:
    """The results of `work(0)`, `work(1)` and so on, one for each of the budget's threads.

    Python handles Ctrl-C only in the main thread, and not inside compiled code. So during a long
    search that thread just waits, and raises `stop` if it is interrupted.
    """
    hears_signals = threading.current_thread() is threading.main_thread()
    if budget.threads == 1 and not (hears_signals and budget.nodes > _BRIEF_NODES):
        return [work(0)]
    with ThreadPoolExecutor(budget.threads) as pool:
        try:
            futures = [pool.submit(work, thread) for thread in range(budget.threads)]
            while wait(futures, _SIGNAL_SECONDS).not_done:
                pass
        except BaseException:
            stop.fill(1)
            raise
    return [future.result() for future in futures]
