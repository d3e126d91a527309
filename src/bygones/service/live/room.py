"""A table that is open in this service: one change at a time, stored before anyone hears of it."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bygones.core.errors import BygonesError
from bygones.core.languages import speaking
from bygones.core.sentences import from_data, say
from bygones.service.changes import Change
from bygones.service.encoding import encode
from bygones.service.errors import DamagedError, DatabaseError, RefusedError
from bygones.service.journal import Journal
from bygones.service.limits import Limits, Meter
from bygones.service.live.connection import Connection
from bygones.service.protocol import messages
from bygones.service.protocol.models import ChatLine
from bygones.service.tables import chat, clocks, proposals
from bygones.service.tables.table import Table
from bygones.service.tables.transaction import Transaction
from bygones.service.tables.update import Presenter, Update
from bygones.service.tables.viewpoint import Viewpoint

FIRST_STEPS = 100


class Presence(NamedTuple):
    seats: tuple[int, ...] = ()
    spectators: int = 0


class Visitor(NamedTuple):
    viewpoint: Viewpoint
    connection: Connection
    client: str

    def send(self, message: object) -> None:
        with speaking(self.viewpoint.language):
            self.connection.post(encode(message, self.viewpoint.voice))

    def show(self, update: Update) -> None:
        """Those who see alike, as spectators do, share the work."""
        view = self.viewpoint
        audience = view.holder, view.viewer, view.language
        with speaking(view.language):
            state = update.once(audience, lambda: encode(view.state(update), view.voice))
        self.connection.post(state)

    def show_activity(self, since: int | None = None) -> None:
        """The lines from number `since`, or else all in place of those that it has."""
        view = self.viewpoint
        with speaking(view.language):
            lines = view.activity(
                line for line in view.table.activity if line.number >= (since or 0)
            )
        self.send(messages.ActivityNews(lines, fresh=since is not None))

    def show_chat(self, since: int | None = None) -> None:
        view = self.viewpoint
        lines = [
            ChatLine(number, at, line.seat, from_data(line.name), line.text)
            for number, at, line in chat.readable(view.table.chat, view.seats)
            if number >= (since or 0)
        ]
        if lines or since is None:
            self.send(messages.ChatNews(lines, fresh=since is not None))


class Hooks(NamedTuple):
    """How a room reaches the rest of its service."""

    schedule: Callable[[Room], object]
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
    def __init__(self, table: Table, journal: Journal, meter: Meter, hooks: Hooks) -> None:
        self.table = table
        self.visitors: list[Visitor] = []
        self.elsewhere: dict[str, Presence] = {}
        """Who is connected to each other server."""
        self.behind = False
        """Whether the journal may hold changes that this room has not seen."""
        self.changed_here = True
        """Whether the last change was this server's."""
        self._journal, self._meter, self._hooks = journal, meter, hooks
        self._presenter = Presenter(table)
        self._lock = asyncio.Lock()

    async def change(self, action: Callable[[Transaction], object]) -> None:
        """Do an action durably, or raise. If another server got in first, judge it afresh."""
        began = time.perf_counter()
        async with self._lock:
            if self.behind:
                await self._catch_up()
            if self.table.clock:
                await self._call_time()
            while not await self._attempt(action):
                self._meter.count_conflict()
                await self._catch_up()
        self._meter.count_change(time.perf_counter() - began)

    async def catch_up(self) -> None:
        async with self._lock:
            await self._catch_up()

    async def call_time(self) -> None:
        async with self._lock:
            await self._call_time()

    async def _call_time(self) -> None:
        while clocks.has_run_out(self.table):
            if not await self._attempt(proposals.run_out):
                await self._catch_up()

    def fall_behind(self) -> None:
        self.behind = True
        self._hooks.schedule(self)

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
            if transaction.next_table:
                await self._journal.append(transaction.next_table)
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
            if self.visitors:
                self._show_state(start, rewound=bool(keeps))
        if table.activity_count > mark.activity:
            for one in self.visitors:  # a take back moves the earlier lines up the log
                one.show_activity(None if keeps else mark.activity)
        if table.chat_count > mark.chat:
            for one in self.visitors:
                one.show_chat(mark.chat)
        if not all(change.chat for change in changes):
            self._hooks.changed(table.id)
        self._hooks.schedule(self)

    def _show_state(self, start: int, *, rewound: bool) -> None:
        animate = self.table.game.length - start <= FIRST_STEPS
        update = Update(self._presenter, start, animate=animate, rewound=rewound)
        retold: Update | None = None
        reseated = False
        for one in self.visitors:
            seats = one.viewpoint.seats
            if one.viewpoint.follow():
                retold = retold or self._recent(start)
                one.show(retold)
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

    def admit(self, visitor: Visitor, limits: Limits) -> None:
        holder, length = visitor.viewpoint.holder, self.table.game.length
        most = limits.sockets_per_device if holder else limits.spectators
        if sum(other.viewpoint.holder == holder for other in self.visitors) >= most:
            raise RefusedError(
                say("This table is at its limit of {most} connections like yours.", most=most)
            )
        visitor.show(self._recent(length))
        self._presenter.narration.forget(length)
        visitor.show_activity()
        visitor.show_chat()
        self.visitors.append(visitor)

    def remind(self, visitor: Visitor) -> None:
        """Send one visitor the present."""
        visitor.show(Update(self._presenter, self.table.game.length, animate=False))

    @property
    def presence_here(self) -> Presence:
        views = [one.viewpoint for one in self.visitors]
        seats = {seat for view in views for seat in view.seats}
        return Presence(tuple(sorted(seats)), sum(not view.seats for view in views))

    @property
    def presence(self) -> Presence:
        servers = [self.presence_here, *self.elsewhere.values()]
        seats = {seat for server in servers for seat in server.seats}
        return Presence(tuple(sorted(seats)), sum(server.spectators for server in servers))

    def show_presence(self) -> None:
        presence = messages.Presence(*self.presence)
        for one in self.visitors:
            one.send(presence)
