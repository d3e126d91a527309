"""How long a search may take, and the threads and the timer that hold it to that."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from bygones.core.errors import OptionError, quoted
from bygones.core.options import whole_number

ENDLESS = 2**62
MAX_SECONDS = 3600
_BRIEF_NODES = 50_000
_SIGNAL_SECONDS = 0.1
"""On Windows, Ctrl-C is noticed only between waits."""

T = TypeVar("T")
StopFlag = NDArray[np.int64]

cancel: ContextVar[threading.Event | None] = ContextVar("cancel", default=None)
"""Set by a worker thread: its long searches end with `CancelledError` once the event is set."""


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


def checked_seconds(seconds: object) -> float | None:
    if seconds is None:
        return None
    if (
        not isinstance(seconds, Real)
        or isinstance(seconds, bool)
        or not 0 < float(seconds) <= MAX_SECONDS
    ):
        raise OptionError(
            f"seconds must be above 0 and at most {MAX_SECONDS}, not {quoted(seconds)}"
        )
    return float(seconds)


def checked_nodes(nodes: object) -> int | None:
    return None if nodes is None else whole_number("nodes", nodes, range(1, ENDLESS + 1))


def checked_seed(seed: Any) -> int | None:
    try:
        return None if seed is None else int(seed)
    except (TypeError, ValueError, OverflowError):
        raise OptionError(f"seed must be a whole number, not {quoted(seed)}") from None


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
    search that thread just waits, and raises `stop` if it is interrupted. So does one that can be
    cancelled.
    """
    cancelled = cancel.get()
    interruptible = cancelled is not None or threading.current_thread() is threading.main_thread()
    if budget.threads == 1 and not (interruptible and budget.nodes > _BRIEF_NODES):
        return [work(0)]
    with ThreadPoolExecutor(budget.threads) as pool:
        try:
            futures = [pool.submit(work, thread) for thread in range(budget.threads)]
            while wait(futures, _SIGNAL_SECONDS).not_done:
                if cancelled is not None and cancelled.is_set():
                    raise CancelledError
        except BaseException:
            stop.fill(1)
            raise
    return [future.result() for future in futures]
