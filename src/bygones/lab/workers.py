"""Sharing numbered deals among workers, in batches whose results come back in order."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeVar

from bygones.bots.budget import cancel

T = TypeVar("T")

Task = Callable[[int, int, threading.Event], T]
"""Plays so many deals from a first one on. It may give up once the event is set."""

_QUEUED = 4
"""Batches under way for each worker, so that one slow batch leaves nobody idle."""


class Workers(Protocol):
    batch_seconds: float
    """Long enough to hide the cost of handing a batch out, and short enough to stop soon."""

    def count(self) -> int: ...

    def submit(self, task: Task[T], first: int, deals: int) -> Callable[[], tuple[T, float]]:
        """Start `timed(task, …)`, and return the function that waits for its result."""


def timed(task: Task[T], first: int, deals: int, stop: threading.Event) -> tuple[T, float]:
    began, before = time.perf_counter(), cancel.set(stop)  # so that a long search stops too
    try:
        return task(first, deals, stop), time.perf_counter() - began
    finally:
        cancel.reset(before)


def in_batches(workers: Workers, task: Task[T], span: range, most: int) -> Iterator[tuple[int, T]]:
    """Play a span of deals; yield each batch's end and result in order.

    Their sizes follow the clock, up to `most` deals, so the results must add up the same however
    the deals are cut.
    """
    waiting: deque[tuple[int, int, Callable[[], Any]]] = deque()
    first, size, recent_deals, recent_seconds = span.start, 1, 0.0, 1e-9
    while waiting or first < span.stop:
        count = workers.count()
        while first < span.stop and len(waiting) < _QUEUED * count:
            even = max((span.stop - first) // (2 * count), size // 8, 1)  # all finish together
            deals = min(size, even, span.stop - first)
            waiting.append((first + deals, deals, workers.submit(task, first, deals)))
            first += deals
        reached, deals, wait = waiting.popleft()
        result, seconds = wait()
        recent_deals, recent_seconds = recent_deals / 2 + deals, recent_seconds / 2 + seconds
        fitting = int(workers.batch_seconds * recent_deals / recent_seconds)
        size = max(1, min(fitting, 4 * size, most))
        yield reached, result
