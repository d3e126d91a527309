"""A client's connection: the front end passes its messages in, and takes the service's out."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque

from msgspec.structs import asdict

from bygones.core.errors import BygonesError
from bygones.core.sentences import Voice
from bygones.service.encoding import encode
from bygones.service.errors import describe
from bygones.service.limits import Limits, Meter
from bygones.service.protocol.messages import Refused

TRY_AGAIN = 1013
_FINAL_CODES = {"forbidden": 4403, "missing": 4404, "damaged": 4404}


class Connection(ABC):
    """Sending never waits. A client that falls too far behind is dropped, and may come back."""

    def __init__(self, limits: Limits, meter: Meter) -> None:
        self.ended = asyncio.Event()
        """The service has no more to say. Pass on what is left, and close with `close_code`."""
        self.close_code = TRY_AGAIN
        self._meter, self._room_left = meter, limits.backlog_bytes
        self._outbox: deque[bytes] = deque()
        self._filled = asyncio.Event()

    @abstractmethod
    async def hear(self, text: str | bytes) -> None:
        """Take one message at a time. Its reply is ready after this, unless it needs a search."""

    def close(self) -> None:
        """The client has gone. Never call this while a message is being heard."""
        self.end()

    @property
    def has_messages(self) -> bool:
        return bool(self._outbox)

    async def next_message(self) -> bytes | None:
        """JSON, or None once the connection has ended."""
        while not self._outbox:
            if self.ended.is_set():
                return None
            self._filled.clear()
            await self._filled.wait()
        data = self._outbox.popleft()
        self._room_left += len(data)
        return data

    def post(self, data: bytes) -> None:
        if self._room_left < 0:
            self._outbox.clear()
            self.end()
        elif not self.ended.is_set():
            self._room_left -= len(data)
            self._outbox.append(data)
            self._filled.set()

    def refuse(self, error: BygonesError, message_id: int | None, voice: Voice | None) -> str:
        """Return the error's code."""
        _, problem = describe(error)
        self._meter.count_refusal(problem.code)
        self.post(encode(Refused(**asdict(problem), id=message_id), voice))
        return problem.code

    def turn_away(self, error: BygonesError) -> None:
        self.close_code = _FINAL_CODES.get(self.refuse(error, None, None), TRY_AGAIN)
        self.end()

    def end(self) -> None:
        self.ended.set()
        self._filled.set()
