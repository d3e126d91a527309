"""The bots' turns at every table of this server."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bygones.bots.levels import DEFAULT_SECONDS, PERFECT
from bygones.core.play.game import Game
from bygones.core.setup import Setup
from bygones.server.errors import DatabaseError, RefusedError, StaleError
from bygones.server.live.room import Room
from bygones.server.metrics import Metrics
from bygones.server.tables import moves
from bygones.server.tables.table import Table
from bygones.server.work import jobs
from bygones.server.work.pool import Pool

T = TypeVar("T")
log = logging.getLogger("bygones.server")

_LEAST_SECONDS = 0.005
_RETRY_SECONDS = 1
_YIELD_SECONDS = 3 * DEFAULT_SECONDS
"""How long a bot's turn is left to the server that made the last change."""
_GLANCE_SECONDS = 0.05


class Bots:
    def __init__(self, workers: Pool, metrics: Metrics) -> None:
        self.workers, self._metrics = workers, metrics
        self._rehearsed: set[tuple[str, int, str]] = set()

    async def think(self, job: Callable[..., T], game: Game) -> T:
        """Run `job(game, seconds=…)`. The longer the queue, the less time each job gets."""
        async with self.workers.next_free() as worker:
            share = min(1, self.workers.size / self.workers.jobs)
            seconds = max(DEFAULT_SECONDS * share, _LEAST_SECONDS)
            self._metrics.thinking_seconds.observe(seconds)
            return await worker.run(partial(job, seconds=seconds), game)

    async def check_levels(self, levels: Collection[str | None], setup: Setup) -> None:
        """Only `perfect` may be unable to play. A worker finds out, as it loads a large file."""
        if PERFECT in levels:
            await self.workers.run(jobs.check_can_play, PERFECT, setup)

    def needed(self, room: Room) -> bool:
        return bool(room.connections and (room.table.bot_to_move or self._new_level(room.table)))

    async def play(self, room: Room) -> None:
        """Make the bots' moves for as long as one is to move and someone is there to see it."""
        table = room.table
        if not table.bot_to_move and (level := self._new_level(table)):
            # A worker takes a second to start, and far longer to compile: use the person's turn.
            self._rehearsed.add(_kind(table, level))
            with suppress(RefusedError):
                await self.think(partial(jobs.rehearse, level=level), table.game)
        while room.connections and (level := room.table.bot_to_move):
            try:
                if room.changed_here or not await self._moved_elsewhere(room):
                    await self._move(room, level)
            except StaleError:
                continue
            except (RefusedError, DatabaseError):
                await asyncio.sleep(_RETRY_SECONDS)
            except Exception:
                log.exception("A %s bot failed at %s.", level, room.table.game.id)
                await asyncio.sleep(10 * _RETRY_SECONDS)

    def _new_level(self, table: Table) -> str | None:
        for occupant in () if table.over else table.meta.seats:
            if occupant.level and _kind(table, occupant.level) not in self._rehearsed:
                return occupant.level
        return None

    async def _move(self, room: Room, level: str) -> None:
        game, branch = room.table.game.copy(), room.table.meta.branch
        token = await self.think(partial(jobs.choose, level=level), game)
        await room.change(lambda change: moves.bot_move(change, game.length, branch, token))

    @staticmethod
    async def _moved_elsewhere(room: Room) -> bool:
        """This only saves thinking twice: if two servers do, the journal takes one move."""
        version = room.table.version
        for _ in range(round(_YIELD_SECONDS / _GLANCE_SECONDS)):
            if room.table.version != version:
                return True
            if not any(any(presence) for presence in room.elsewhere.values()):
                break
            await asyncio.sleep(_GLANCE_SECONDS)
        return room.table.version != version


def _kind(table: Table, level: str) -> tuple[str, int, str]:
    return table.game.id, table.game.players, level
