"""The page, as a Web Worker sees it. A message is a kind, a number, and any values.

`static/engine.js` has the other end.
"""

import asyncio
import itertools
from collections.abc import Callable
from typing import Any

from bygones.service.runner import Progress


class HostError(Exception):
    """The page could not do what was asked."""


class Host:
    def __init__(self, post: Callable[..., object]) -> None:
        self.post = post
        self._numbers = itertools.count()
        self._asked: dict[int, tuple[asyncio.Future[Any], Progress | None]] = {}

    async def ask(self, question: str, *values: object, progress: Progress | None = None) -> Any:
        number, reply = next(self._numbers), asyncio.get_running_loop().create_future()
        self._asked[number] = reply, progress
        self.post("ask", number, question, *values)
        try:
            return await reply
        except asyncio.CancelledError:
            self.post("drop", number)
            raise
        finally:
            del self._asked[number]

    def hear(self, kind: str, number: int, *values: Any) -> None:
        reply, progress = self._asked.get(number, (None, None))
        if not reply or reply.done():
            return
        if kind == "reply":
            reply.set_result(values[0])
        elif kind == "failure":
            reply.set_exception(HostError(values[0]))
        elif progress:
            progress(*values)
