"""The rooms of one server. A table is in memory only while something is using it."""

import asyncio
import re
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from bygones.server.errors import MissingError, UnavailableError
from bygones.server.live.bots import Bots
from bygones.server.live.guest import Guest
from bygones.server.live.room import Room
from bygones.server.metrics import Metrics
from bygones.server.settings import Limits
from bygones.server.storage.changes import new_id
from bygones.server.storage.database import DatabaseError
from bygones.server.storage.journal import Journal
from bygones.server.storage.store import Store
from bygones.server.tables.table import Table
from bygones.server.work.compiling import Threads

if TYPE_CHECKING:
    from bygones.server.live.peers import Peers

Chore = Callable[[Room], Coroutine[Any, Any, None]]
_RETRY_SECONDS = 0.5


class Rooms:
    def __init__(
        self, store: Store, threads: Threads, bots: Bots, metrics: Metrics, limits: Limits
    ) -> None:
        server = new_id()
        self.journal = Journal(store, server)
        self._threads, self._bots, self._metrics, self._limits = threads, bots, metrics, limits
        self._open: dict[str, Room] = {}
        self._users: Counter[str] = Counter()
        self._doors: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._chores: dict[tuple[Chore, Room], asyncio.Task[None]] = {}
        self._peers: Peers | None = None
        if store.shared:
            from bygones.server.live import peers  # it needs the postgres extra

            self._peers = peers.Peers(
                server, store, self._open, outdated=self._outdated, deleted=self._empty
            )
        metrics.tables.set_function(lambda: len(self._open))

    @asynccontextmanager
    async def open(self, table_id: str) -> AsyncIterator[Room]:
        """The table's one room on this server, up to date."""
        with self._using(table_id):
            async with self._doors.setdefault(table_id, asyncio.Lock()):
                room = self._open.get(table_id) or await self._load(table_id)
            await room.catch_up()  # news of a change may be on its way, or have come too soon
            yield room

    @contextmanager
    def visit(self, room: Room, guest: Guest) -> Iterator[None]:
        room.admit(guest, self._limits)
        try:
            self._show_presence(room, ask=len(room.guests) == 1)
            self._tend(room)
            yield
        finally:
            room.guests.remove(guest)
            self._show_presence(room)

    def close_deleted(self, table_ids: Collection[str]) -> None:
        for table_id in table_ids:
            self._empty(table_id)
        if self._peers:
            self._peers.tell(deleted=list(table_ids))

    async def close(self) -> None:
        chores = list(self._chores.values())
        for chore in chores:
            chore.cancel()
        await asyncio.gather(*chores, return_exceptions=True)
        await self.journal.close()
        if self._peers:
            await self._peers.close()

    async def _load(self, table_id: str) -> Room:
        if len(self._open) >= self._limits.open_tables:
            raise UnavailableError("The server is full. Please try again later.")
        entries = await self.journal.read(table_id) if re.fullmatch(r"[0-9a-f]+", table_id) else []
        if not entries or entries[0].version:
            raise MissingError("There is no such table. Check that the whole link was copied.")
        table = await self._threads.run(lambda: Table.of(entries))
        self._open[table_id] = Room(table, self.journal, self._metrics, self._tend)
        return self._open[table_id]

    @contextmanager
    def _using(self, table_id: str) -> Iterator[None]:
        self._users[table_id] += 1
        try:
            yield
        finally:
            self._users[table_id] -= 1
            if not self._users[table_id]:
                del self._users[table_id]
                self._open.pop(table_id, None)

    def _show_presence(self, room: Room, *, ask: bool = False) -> None:
        room.show_presence()
        if self._peers:
            self._peers.tell_presence(room, ask=ask)

    def _outdated(self, table_id: str) -> None:
        if room := self._open.get(table_id):
            room.fall_behind()

    def _empty(self, table_id: str) -> None:
        if room := self._open.pop(table_id, None):
            for guest in room.guests:
                guest.dropped.set()

    def _tend(self, room: Room) -> None:
        if room.behind:
            self._start(_catch_up, room)
        if self._bots.needed(room):
            self._start(self._bots.play, room)

    def _start(self, chore: Chore, room: Room) -> None:
        async def run() -> None:
            try:
                with self._using(room.table.id):
                    if self._open.get(room.table.id) is room:
                        await chore(room)
            finally:
                del self._chores[chore, room]

        if (chore, room) not in self._chores:
            self._chores[chore, room] = asyncio.create_task(run())


async def _catch_up(room: Room) -> None:
    while room.behind:
        try:
            await room.catch_up()
        except DatabaseError:
            await asyncio.sleep(_RETRY_SECONDS)
