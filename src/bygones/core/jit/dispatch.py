"""News that a game is being compiled."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

log = logging.getLogger("bygones.compiling")

_watcher: ContextVar[Callable[[str], object] | None] = ContextVar("watcher", default=None)


@contextmanager
def watch_compiling(tell: Callable[[str], object]) -> Iterator[None]:
    """Meanwhile, `tell` gets the title of each game that this thread starts to compile."""
    before = _watcher.set(tell)
    try:
        yield
    finally:
        _watcher.reset(before)


def announce(title: str, job: str) -> None:
    log.info("Compiling %s (%s).", title, job)
    if tell := _watcher.get():
        tell(title)
