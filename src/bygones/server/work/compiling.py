"""Noticing that a game is being compiled, so that the page can say so."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from bygones.core.compiling import log

T = TypeVar("T")


@contextmanager
def watch_compiling(tell: Callable[[str], object]) -> Iterator[None]:
    """Meanwhile, `tell` gets the title of each game that this thread starts to compile."""
    thread = threading.get_ident()

    class Watch(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.thread == thread and isinstance(record.args, tuple):
                tell(str(record.args[0]))

    watch = Watch()
    log.setLevel(logging.INFO)
    log.addHandler(watch)
    try:
        yield
    finally:
        log.removeHandler(watch)


class Threads:
    """For the server's own calls that may have to compile a game's rules."""

    def __init__(self) -> None:
        self._titles: dict[object, str] = {}

    @property
    def compiling(self) -> set[str]:
        return set(self._titles.values())

    async def run(self, call: Callable[[], T]) -> T:
        def watched() -> T:
            try:
                with watch_compiling(lambda title: self._titles.update({call: title})):
                    return call()
            finally:
                self._titles.pop(call, None)

        return await asyncio.to_thread(watched)
