"""Requests, answers, and the way from one to the other."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar
from urllib.parse import parse_qsl

from bygones.core.errors import BygonesError
from bygones.core.languages import call_speaking, spoken
from bygones.core.sentences import Voice
from bygones.service.changes import holder_of
from bygones.service.encoding import decode, encode
from bygones.service.errors import MissingError, describe
from bygones.service.limits import BYTES_A_REQUEST, Meter
from bygones.service.live.rooms import Rooms
from bygones.service.protocol.responses import Failure
from bygones.service.runner import Runner

T = TypeVar("T")

_MOST_BYTES_AT_ONCE = 8_000
"""The largest board takes a second to draw, which would hold up the tables of this process."""
_REPLY_BYTES_A_REQUEST = 100_000


class Request(NamedTuple):
    method: str
    path: str
    """As in `docs/api.md`, with any query: `records?index=1`."""
    body: bytes = b""
    secret: str | None = None
    client: str = ""


class Answer(NamedTuple):
    body: bytes
    media_type: str = "application/json"
    status: int = 200
    headers: Mapping[str, str] = {}


class Status(NamedTuple):
    """What the front end says of itself."""

    online: bool = False
    """Whether other devices can come to its tables."""
    address: str | None = None
    """The URL at which they do."""


def as_json(value: object, voice: Voice | None = None, status: int = 200) -> Answer:
    return Answer(encode(value, voice), status=status)


def as_svg(drawing: str) -> Answer:
    return Answer(drawing.encode(), "image/svg+xml")


def as_text(text: str, headers: Mapping[str, str] = {}) -> Answer:
    return Answer(text.encode(), "text/plain; charset=utf-8", headers=headers)


def refusal(error: BygonesError, meter: Meter) -> Answer:
    status, problem = describe(error)
    meter.count_refusal(problem.code)
    return as_json(Failure(problem), status=status)


@dataclass
class Call:
    """A request, with all that its route may use."""

    request: Request
    rooms: Rooms
    runner: Runner
    status: Status

    def body(self, kind: type[T]) -> T:
        read: T = decode(self.request.body, kind)
        return read

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.request.path.partition("?")[2]))

    @property
    def client(self) -> str:
        return self.request.client

    @property
    def holder(self) -> str | None:
        return holder_of(self.request.secret) if self.request.secret else None

    async def run(self, call: Callable[[], T]) -> T:
        return await self.runner.run(self.client, call)

    async def run_long(self, function: Callable[..., T], *arguments: object) -> T:
        return await self.runner.run_long(
            self.client, call_speaking, spoken().code, function, *arguments
        )

    async def run_by_size(self, function: Callable[..., T], *arguments: object) -> T:
        """For work on a board or a file, whose cost grows with the size of the request."""
        if len(self.request.body) > _MOST_BYTES_AT_ONCE:
            return await self.run_long(function, *arguments)
        return await self.run(lambda: function(*arguments))


Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Answer]])


class Routes(dict[str, tuple[Callable[..., Awaitable[Answer]], int]]):
    """By method and path, such as `GET tables/{id}`: the handler, and its cost in requests."""

    def add(self, route: str, cost: int = 1) -> Callable[[Handler], Handler]:
        """The handler is given the `Call`, and then what stood in the path's braces."""

        def added(handler: Handler) -> Handler:
            self[route] = handler, cost
            return handler

        return added

    async def answer(self, call: Call) -> Answer:
        method, path, body, _, client = call.request
        asked = f"{method} {path.partition('?')[0]}"
        for route, (handler, cost) in self.items():
            if found := re.fullmatch(re.sub(r"{\w+}", "([^/]+)", route), asked):
                if not cost:
                    return await handler(call, *found.groups())
                call.runner.spend(client, cost + len(body) // BYTES_A_REQUEST)
                answer = await handler(call, *found.groups())
                # A small request can ask for a large drawing, or a large board a hundred times.
                call.runner.owe(client, len(answer.body) // _REPLY_BYTES_A_REQUEST)
                return answer
        raise MissingError("There is no such route.")
