"""The rooms of one service. A table is in memory only while something is using it."""

import asyncio
import re
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Protocol
from weakref import WeakValueDictionary

from bygones.core.sentences import say
from bygones.service.errors import DamagedError, DatabaseError, MissingError, UnavailableError
from bygones.service.journal import Journal
from bygones.service.limits import BYTES_A_REQUEST, Limits, Meter
from bygones.service.live.bots import Bots
from bygones.service.live.cache import TableCache
from bygones.service.live.room import Hooks, Room, Visitor
from bygones.service.live.timekeeper import Timekeeper
from bygones.service.live.watchers import Watchers
from bygones.service.runner import Runner
from bygones.service.tables.table import Table
from bygones.service.uptime import Uptime

Job = Callable[[Room], Coroutine[Any, Any, None]]
_RETRY_SECONDS = 0.5
_ID = re.compile(r"[0-9a-f]{1,32}")


class Peers(Protocol):
    """Other services on the same journal, which have visitors of their own."""

    def tell_presence(self, room: Room, *, ask: bool = False) -> None: ...

    async def hear_presence(self, room: Room) -> None:
        """Wait until `room.elsewhere` has all of their answers."""


class Rooms:
    def __init__(self, journal: Journal, runner: Runner, limits: Limits, meter: Meter) -> None:
        self.journal, self.runner, self.limits, self.meter = journal, runner, limits, meter
        self.bots, self.watchers = Bots(runner), Watchers()
        self.peers: Peers | None = None
        self.in_use: dict[str, Room] = {}
        self.uptime, self._timekeeper = Uptime(), Timekeeper(self._look_in)
        self._cache = TableCache()
        self._hooks = Hooks(self._schedule, self.watchers.tell, self._show_presence, self.forget)
        self._users: Counter[str] = Counter()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._tasks: dict[tuple[Job, Room], asyncio.Task[None]] = {}

    @asynccontextmanager
    async def open(
        self, table_id: str, client: str, version: int | None = None
    ) -> AsyncIterator[Room]:
        """The table's one room here, up to date. `version` is the stored one, if known."""
        with self._using(table_id):
            async with self._loading.setdefault(table_id, asyncio.Lock()):
                room = self.in_use.get(table_id) or await self._load(table_id, client, version)
            if room.table.version != version:
                await room.catch_up()  # news of a change may be on its way, or have come too soon
            if room.table.clock:
                await room.call_time()
                self._timekeeper.watch(room.table)
            yield room

    async def versions(self, table_ids: Collection[str]) -> dict[str, int]:
        return await self.journal.versions([one for one in table_ids if _ID.fullmatch(one)])

    @contextmanager
    def visit(self, room: Room, visitor: Visitor) -> Iterator[None]:
        with self._using(room.table.id):
            room.admit(visitor, self.limits)
            try:
                self._show_presence(room, ask=len(room.visitors) == 1)
                self._schedule(room)
                yield
            finally:
                room.visitors.remove(visitor)
                self._show_presence(room)

    def outdated(self, table_id: str) -> None:
        """Another service has changed this table."""
        self.watchers.tell(table_id)
        if room := self.in_use.get(table_id):
            room.fall_behind()

    def forget(self, table_id: str) -> None:
        """This table has been deleted, or is damaged."""
        self._cache.take(table_id)
        self._timekeeper.forget(table_id)
        self.watchers.tell(table_id)
        if room := self.in_use.pop(table_id, None):
            for visitor in room.visitors:
                visitor.connection.end()

    async def close(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._timekeeper.close()

    async def _look_in(self, table_id: str) -> None:
        async with self.open(table_id, ""):
            pass

    async def _load(self, table_id: str, client: str, version: int | None) -> Room:
        if len(self.in_use) >= self.limits.open_tables:
            raise UnavailableError(say("The server is full. Please try again later."))
        table = self._cache.take(table_id)
        if not table or (version is None and not await self.versions([table_id])):
            table = await self._replay(table_id, client)
        table.uptime = self.uptime
        self.in_use[table_id] = Room(table, self.journal, self.meter, self._hooks)
        return self.in_use[table_id]

    async def _replay(self, table_id: str, client: str) -> Table:
        entries = await self.journal.read(table_id) if _ID.fullmatch(table_id) else []
        if not entries or entries[0].version:
            raise MissingError(say("There is no such table. Check that the whole link was copied."))
        size = sum(len(entry.change) for entry in entries)
        self.runner.spend(client, 0)  # a client in debt gets no more
        self.runner.owe(client, size // BYTES_A_REQUEST)
        return await self.runner.run(client, lambda: Table.of(entries))

    @contextmanager
    def _using(self, table_id: str) -> Iterator[None]:
        self._users[table_id] += 1
        try:
            yield
        finally:
            self._users[table_id] -= 1
            if not self._users[table_id]:
                del self._users[table_id]
                if room := self.in_use.pop(table_id, None):
                    self._cache.keep(room.table)

    def _show_presence(self, room: Room, *, ask: bool = False) -> None:
        room.show_presence()
        if self.peers:
            self.peers.tell_presence(room, ask=ask)

    def _schedule(self, room: Room) -> None:
        if room.behind:
            self._start(_catch_up, room)
        if room.table.clock:
            self._timekeeper.watch(room.table)
        if self.bots.needed(room):
            self._start(self.bots.play, room)

    def _start(self, job: Job, room: Room) -> None:
        async def run() -> None:
            try:
                with self._using(room.table.id):
                    if self.in_use.get(room.table.id) is room:
                        await job(room)
            finally:
                del self._tasks[job, room]

        if (job, room) not in self._tasks:
            self._tasks[job, room] = asyncio.create_task(run())


async def _catch_up(room: Room) -> None:
    while room.behind:
        try:
            await room.catch_up()
        except DatabaseError:
            await asyncio.sleep(_RETRY_SECONDS)
        except DamagedError:  # its connections have been dropped, and are told when they return
            return
