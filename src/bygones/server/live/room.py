"""A table that is open on this server: one change at a time, stored before anyone hears of it."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple

from bygones.core.errors import BygonesError
from bygones.server.errors import RefusedError
from bygones.server.live.guest import Guest
from bygones.server.metrics import Metrics
from bygones.server.settings import Limits
from bygones.server.storage.database import DatabaseError
from bygones.server.storage.journal import Journal
from bygones.server.storage.store import Entry
from bygones.server.tables.draft import Draft
from bygones.server.tables.news import News
from bygones.server.tables.table import Table

FIRST_STEPS = 100


class Presence(NamedTuple):
    seats: tuple[int, ...] = ()
    spectators: int = 0


class Room:
    def __init__(
        self, table: Table, journal: Journal, metrics: Metrics, tend: Callable[[Room], object]
    ) -> None:
        self.table = table
        self.guests: list[Guest] = []
        self.elsewhere: dict[str, Presence] = {}
        """Who is connected to each other server."""
        self.behind = False
        """Whether the journal may hold changes that this room has not seen."""
        self.changed_here = True
        """Whether the last change was this server's."""
        self._journal, self._metrics, self._tend = journal, metrics, tend
        self._lock = asyncio.Lock()

    async def change(self, action: Callable[[Draft], object]) -> None:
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
        self._tend(self)

    async def _attempt(self, action: Callable[[Draft], object]) -> bool:
        draft = Draft(self.table)
        try:
            action(draft)
        except BygonesError:
            # News of another server's change may still be on its way, and may allow the action.
            if self._journal.shared and await self._catch_up():
                return False
            raise
        entry = draft.finish()
        try:
            if draft.sequel:
                await self._journal.append(draft.sequel)
            stored = await self._journal.append(entry)
        except DatabaseError:
            self.fall_behind()  # a connection can fail after the commit
            raise
        if stored:
            self._apply([entry], here=True)
        return stored

    async def _catch_up(self) -> bool:
        """Return whether there was anything new."""
        self.behind = False
        try:
            entries = await self._journal.read(self.table.id, self.table.version)
        except DatabaseError:
            self.fall_behind()
            raise
        if entries:
            self._apply(entries, here=False)
        return bool(entries)

    def _apply(self, entries: list[Entry], *, here: bool) -> None:
        start = min(self.table.apply(entry) for entry in entries)
        self.changed_here = here
        if self.guests:
            news = News(self.table, start, animate=self.table.game.length - start <= FIRST_STEPS)
            for guest in self.guests:
                guest.screen.follow_turn()
                guest.send(guest.screen.state(news))
        self._tend(self)

    def admit(self, guest: Guest, limits: Limits) -> None:
        holder = guest.screen.holder
        most = limits.sockets_per_device if holder else limits.spectators
        if sum(other.screen.holder == holder for other in self.guests) >= most:
            raise RefusedError(f"This table is at its limit of {most} connections like yours.")
        guest.screen.follow_turn()
        self.remind(guest, FIRST_STEPS)
        self.guests.append(guest)

    def remind(self, guest: Guest, steps: int = 0) -> None:
        """Send one guest the present, with so many of the last steps."""
        start = max(self.table.game.length - steps, 0)
        guest.send(guest.screen.state(News(self.table, start, animate=False)))

    @property
    def presence_here(self) -> Presence:
        seats = {seat for guest in self.guests for seat in guest.screen.seats}
        return Presence(tuple(sorted(seats)), sum(not g.screen.seats for g in self.guests))

    @property
    def presence(self) -> Presence:
        servers = [self.presence_here, *self.elsewhere.values()]
        seats = {seat for server in servers for seat in server.seats}
        return Presence(tuple(sorted(seats)), sum(server.spectators for server in servers))

    def show_presence(self) -> None:
        seats, spectators = self.presence
        for guest in self.guests:
            guest.send({"type": "presence", "connected": seats, "spectators": spectators})
