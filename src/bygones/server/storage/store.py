"""The journal. A table's changes are numbered, and only one writer can have each number.

That is all that makes a move, a spin or a bot's turn happen once, however many servers try it.
Every call here blocks, and raises `DatabaseError` if the database fails.
"""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple, cast

import sqlalchemy as sa

from bygones.server.storage.database import changes, explained, open_database

CHANNEL = "bygones"
MAX_BATCH = 200
"""So many ids fit one notification, and so many rows one statement."""

_READ = (
    sa.select(changes)
    .where(changes.c.table_id == sa.bindparam("id"), changes.c.version > sa.bindparam("after"))
    .order_by(changes.c.version)
)
_NOTIFY = sa.text(
    f"SELECT pg_notify('{CHANNEL}', note) FROM unnest(CAST(:notes AS text[])) AS note"
)


class Entry(NamedTuple):
    table_id: str
    version: int
    at: int
    change: str
    """A `Change`, as JSON."""


class Store:
    def __init__(self, url: str, *, create: bool = True) -> None:
        self.engine = open_database(url, create=create)
        self.shared = self.engine.name == "postgresql"
        """Whether other servers can be told of changes."""

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        with explained(), self.engine.begin() as connection:
            yield connection

    def append(self, entries: Sequence[Entry], sender: str = "") -> set[str]:
        """Store at most one entry a table, durably. Return the tables whose number was free."""
        mark = "%s" if self.shared else "?"
        rows = ", ".join([f"({mark}, {mark}, {mark}, {mark})"] * len(entries))
        sql = f"INSERT INTO changes VALUES {rows}"
        # In order, so that two servers' batches cannot deadlock.
        values = tuple(value for entry in sorted(entries) for value in entry)
        if not self.shared and self._insert_all(sql, values):
            return {entry.table_id for entry in entries}
        with self.transaction() as connection:
            if not self.shared:  # row by row, since SQLite before 3.35 has no RETURNING
                one = "INSERT OR IGNORE INTO changes VALUES (?, ?, ?, ?)"
                return {
                    e.table_id
                    for e in entries
                    if connection.exec_driver_sql(one, tuple(e)).rowcount
                }
            sql += " ON CONFLICT DO NOTHING RETURNING table_id"
            stored: set[str] = set(connection.exec_driver_sql(sql, values).scalars())
            if stored:
                note = json.dumps({"from": sender, "changed": list(stored)})
                connection.execute(_NOTIFY, {"notes": [note]})
        return stored

    def _insert_all(self, sql: str, values: tuple[object, ...]) -> bool:
        """SQLite's short way. Each call into it must win the interpreter lock back, so make one."""
        with explained(), closing(self.engine.raw_connection()) as pooled:
            driver = cast("sqlite3.Connection", pooled.driver_connection)
            usual, driver.isolation_level = driver.isolation_level, None  # it commits by itself
            try:
                driver.execute(sql, values)
            except sqlite3.IntegrityError:
                return False
            finally:
                driver.isolation_level = usual
        return True

    def read(self, table_id: str, after: int = -1) -> list[Entry]:
        with self.transaction() as connection:
            return [
                Entry(*row) for row in connection.execute(_READ, {"id": table_id, "after": after})
            ]

    def versions(self, table_ids: Sequence[str]) -> dict[str, int]:
        """The number of the last change of each of these tables that is stored."""
        # One look into the index for each table, where GROUP BY would read all of their rows.
        lasts = (
            sa.select(sa.func.max(changes.c.version)).where(changes.c.table_id == one)
            for one in table_ids
        )
        with self.transaction() as connection:
            found = connection.execute(sa.select(*(last.scalar_subquery() for last in lasts))).one()
        return {one: last for one, last in zip(table_ids, found, strict=True) if last is not None}

    def notify(self, notes: list[str]) -> None:
        with self.transaction() as connection:
            connection.execute(_NOTIFY, {"notes": notes})

    def check(self) -> None:
        self.read("")

    def idle_since(self, moment: int) -> list[str]:
        """The tables that have not changed since then."""
        with self.transaction() as connection:
            return list(connection.scalars(_idle(moment)))

    def delete(self, table_ids: Sequence[str], moment: int) -> set[str]:
        """Delete those of these tables that are still idle, and return them."""
        idle = _idle(moment).where(changes.c.table_id.in_(table_ids))
        deletion = sa.delete(changes).where(changes.c.table_id.in_(idle))
        with self.transaction() as connection:
            before = set(connection.scalars(idle))
            connection.execute(deletion)
            left = sa.select(changes.c.table_id).where(changes.c.table_id.in_(before)).distinct()
            return before - set(connection.scalars(left))


def _idle(moment: int) -> sa.Select[str]:
    table_id = changes.c.table_id
    return sa.select(table_id).group_by(table_id).having(sa.func.max(changes.c.at) < moment)
