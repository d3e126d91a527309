"""How long a search may take, the deadline that it checks, and its threads."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, wait
from contextvars import ContextVar
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from bygones.core.compiling import kernel
from bygones.core.errors import OptionError, quoted
from bygones.core.jit.cores import thread_pool
from bygones.core.jit.machine import read_clock, read_fresh
from bygones.core.options import whole_number

ENDLESS = 2**62
MAX_SECONDS = 3600
_NONE, _LONG_PAST = 0, 1
_HAS_THREADS = sys.platform != "emscripten"
_BRIEF_NODES = 50_000
_SIGNAL_SECONDS = 0.1
"""On Windows, Ctrl-C is noticed only between waits."""

T = TypeVar("T")
Deadline = NDArray[np.int64]
"""One reading of the clock, which another thread may bring forward. 0 is no deadline."""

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


def deadline_in(seconds: float | None) -> Deadline:
    return np.array([_NONE if seconds is None else read_clock() + int(seconds * 1e9)], np.int64)


@kernel
def has_passed(deadline: Any) -> bool:
    """This costs as much as a node or two, so a search asks only now and then."""
    moment = read_fresh(deadline)
    return moment != _NONE and read_clock() >= moment


def in_threads(work: Callable[[int], T], budget: Budget, deadline: Deadline) -> list[T]:
    """The results of `work(0)`, `work(1)` and so on, one for each of the budget's threads.

    Python handles Ctrl-C only in the main thread, and not inside compiled code. So during a long
    search that thread just waits, and ends the time if it is interrupted. So does one that can be
    cancelled. A browser has no threads, and does the work in turn.
    """
    cancelled = cancel.get()
    interruptible = cancelled is not None or threading.current_thread() is threading.main_thread()
    waits = interruptible and budget.nodes > _BRIEF_NODES
    if not _HAS_THREADS or (budget.threads == 1 and not waits):
        return [work(thread) for thread in range(budget.threads)]
    with thread_pool(budget.threads) as pool:
        try:
            futures = [pool.submit(work, thread) for thread in range(budget.threads)]
            while wait(futures, _SIGNAL_SECONDS).not_done:
                if cancelled is not None and cancelled.is_set():
                    raise CancelledError
        except BaseException:
            deadline.fill(_LONG_PAST)
            raise
    return [future.result() for future in futures]
