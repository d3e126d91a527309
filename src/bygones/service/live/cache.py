"""Tables that nobody is using, kept for a while so that asking again replays nothing."""

from bygones.service.tables.table import Table

_MOST_TABLES = 500
_MOST_TOKENS = 500_000


class TableCache:
    def __init__(self) -> None:
        self._tables: dict[str, Table] = {}
        self._tokens = 0

    def keep(self, table: Table) -> None:
        self.take(table.id)
        self._tables[table.id] = table
        self._tokens += table.game.length
        while len(self._tables) > _MOST_TABLES or self._tokens > _MOST_TOKENS:
            self.take(next(iter(self._tables)))

    def take(self, table_id: str) -> Table | None:
        if table := self._tables.pop(table_id, None):
            self._tokens -= table.game.length
        return table
