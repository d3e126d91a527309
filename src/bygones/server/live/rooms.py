"""The rooms of one server. A table is in memory only while something is using it."""

import asyncio
import re
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from bygones.server.allowance import Allowances
from bygones.server.errors import DamagedError, DatabaseError, MissingError, UnavailableError
from bygones.server.live.bots import Bots
from bygones.server.live.cache import TableCache
from bygones.server.live.connection import Connection
from bygones.server.live.room import Hooks, Room
from bygones.server.live.watchers import Watchers
from bygones.server.metrics import Metrics
from bygones.server.settings import Limits
from bygones.server.storage.changes import new_id
from bygones.server.storage.journal import Journal
from bygones.server.storage.store import Store
from bygones.server.tables.table import Table
from bygones.server.work.compiling import Threads

if TYPE_CHECKING:
    from bygones.server.live.peers import Peers

Chore = Callable[[Room], Coroutine[Any, Any, None]]
_RETRY_SECONDS = 0.5
_BYTES_A_REQUEST = 10_000
"""Replaying a long journal counts as many requests."""
_ID = re.compile(r"[0-9a-f]{1,32}")


class Rooms:
    def __init__(
        self,
        store: Store,
        threads: Threads,
        bots: Bots,
        metrics: Metrics,
        limits: Limits,
        allowances: Allowances,
    ) -> None:
        server = new_id()
        self.journal = Journal(store, server)
        self._threads, self._bots, self._metrics, self._limits = threads, bots, metrics, limits
        self._allowances, self._cache = allowances, TableCache()
        self.watchers = Watchers()
        self._hooks = Hooks(self._tend, self.watchers.tell, self._show_presence, self._empty)
        self._open: dict[str, Room] = {}
        self._users: Counter[str] = Counter()
        self._doors: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._chores: dict[tuple[Chore, Room], asyncio.Task[None]] = {}
        self._peers: Peers | None = None
        if store.shared:
            from bygones.server.live import peers  # it needs the postgres extra

            self._peers = peers.Peers(
                server,
                store,
                self._open,
                outdated=self._outdated,
                deleted=self._empty,
                resumed=self.watchers.tell_all,
            )
        metrics.tables.set_function(lambda: len(self._open))

    @asynccontextmanager
    async def open(
        self, table_id: str, address: str, version: int | None = None
    ) -> AsyncIterator[Room]:
        """The table's one room here, up to date. `version` is the stored one, if known."""
        with self._using(table_id):
            async with self._doors.setdefault(table_id, asyncio.Lock()):
                room = self._open.get(table_id) or await self._load(table_id, address, version)
            if room.table.version != version:
                await room.catch_up()  # news of a change may be on its way, or have come too soon
            yield room

    async def versions(self, table_ids: Collection[str]) -> dict[str, int]:
        return await self.journal.versions([one for one in table_ids if _ID.fullmatch(one)])

    @contextmanager
    def visit(self, room: Room, connection: Connection) -> Iterator[None]:
        room.admit(connection, self._limits)
        try:
            self._show_presence(room, ask=len(room.connections) == 1)
            self._tend(room)
            yield
        finally:
            room.connections.remove(connection)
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

    async def _load(self, table_id: str, address: str, version: int | None) -> Room:
        if len(self._open) >= self._limits.open_tables:
            raise UnavailableError("The server is full. Please try again later.")
        table = self._cache.take(table_id)
        if not table or (version is None and not await self.versions([table_id])):
            table = await self._replay(table_id, address)
        self._open[table_id] = Room(table, self.journal, self._metrics, self._hooks)
        return self._open[table_id]

    async def _replay(self, table_id: str, address: str) -> Table:
        entries = await self.journal.read(table_id) if _ID.fullmatch(table_id) else []
        if not entries or entries[0].version:
            raise MissingError("There is no such table. Check that the whole link was copied.")
        size = sum(len(entry.change) for entry in entries)
        self._allowances.charge(address, size // _BYTES_A_REQUEST)
        return await self._threads.run(lambda: Table.of(entries))

    @contextmanager
    def _using(self, table_id: str) -> Iterator[None]:
        self._users[table_id] += 1
        try:
            yield
        finally:
            self._users[table_id] -= 1
            if not self._users[table_id]:
                del self._users[table_id]
                if room := self._open.pop(table_id, None):
                    self._cache.keep(room.table)

    def _show_presence(self, room: Room, *, ask: bool = False) -> None:
        room.show_presence()
        if self._peers:
            self._peers.tell_presence(room, ask=ask)

    def _outdated(self, table_id: str) -> None:
        self.watchers.tell(table_id)
        if room := self._open.get(table_id):
            room.fall_behind()

    def _empty(self, table_id: str) -> None:
        self._cache.take(table_id)
        self.watchers.tell(table_id)
        if room := self._open.pop(table_id, None):
            for connection in room.connections:
                connection.dropped.set()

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
        except DamagedError:  # its connections have been dropped, and are told when they return
            return
