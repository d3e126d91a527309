"""Those who want to know when any of their tables changes, as "Your games" does."""

import asyncio
from collections.abc import Collection


class Watcher:
    def __init__(self) -> None:
        self.tables: Collection[str] = ()
        self._changed: set[str] = set()
        self._woken = asyncio.Event()

    def wake(self, *table_ids: str) -> None:
        self._changed.update(table_ids)
        self._woken.set()

    async def changes(self) -> list[str]:
        await self._woken.wait()
        self._woken.clear()
        changed, self._changed = sorted(self._changed), set()
        return changed


class Watchers:
    def __init__(self) -> None:
        self._by_table: dict[str, set[Watcher]] = {}

    def watch(self, watcher: Watcher, table_ids: Collection[str]) -> None:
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
