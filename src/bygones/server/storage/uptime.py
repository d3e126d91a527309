"""Each run of a server is noted in the database, so that clocks go on from where they stopped."""

import asyncio
from contextlib import suppress

import sqlalchemy as sa

from bygones.server.storage.database import uptime
from bygones.server.storage.store import Store
from bygones.service.errors import DatabaseError
from bygones.service.uptime import Uptime, wall_time

_BEAT_SECONDS = 5
_SILENCE = 15_000
"""A longer one, in milliseconds, means that the machine slept or that no move could be stored."""
_KEPT = 100 * 24 * 3600 * 1000
_NOTE = sa.text(
    "INSERT INTO uptime VALUES (:began, :seen) ON CONFLICT (began) DO UPDATE SET seen = :seen"
)


class StoredUptime(Uptime):
    grace = 20_000

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._seen = store, self.began
        with store.transaction() as connection:
            self._noted = _runs(connection)
        self.needed = bool(self._noted)

    def spans(self, now: int) -> list[tuple[int, int]]:
        own = self.began, now if now < self._seen + _SILENCE else self._seen
        return sorted([*self._noted, own])

    async def keep_beating(self) -> None:
        while True:
            await asyncio.sleep(_BEAT_SECONDS)
            await self.beat()

    async def beat(self) -> None:
        """A server that has never had a clock writes nothing."""
        now = wall_time()
        began = self.began if now < self._seen + _SILENCE else now
        with suppress(DatabaseError):
            if self.needed:
                self._noted = await asyncio.to_thread(self._note, began, now)
            self.began, self._seen = began, now

    def _note(self, began: int, now: int) -> list[tuple[int, int]]:
        with self._store.transaction() as connection:
            connection.execute(_NOTE, {"began": began, "seen": now})
            connection.execute(sa.delete(uptime).where(uptime.c.seen < now - _KEPT))
            return _runs(connection)


def _runs(connection: sa.Connection) -> list[tuple[int, int]]:
    return [(began, seen) for began, seen in connection.execute(sa.select(uptime))]
