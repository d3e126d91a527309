"""The other servers on one PostgreSQL database: their changes, and who is connected to them.

A note is JSON with `from`, the sender, and any of `changed` (table ids), `deleted` (likewise),
`presence` (one table's id, seats and spectators), `ask` (for the same in return) and `leaving`.
"""

import asyncio
import json
import time
from contextlib import suppress

from bygones.server.storage.listener import Listener
from bygones.server.storage.store import Store
from bygones.service.errors import DatabaseError
from bygones.service.live.room import Presence, Room
from bygones.service.live.rooms import Rooms

_HEARTBEAT_SECONDS = 2
_ASK_SECONDS = 0.1
_SILENCE_SECONDS = 8
"""After this long a server counts as dead, and its players as gone."""


class Peers:
    def __init__(self, name: str, store: Store, rooms: Rooms) -> None:
        self._name, self._store, self._rooms = name, store, rooms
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

    async def hear_presence(self, room: Room) -> None:
        """A server that does not answer is soon given up, so this ends."""
        while self._last_heard.keys() - room.elsewhere.keys():
            self.tell_presence(room, ask=True)
            await asyncio.sleep(_ASK_SECONDS)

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
        self._rooms.watchers.tell_all()
        self.tell()
        for server in list(self._last_heard):
            self._forget(server)
        for table_id, room in self._rooms.in_use.items():
            self._rooms.outdated(table_id)
            self.tell_presence(room, ask=True)

    def _hear(self, text: str) -> None:
        note = json.loads(text)
        server = note["from"]
        if server == self._name:
            return
        if server not in self._last_heard:  # new, or back after we gave it up
            for room in self._rooms.in_use.values():
                self.tell_presence(room, ask=True)
        self._last_heard[server] = time.monotonic()
        for table_id in note.get("changed", ()):
            self._rooms.outdated(table_id)
        for table_id in note.get("deleted", ()):
            self._rooms.forget(table_id)
        if "presence" in note:
            self._note_presence(server, note["ask"], *note["presence"])
        if note.get("leaving"):
            self._forget(server)

    def _note_presence(
        self, server: str, ask: bool, table_id: str, seats: list[int], spectators: int
    ) -> None:
        if room := self._rooms.in_use.get(table_id):
            self._place(room, server, Presence(tuple(seats), spectators))
            if ask:
                self.tell_presence(room)
        elif ask:
            self.tell(presence=[table_id, *Presence()], ask=False)

    def _forget(self, server: str) -> None:
        del self._last_heard[server]
        for room in self._rooms.in_use.values():
            self._place(room, server, Presence())

    @staticmethod
    def _place(room: Room, server: str, presence: Presence) -> None:
        before, room.elsewhere[server] = room.elsewhere.get(server, Presence()), presence
        if before != presence:
            room.show_presence()
