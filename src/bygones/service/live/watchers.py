"""Those who want to know when any of their tables changes, as "Your games" does."""

import asyncio
from collections.abc import Collection

from bygones.core.errors import BygonesError
from bygones.service.encoding import decode, encode
from bygones.service.limits import Limits, Meter
from bygones.service.live.connection import Connection
from bygones.service.protocol import commands
from bygones.service.protocol.messages import Changed, Ok

_PAUSE_SECONDS = 0.5
"""Changes that come faster than this are told together."""


class Watch(Connection):
    def __init__(self, watchers: "Watchers", limits: Limits, meter: Meter) -> None:
        super().__init__(limits, meter)
        self.tables: Collection[str] = ()
        self._watchers = watchers
        self._changed: set[str] = set()
        self._woken = asyncio.Event()
        self._telling = asyncio.create_task(self._keep_telling())

    async def hear(self, text: str | bytes) -> None:
        try:
            message = decode(text, commands.Watch | commands.Ping)
        except BygonesError as error:
            self.turn_away(error)
            return
        if isinstance(message, commands.Ping):
            self.post(encode(Ok(message.id)))
        else:
            self._watchers.watch(self, message.tables)
            self.wake()

    def close(self) -> None:
        super().close()
        self._watchers.watch(self, ())
        self._telling.cancel()

    def wake(self, *table_ids: str) -> None:
        self._changed.update(table_ids)
        self._woken.set()

    async def _keep_telling(self) -> None:
        while await self._woken.wait():
            self._woken.clear()
            self.post(encode(Changed(sorted(self._changed))))
            self._changed.clear()
            await asyncio.sleep(_PAUSE_SECONDS)


class Watchers:
    def __init__(self) -> None:
        self._by_table: dict[str, set[Watch]] = {}

    def watch(self, watcher: Watch, table_ids: Collection[str]) -> None:
        """These tables, in place of those that it watched before."""
        for table_id in watcher.tables:
            self._by_table[table_id].remove(watcher)
            if not self._by_table[table_id]:
                del self._by_table[table_id]
        watcher.tables = set(table_ids)
        for table_id in watcher.tables:
            self._by_table.setdefault(table_id, set()).add(watcher)

    def tell(self, table_id: str) -> None:
        for watcher in self._by_table.get(table_id, ()):
            watcher.wake(table_id)

    def tell_all(self) -> None:
        """News of other servers' changes may have been lost."""
        for table_id in self._by_table:
            self.tell(table_id)
