"""One connection to a table."""

import asyncio

from bygones.server.replies import encode
from bygones.server.tables.screen import Screen


class Guest:
    """Sending never waits. A client that falls too far behind is dropped, and may come back."""

    def __init__(self, screen: Screen, backlog_bytes: int) -> None:
        self.screen = screen
        self.dropped = asyncio.Event()
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._room_left = backlog_bytes

    def send(self, message: object) -> None:
        if self._room_left < 0:
            self.dropped.set()
            return
        data = encode(message)
        self._room_left -= len(data)
        self._outbox.put_nowait(data)

    async def next_message(self) -> bytes:
        data = await self._outbox.get()
        self._room_left += len(data)
        return data
