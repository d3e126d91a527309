"""Where tables are stored: each is a list of numbered changes, and each number has one writer.

That is all that makes a move, a spin or a bot's turn happen once, however many try it.
"""

from collections.abc import Collection
from typing import NamedTuple, Protocol


class Entry(NamedTuple):
    table_id: str
    version: int
    at: int
    change: str
    """A `Change`, as JSON."""


class Journal(Protocol):
    """Any call may raise `DatabaseError`."""

    shared: bool
    """Whether other services write to it too. Pass on news of that to `Rooms.outdated`."""

    async def read(self, table_id: str, after: int = -1) -> list[Entry]:
        """In order, those with a version above `after`."""

    async def versions(self, table_ids: Collection[str]) -> dict[str, int]:
        """The last version of each of these tables that is stored."""

    async def append(self, entry: Entry) -> bool:
        """True once the entry is durable; False if its number is taken."""


class MemoryJournal:
    shared = False

    def __init__(self) -> None:
        self.tables: dict[str, list[Entry]] = {}

    async def read(self, table_id: str, after: int = -1) -> list[Entry]:
        return self.tables.get(table_id, [])[after + 1 :]

    async def versions(self, table_ids: Collection[str]) -> dict[str, int]:
        return {one: len(self.tables[one]) - 1 for one in table_ids if one in self.tables}

    async def append(self, entry: Entry) -> bool:
        entries = self.tables.setdefault(entry.table_id, [])
        if is_free := entry.version == len(entries):
            entries.append(entry)
        return is_free
