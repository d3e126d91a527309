"""The retention rule: by default nothing is ever deleted."""

import asyncio
import logging
import time
from collections.abc import Callable

from bygones.server.storage.store import MAX_BATCH, Store
from bygones.service.errors import DatabaseError

log = logging.getLogger("bygones.server")
_DAY = 24 * 3600


async def keep_deleting(
    store: Store, forget: Callable[[set[str]], object], keep_days: int | None
) -> None:
    """Now and daily, delete the tables that have not changed for `keep_days`."""
    while keep_days:
        moment = int(time.time()) - keep_days * _DAY
        try:
            idle = await asyncio.to_thread(store.idle_since, moment)
            for start in range(0, len(idle), MAX_BATCH):
                batch = idle[start : start + MAX_BATCH]
                deleted = await asyncio.to_thread(store.delete, batch, moment)
                forget(deleted)
                log.info("Deleted %d tables that had rested for %d days.", len(deleted), keep_days)
        except DatabaseError as error:
            log.warning("Old tables were not deleted: %s", error)
        await asyncio.sleep(_DAY)
