"""Running out of time. A timer needs no table in memory, and opening a table makes up for one."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bygones.service.errors import DamagedError, DatabaseError, MissingError, RefusedError
from bygones.service.tables import clocks
from bygones.service.tables.table import Table

_RETRY_SECONDS = 1


class Timekeeper:
    def __init__(self, look_in: Callable[[str], Awaitable[None]]) -> None:
        """`look_in` opens a table, which ends an overdue turn and calls `watch` again."""
        self._look_in = look_in
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def watch(self, table: Table) -> None:
        self.forget(table.id)
        if (left := clocks.time_to_run_out(table)) is not None:
            table.uptime.needed = True
            self._set(table.id, max(left, 0) / 1000)

    def forget(self, table_id: str) -> None:
        if timer := self._timers.pop(table_id, None):
            timer.cancel()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for table_id in list(self._timers):
            self.forget(table_id)

    def _set(self, table_id: str, seconds: float) -> None:
        self._timers[table_id] = asyncio.get_running_loop().call_later(
            seconds, self._ring, table_id
        )

    def _ring(self, table_id: str) -> None:
        del self._timers[table_id]
        task = asyncio.create_task(self._call_time(table_id))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _call_time(self, table_id: str) -> None:
        try:
            with suppress(MissingError, DamagedError):
                await self._look_in(table_id)
        except (RefusedError, DatabaseError):
            self.forget(table_id)
            self._set(table_id, _RETRY_SECONDS)
