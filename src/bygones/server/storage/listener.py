"""Hearing other servers, by PostgreSQL's LISTEN."""

import asyncio
import logging
import threading
from collections.abc import Callable
from typing import Any

import psycopg

from bygones.server.storage.database import explained
from bygones.server.storage.store import CHANNEL, Store
from bygones.service.errors import DatabaseError

log = logging.getLogger("bygones.server")
_POLL_SECONDS = 0.25


class Listener:
    """Calls `heard` on the event loop. Notes sent while it is cut off are lost, hence `resumed`.

    It has a thread because psycopg cannot use the event loop that Windows needs for workers.
    """

    def __init__(
        self, store: Store, heard: Callable[[str], object], resumed: Callable[[], object]
    ) -> None:
        self._store, self._heard, self._resumed = store, heard, resumed
        self._loop, self._stop = asyncio.get_running_loop(), threading.Event()
        self._thread = threading.Thread(target=self._keep_listening, name="listener", daemon=True)
        self._thread.start()

    async def close(self) -> None:
        self._stop.set()
        await asyncio.to_thread(self._thread.join)

    def _keep_listening(self) -> None:
        while not self._stop.is_set():
            try:
                with explained():
                    self._listen()
            except (DatabaseError, psycopg.Error):
                log.debug("Cannot hear other servers; trying again.")
                self._stop.wait(_POLL_SECONDS)

    def _listen(self) -> None:
        pooled = self._store.engine.raw_connection()
        connection: Any = pooled.driver_connection
        pooled.detach()
        with connection:
            connection.autocommit = True
            connection.execute(f"LISTEN {CHANNEL}")
            self._loop.call_soon_threadsafe(self._resumed)
            while not self._stop.is_set():
                for note in connection.notifies(timeout=_POLL_SECONDS):
                    self._loop.call_soon_threadsafe(self._heard, note.payload)
