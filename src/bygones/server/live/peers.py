"""The other servers on one PostgreSQL database: their changes, and who is connected to them.

A note is JSON with `from`, the sender, and any of `changed` (table ids), `deleted` (likewise),
`presence` (one table's id, seats and spectators), `ask` (for the same in return) and `leaving`.
"""

import asyncio
import json
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from bygones.server.errors import DatabaseError
from bygones.server.live.room import Presence, Room
from bygones.server.storage.listener import Listener
from bygones.server.storage.store import Store

_HEARTBEAT_SECONDS = 2
_SILENCE_SECONDS = 8
"""After this long a server counts as dead, and its players as gone."""


class Peers:
    def __init__(
        self,
        name: str,
        store: Store,
        rooms: Mapping[str, Room],
        *,
        outdated: Callable[[str], object],
        deleted: Callable[[str], object],
        resumed: Callable[[], object],
    ) -> None:
        self._name, self._store, self._rooms = name, store, rooms
        self._outdated, self._deleted, self._resumed = outdated, deleted, resumed
        self._last_heard: dict[str, float] = {}
        self._notes: list[str] = []
        self._noted = asyncio.Event()
        self._listener = Listener(store, self._hear, self._resume)
        self._speaking = asyncio.create_task(self._speak())

    def tell(self, **note: object) -> None:
        self._notes.append(json.dumps({"from": self._name, **note}))
        self._noted.set()

    def tell_presence(self, room: Room, *, ask: bool = False) -> None:
        self.tell(presence=[room.table.id, *room.presence_here], ask=ask)

    async def close(self) -> None:
        self._speaking.cancel()
        self.tell(leaving=True)
        await self._flush()
        await self._listener.close()

    async def _speak(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT_SECONDS):
                    await self._noted.wait()
            if not self._notes:
                self.tell()
            await self._flush()
            for server, heard in list(self._last_heard.items()):
                if heard < time.monotonic() - _SILENCE_SECONDS:
                    self._forget(server)

    async def _flush(self) -> None:
        # Numbered, because PostgreSQL drops a note that repeats one of the same transaction.
        notes = [f'{{"n": {n}, {note[1:]}' for n, note in enumerate(self._notes)]
        self._notes.clear()
        self._noted.clear()
        with suppress(DatabaseError):  # `_resume` makes up for what is lost
            await asyncio.to_thread(self._store.notify, notes)

    def _resume(self) -> None:
        self._resumed()
        for server in list(self._last_heard):
            self._forget(server)
        for table_id, room in self._rooms.items():
            self._outdated(table_id)
            self.tell_presence(room, ask=True)

    def _hear(self, text: str) -> None:
        note = json.loads(text)
        server = note["from"]
        if server == self._name:
            return
        if server not in self._last_heard:  # new, or back after we gave it up
            for room in self._rooms.values():
                self.tell_presence(room, ask=True)
        self._last_heard[server] = time.monotonic()
        for table_id in note.get("changed", ()):
            self._outdated(table_id)
        for table_id in note.get("deleted", ()):
            self._deleted(table_id)
        if "presence" in note:
            self._hear_presence(server, note["ask"], *note["presence"])
        if note.get("leaving"):
            self._forget(server)

    def _hear_presence(
        self, server: str, ask: bool, table_id: str, seats: list[int], spectators: int
    ) -> None:
        if room := self._rooms.get(table_id):
            self._place(room, server, Presence(tuple(seats), spectators))
            if ask:
                self.tell_presence(room)

    def _forget(self, server: str) -> None:
        del self._last_heard[server]
        for room in self._rooms.values():
            self._place(room, server, Presence())

    @staticmethod
    def _place(room: Room, server: str, presence: Presence) -> None:
        if room.elsewhere.get(server, Presence()) != presence:
            room.elsewhere[server] = presence
            room.show_presence()
