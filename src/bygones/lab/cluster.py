"""Workers on other processes or machines, through Dask distributed.

A batch is a pure function of its deals and its result is fetched once. So when a worker dies and
the scheduler has another play its batches, nothing is lost or counted twice.
"""

import logging
import pickle
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

import distributed

import bygones
from bygones.core.errors import BygonesError, quoted
from bygones.lab.workers import T, Task, Workers, timed

log = logging.getLogger("bygones.compiling")

_dask: Any = distributed
_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5


class ClusterError(BygonesError):
    """The scheduler cannot be reached, or its workers cannot play."""


class Cluster:
    batch_seconds = 1.0

    def __init__(self, client: Any) -> None:
        self._client = client
        self._threads, self._counted = 0, -float("inf")

    def count(self) -> int:
        """Workers may join and leave at any time."""
        if time.monotonic() > self._counted + _RECOUNT_SECONDS:
            with _reported():
                self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
            if not self._threads:
                log.info("Waiting for a worker to join the scheduler.")
        return max(self._threads, 1)

    def submit(self, task: Task[T], first: int, deals: int) -> Callable[[], tuple[T, float]]:
        # As bytes, so that the scheduler needs no game or bot, and a worker's complaint is ours.
        payload = bygones.__version__, _dask.protocol.pickle.dumps(task)
        with _reported():
            future = self._client.submit(play_batch, *payload, first, deals, pure=False)

        def wait() -> Any:
            with _reported():
                return future.result()

        return wait


def play_batch(version: str, task: bytes, first: int, deals: int) -> Any:
    if version != bygones.__version__:
        raise ClusterError(f"a worker has Bygones {bygones.__version__}, but this is {version}")
    try:
        return timed(pickle.loads(task), first, deals, threading.Event())
    except (BygonesError, ImportError) as error:
        raise ClusterError(f"on a worker, {error}") from None


@contextmanager
def connect(address: str) -> Iterator[Workers]:
    try:
        if not address.strip():  # Dask would start a cluster of its own
            raise ValueError
        client = _dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError):
        raise ClusterError(
            f"no Dask scheduler answers at {quoted(address)}; write it as tcp://HOST:PORT"
        ) from None
    with client:
        yield Cluster(client)


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except _dask.KilledWorker:
        raise ClusterError("several workers in turn died on the same games") from None
    except (OSError, CancelledError, _dask.client.ClosedClientError):
        raise ClusterError("the connection to the Dask scheduler was lost") from None
