"""Tables in IndexedDB, which every tab shares. `static/journal.js` does the storing."""

import json
from collections.abc import Collection
from typing import Any

from bygones.service.errors import DatabaseError
from bygones.service.journal import Entry
from bygones.site.browser.host import Host, HostError


class BrowserJournal:
    shared = True

    def __init__(self, host: Host) -> None:
        self._host = host

    async def read(self, table_id: str, after: int = -1) -> list[Entry]:
        return [Entry(*row) for row in await self._ask("read", table_id, after)]

    async def versions(self, table_ids: Collection[str]) -> dict[str, int]:
        return dict(await self._ask("versions", list(table_ids)))

    async def append(self, entry: Entry) -> bool:
        return bool(await self._ask("append", entry))

    async def _ask(self, name: str, *arguments: object) -> Any:
        try:
            return json.loads(await self._host.ask("journal", name, json.dumps(arguments)))
        except HostError as error:
            raise DatabaseError(f"the browser's storage failed: {error}") from None
