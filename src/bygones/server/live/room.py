"""A table that is open on this server: one change at a time, stored before anyone hears of it."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bygones.core.errors import BygonesError
from bygones.server.errors import DamagedError, DatabaseError, RefusedError
from bygones.server.live.connection import Connection
from bygones.server.metrics import Metrics
from bygones.server.protocol import messages
from bygones.server.protocol.models import ChatLine
from bygones.server.settings import Limits
from bygones.server.storage.changes import Change
from bygones.server.storage.journal import Journal
from bygones.server.tables.table import Said, Table
from bygones.server.tables.transaction import Transaction
from bygones.server.tables.update import Presenter, Update

FIRST_STEPS = 100


class Presence(NamedTuple):
    seats: tuple[int, ...] = ()
    spectators: int = 0


class Hooks(NamedTuple):
    """How a room reaches the rest of its server."""

    tend: Callable[[Room], object]
    """It may need a bot's move, or to catch up."""
    changed: Callable[[str], object]
    reseated: Callable[[Room], object]
    damaged: Callable[[str], object]


class _Mark(NamedTuple):
    """How far a table had got before some changes."""

    length: int
    activity: int
    chat: int


class Room:
    def __init__(self, table: Table, journal: Journal, metrics: Metrics, hooks: Hooks) -> None:
        self.table = table
        self.connections: list[Connection] = []
        self.elsewhere: dict[str, Presence] = {}
        """Who is connected to each other server."""
        self.behind = False
        """Whether the journal may hold changes that this room has not seen."""
        self.changed_here = True
        """Whether the last change was this server's."""
        self._journal, self._metrics, self._hooks = journal, metrics, hooks
        self._presenter = Presenter(table)
        self._lock = asyncio.Lock()

    async def change(self, action: Callable[[Transaction], object]) -> None:
        """Do an action durably, or raise. If another server got in first, judge it afresh."""
        began = time.perf_counter()
        async with self._lock:
            if self.behind:
                await self._catch_up()
            while not await self._attempt(action):
                self._metrics.conflicts.inc()
                await self._catch_up()
        self._metrics.change_seconds.observe(time.perf_counter() - began)

    async def catch_up(self) -> None:
        async with self._lock:
            await self._catch_up()

    def fall_behind(self) -> None:
        self.behind = True
        self._hooks.tend(self)

    async def _attempt(self, action: Callable[[Transaction], object]) -> bool:
        transaction = Transaction(self.table)
        try:
            action(transaction)
        except BygonesError:
            # News of another server's change may still be on its way, and may allow the action.
            if self._journal.shared and await self._catch_up():
                return False
            raise
        change = transaction.finish()
        if not (change.alters_state or change.activity or change.chat):
            return not (self._journal.shared and await self._catch_up())
        entry = transaction.entry(change)
        try:
            if transaction.sequel:
                await self._journal.append(transaction.sequel)
            stored = await self._journal.append(entry)
        except DatabaseError:
            self.fall_behind()  # a connection can fail after the commit
            raise
        if stored:
            mark = self._mark()
            self.table.apply(entry, change)
            self._announce(mark, [change], here=True)
        return stored

    async def _catch_up(self) -> bool:
        """Return whether there was anything new."""
        self.behind = False
        try:
            entries = await self._journal.read(self.table.id, self.table.version)
            if entries:
                self._announce(self._mark(), list(map(self.table.replay, entries)), here=False)
        except DatabaseError:
            self.fall_behind()
            raise
        except DamagedError:
            self._hooks.damaged(self.table.id)
            raise
        return bool(entries)

    def _mark(self) -> _Mark:
        return _Mark(self.table.game.length, self.table.activity_count, self.table.chat_count)

    def _announce(self, mark: _Mark, changes: Sequence[Change], *, here: bool) -> None:
        table = self.table
        keeps = [change.keep for change in changes if change.keep is not None]
        start = min([mark.length, *keeps])
        if any(change.alters_state for change in changes):
            self.changed_here = here
            self._presenter.narration.forget(start)
            if self.connections:
                self._show_state(start, rewound=bool(keeps))
        if table.activity_count > mark.activity:
            lines = [line for line in table.activity if line.number >= mark.activity]
            for one in _modern(self.connections):
                one.send(messages.ActivityNews(one.viewpoint.activity(lines), fresh=True))
        if table.chat_count > mark.chat:
            said = _chat_lines(line for line in table.chat if line.number >= mark.chat)
            for one in _modern(self.connections):
                one.send(messages.ChatNews(said, fresh=True))
        if not all(change.chat for change in changes):
            self._hooks.changed(table.id)
        self._hooks.tend(self)

    def _show_state(self, start: int, *, rewound: bool) -> None:
        animate = self.table.game.length - start <= FIRST_STEPS
        update = Update(self._presenter, start, animate=animate, rewound=rewound)
        retold: Update | None = None
        reseated = False
        for one in self.connections:
            seats = one.viewpoint.seats
            if one.viewpoint.follow():
                retold = retold or self._recent(start)
                one.show(retold, whole=True)
                reseated |= one.viewpoint.seats != seats
            else:
                one.show(update)
        if reseated:
            self._hooks.reseated(self)

    def _recent(self, start: int) -> Update:
        """The last whole turns that `FIRST_STEPS` allow, or all from `start` if that is more."""
        first = max(self.table.game.length - FIRST_STEPS, 0)
        turns = self._presenter.narration.turns(first, self.table.game.length)
        first = next((turn.start for turn in turns if turn.start >= first), first)
        return Update(self._presenter, min(first, start), animate=False, rewound=start < first)

    def admit(self, connection: Connection, limits: Limits) -> None:
        view, table = connection.viewpoint, self.table
        most = limits.sockets_per_device if view.holder else limits.spectators
        if sum(other.viewpoint.holder == view.holder for other in self.connections) >= most:
            raise RefusedError(f"This table is at its limit of {most} connections like yours.")
        connection.show(self._recent(table.game.length), whole=True)
        self._presenter.narration.forget(table.game.length)
        if view.protocol > 1:
            connection.send(messages.ActivityNews(view.activity(table.activity), fresh=False))
            connection.send(messages.ChatNews(_chat_lines(table.chat), fresh=False))
        self.connections.append(connection)

    def remind(self, connection: Connection) -> None:
        """Send one connection the present."""
        connection.show(Update(self._presenter, self.table.game.length, animate=False))

    @property
    def presence_here(self) -> Presence:
        views = [one.viewpoint for one in self.connections]
        seats = {seat for view in views for seat in view.seats}
        return Presence(tuple(sorted(seats)), sum(not view.seats for view in views))

    @property
    def presence(self) -> Presence:
        servers = [self.presence_here, *self.elsewhere.values()]
        seats = {seat for server in servers for seat in server.seats}
        return Presence(tuple(sorted(seats)), sum(server.spectators for server in servers))

    def show_presence(self) -> None:
        presence = messages.Presence(*self.presence)
        for one in self.connections:
            one.send(presence)


def _modern(connections: Iterable[Connection]) -> Iterable[Connection]:
    """A client of protocol 1 would take a message of a new type for a reply."""
    return (one for one in connections if one.viewpoint.protocol > 1)


def _chat_lines(lines: Iterable[Said]) -> list[ChatLine]:
    return [ChatLine(number, at, line.seat, line.name, line.text) for number, at, line in lines]
