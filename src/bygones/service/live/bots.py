"""The bots' turns at every table of this service."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from bygones.bots.levels import DEFAULT_SECONDS, NAMES, PERFECT
from bygones.core.errors import FileError, OptionError, unknown
from bygones.core.play.game import Game
from bygones.core.sentences import say
from bygones.service import jobs
from bygones.service.changes import STAND_IN
from bygones.service.errors import DatabaseError, RefusedError, StaleError
from bygones.service.live.room import Room
from bygones.service.runner import Runner
from bygones.service.tables import clocks, moves, seats
from bygones.service.tables.table import Table
from bygones.service.tables.transaction import Transaction

log = logging.getLogger("bygones.server")

_RETRY_SECONDS = 1
_YIELD_SECONDS = 3 * DEFAULT_SECONDS
"""How long a bot's turn is left to the server that made the last change."""
_GLANCE_SECONDS = 0.05


class Bots:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self.offered = (*runner.own_bots, *NAMES)
        """Those that can play any set-up."""
        self._warm: set[tuple[str, int, str]] = set()

    async def check_levels(self, levels: Collection[str | None], game: Game) -> None:
        """Only `perfect` may be unable to play. A job finds out, as its file is large."""
        for level in levels:
            if level not in (None, PERFECT, *self.offered):
                raise OptionError(unknown("bot", level, self.offered))
        if PERFECT in levels:
            await self._runner.think(partial(jobs.check_can_play, level=PERFECT), game)

    def needed(self, room: Room) -> bool:
        return bool(room.visitors and (room.table.bot_to_move or self._cold_level(room.table)))

    async def play(self, room: Room) -> None:
        """Make the bots' moves for as long as one is to move and someone is there to see it."""
        table = room.table
        if not table.bot_to_move and (level := self._cold_level(table)):
            # A worker takes a second to start, and far longer to compile: use the person's turn.
            self._warm.add(_kind(table, level))
            with suppress(RefusedError, OptionError, FileError):
                await self._runner.think(partial(jobs.warm_up, level=level), table.game)
        while room.visitors and (level := room.table.bot_to_move):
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

    def _cold_level(self, table: Table) -> str | None:
        for occupant in () if table.over else table.meta.seats:
            if occupant.level and _kind(table, occupant.level) not in self._warm:
                return occupant.level
        return None

    async def _move(self, room: Room, level: str) -> None:
        game, branch = room.table.game.copy(), room.table.meta.branch
        most = clocks.bot_allowance(room.table) / 1000 if room.table.clock else DEFAULT_SECONDS
        meta, stood_in = room.table.meta, False
        try:
            if meta.ladder and not meta.seats[game.turn].holder:
                job = partial(jobs.choose_on_rung, level=level, strength=meta.ladder.strength)
                token = await self._runner.think(job, game)
            else:
                token = await self._runner.choose(game, level, most)
        except (OptionError, FileError):
            if level in NAMES:
                raise
            if level == PERFECT:
                await room.change(seats.replace_perfect)
                return
            # The host's own bot has failed, or is no longer offered.
            token, stood_in = await self._runner.choose(game, STAND_IN, most), True

        def move(change: Transaction) -> None:
            moves.bot_move(change, game.length, branch, token)
            if stood_in:
                told = say("{name} could not move, so the casual bot made that move.", name=level)
                change.log("notice", text=told)

        await room.change(move)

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
