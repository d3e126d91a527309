"""Noticing that a game is being compiled, so that the page can say so."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from bygones.core.jit.dispatch import watch_compiling
from bygones.server.work.queues import Queues

T = TypeVar("T")


class Threads:
    """For the server's own calls that may have to compile a game's rules."""

    def __init__(self) -> None:
        self.queues = Queues()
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
