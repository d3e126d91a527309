"""The service in a Web Worker: the page's requests and connections come as messages."""

import asyncio
import json
from collections.abc import Callable, Coroutine
from typing import Any

from bygones.core.sentences import say
from bygones.service import Connection, MemoryJournal, Request, Service
from bygones.service.errors import TooLargeError, UnavailableError, log
from bygones.service.limits import Limits
from bygones.service.routes.routing import refusal
from bygones.site.browser.host import Host
from bygones.site.browser.journal import BrowserJournal
from bygones.site.browser.runner import BrowserRunner

Inbox = asyncio.Queue[str | None]
"""What the page has sent on a connection, and None once it has closed."""


class Shell:
    def __init__(self, post: Callable[..., object], keeps: bool) -> None:
        self._host = host = Host(post)
        journal = BrowserJournal(host) if keeps else MemoryJournal()
        self._service = Service(journal, BrowserRunner(host))
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._inboxes: dict[int, Inbox] = {}

    def hear(self, kind: str, number: int, *values: Any) -> None:
        match kind:
            case "request":
                method, path, body, secret = values
                request = Request(method, path, body.to_bytes(), secret or None)
                self._start(number, self._answer(number, request))
            case "abort":
                if task := self._tasks.get(number):
                    task.cancel()
            case "connect":
                self._inboxes[number] = Inbox()
                self._start(number, self._serve(number, values[0]))
            case "send" | "close":
                if inbox := self._inboxes.get(number):
                    inbox.put_nowait(values[0] if values else None)
            case "outdated":
                self._service.rooms.outdated(values[0])
            case "deleted":
                self._service.rooms.forget(values[0])
            case _:
                self._host.hear(kind, number, *values)

    def _start(self, number: int, work: Coroutine[Any, Any, None]) -> None:
        self._tasks[number] = task = asyncio.ensure_future(work)
        task.add_done_callback(lambda _: self._tasks.pop(number))

    async def _answer(self, number: int, request: Request) -> None:
        service, most = self._service, Limits.body_bytes
        try:
            if len(request.body) > most:
                error = TooLargeError(f"The request is over the limit of {most:,} bytes.")
                answer = refusal(error, service.meter)
            else:
                answer = await service.request(request)
        except Exception:
            log.exception("A request failed.")
            failure = UnavailableError(say("Something went wrong. Please try again."))
            answer = refusal(failure, service.meter)
        headers = json.dumps({"Content-Type": answer.media_type, **answer.headers})
        self._host.post("answer", number, answer.status, headers, answer.body)

    async def _serve(self, number: int, path: str) -> None:
        connection = self._service.connect(path)
        passing_on = asyncio.ensure_future(self._pass_on(number, connection))
        try:
            while (text := await self._inboxes[number].get()) is not None:
                await connection.hear(text)
        finally:
            del self._inboxes[number]
            connection.close()
            await passing_on

    async def _pass_on(self, number: int, connection: Connection) -> None:
        while (message := await connection.next_message()) is not None:
            self._host.post("message", number, message.decode())
        self._host.post("closed", number, connection.close_code)
        self.hear("close", number)
