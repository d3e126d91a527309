"""The store as the event loop uses it. Entries that arrive during one write share the next."""

import asyncio
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from bygones.server.storage.store import MAX_BATCH, Store
from bygones.service.journal import Entry

_GATHER_SECONDS = 0.008
"""A busy server waits so long between writes: a commit costs the same for one entry as for ten."""


class SqlJournal:
    def __init__(self, store: Store, sender: str) -> None:
        self._store, self._sender = store, sender
        self.shared = store.shared
        self._waiting: list[tuple[Entry, asyncio.Future[bool]]] = []
        self._thread = ThreadPoolExecutor(1, "writer")  # never queued behind a slow read
        self._writing: asyncio.Task[None] | None = None

    async def read(self, table_id: str, after: int = -1) -> list[Entry]:
        return await asyncio.to_thread(self._store.read, table_id, after)

    async def versions(self, table_ids: Collection[str]) -> dict[str, int]:
        return await asyncio.to_thread(self._store.versions, list(table_ids)) if table_ids else {}

    async def append(self, entry: Entry) -> bool:
        """True once the entry is durable; False if another server has taken its number."""
        done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((entry, done))
        if not self._writing or self._writing.done():
            self._writing = asyncio.create_task(self._write())
        return await done

    async def _write(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            try:
                stored = await asyncio.get_running_loop().run_in_executor(
                    self._thread, self._store.append, [entry for entry, _ in batch], self._sender
                )
            except Exception as error:
                for _, done in batch:
                    if not done.cancelled():
                        done.set_exception(error)
            else:
                for entry, done in batch:
                    if not done.cancelled():  # its entry is stored all the same
                        done.set_result(entry.table_id in stored)
            if len(batch) + len(self._waiting) > 1:
                await asyncio.sleep(_GATHER_SECONDS)

    async def close(self) -> None:
        if self._writing:
            await self._writing
        self._thread.shutdown()
