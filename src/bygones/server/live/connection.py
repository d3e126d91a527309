"""One connection to a table."""

import asyncio
from collections import deque

from msgspec import Raw
from msgspec.structs import replace

from bygones.server.protocol.messages import State
from bygones.server.protocol.patches import patch_between
from bygones.server.replies import encoder
from bygones.server.tables.update import Update
from bygones.server.tables.viewpoint import Viewpoint

_AS_THE_FRAME = Raw(b'"frame"')


class Connection:
    """Sending never waits. A client that falls too far behind is dropped, and may come back."""

    def __init__(self, viewpoint: Viewpoint, backlog_bytes: int) -> None:
        self.viewpoint = viewpoint
        self.dropped = asyncio.Event()
        self._outbox: deque[bytes] = deque()
        self._filled = asyncio.Event()
        self._room_left = backlog_bytes
        self._last: State | None = None
        """What the client has, and so what the next patch is made against."""

    def send(self, message: object) -> None:
        self._post(encoder(self.viewpoint.voice)(message))

    def show(self, update: Update, *, whole: bool = False) -> None:
        """Those who see alike, as spectators do, share the work."""
        view, last = self.viewpoint, None if whole else self._last
        audience = view.holder, view.viewer, view.protocol
        state = update.once(audience, lambda: view.state(update))
        self._post(update.once((audience, id(last)), lambda: self._encoded(update, last, state)))
        if view.protocol > 1:  # its steps are never compared, and the first has a hundred
            self._last = update.once((audience, "kept"), lambda: replace(state, steps=(), log=()))

    @property
    def has_messages(self) -> bool:
        return bool(self._outbox)

    async def next_message(self) -> bytes:
        while not self.has_messages:
            self._filled.clear()
            await self._filled.wait()
        data = self._outbox.popleft()
        self._room_left += len(data)
        return data

    def _encoded(self, update: Update, last: State | None, state: State) -> bytes:
        encode = encoder(self.viewpoint.voice)
        if last:
            return encode(patch_between(last, state, update.once("differences", dict)))
        if state.steps and state.steps[-1].scene:  # most of a message, so it is not sent twice
            steps = [*state.steps[:-1], replace(state.steps[-1], scene=_AS_THE_FRAME)]
            state = replace(state, steps=steps)
        return encode(state)

    def _post(self, data: bytes) -> None:
        if self._room_left < 0:
            self.dropped.set()
            return
        self._room_left -= len(data)
        self._outbox.append(data)
        self._filled.set()
