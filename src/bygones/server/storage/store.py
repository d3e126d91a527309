"""The journal in a database.

Every call here blocks, and raises `DatabaseError` if the database fails.
"""

import json
import math
import re
import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import cast

import sqlalchemy as sa

from bygones.server.storage.database import changes, explained, open_database
from bygones.service.errors import DatabaseError
from bygones.service.journal import Entry

CHANNEL = "bygones"
MAX_BATCH = 200
"""So many ids fit one notification, and so many rows one statement."""

_PROBE_SECONDS = 1
_READ = (
    sa.select(changes)
    .where(changes.c.table_id == sa.bindparam("id"), changes.c.version > sa.bindparam("after"))
    .order_by(changes.c.version)
)
_EXPIRE = sa.text(
    "INSERT INTO expired VALUES (:id, :last) ON CONFLICT (table_id) DO UPDATE SET version = :last"
)
_NOTIFY = sa.text(
    f"SELECT pg_notify('{CHANNEL}', note) FROM unnest(CAST(:notes AS text[])) AS note"
)


class Store:
    def __init__(self, url: str, *, create: bool = True) -> None:
        self.engine = open_database(url, create=create)
        self.shared = self.engine.name == "postgresql"
        """Whether other servers can be told of changes."""
        self._has_all_letters = not self.shared or self._encoding() in ("UTF8", "SQL_ASCII")
        self._probed, self._refused = -math.inf, 0
        """When a trial write last went well, and the size of a real one that has failed since."""

    def _encoding(self) -> object:
        with self.transaction() as connection:
            return connection.exec_driver_sql("SHOW server_encoding").scalar()

    def storable(self, entry: Entry) -> Entry:
        """For a database that is not UTF-8, JSON's escapes stand for the letters beyond ASCII."""
        if self._has_all_letters:
            return entry
        escaped = re.sub(r"[^\0-\x7f]+", lambda found: json.dumps(found[0])[1:-1], entry.change)
        return entry._replace(change=escaped)

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        with explained(), self.engine.begin() as connection:
            yield connection

    def append(self, entries: Sequence[Entry], sender: str = "") -> set[str]:
        """Store at most one entry a table, durably. Return the tables whose number was free."""
        try:
            return self._append([self.storable(entry) for entry in entries], sender)
        except DatabaseError:
            self._refused = max(len(entry.change) for entry in entries)
            raise

    def _append(self, entries: Sequence[Entry], sender: str) -> set[str]:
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
        """Whether moves can be stored. A full database still reads, so write, and take it back.

        Anyone can ask, so while all is well it writes only once a second.
        """
        if not self._refused and time.monotonic() < self._probed + _PROBE_SECONDS:
            self.read("")
            return
        probe = Entry(f"probe-{secrets.token_hex(8)}", 0, 0, secrets.token_hex(self._refused // 2))
        with self.transaction() as connection:
            connection.execute(sa.insert(changes), probe._asdict())
            connection.execute(sa.delete(changes).where(changes.c.table_id == probe.table_id))
        self._probed, self._refused = time.monotonic(), 0

    def idle_since(self, moment: int) -> list[str]:
        """The tables that have not changed since then."""
        with self.transaction() as connection:
            return list(connection.scalars(_idle(moment)))

    def delete(self, table_ids: Sequence[str], moment: int) -> set[str]:
        """Delete those of these tables that are still idle, and return them."""
        idle = _idle(moment).where(changes.c.table_id.in_(table_ids))
        deletion = sa.delete(changes).where(changes.c.table_id.in_(idle))
        with self.transaction() as connection:
            lasts = connection.execute(idle.add_columns(sa.func.max(changes.c.version))).all()
            connection.execute(deletion)
            left = sa.select(changes.c.table_id).where(changes.c.table_id.in_(table_ids)).distinct()
            kept = set(connection.scalars(left))
            gone = {table_id: version for table_id, version in lasts if table_id not in kept}
            if gone:
                connection.execute(_EXPIRE, [{"id": one, "last": gone[one]} for one in gone])
            return set(gone)


def _idle(moment: int) -> sa.Select[str]:
    table_id = changes.c.table_id
    return sa.select(table_id).group_by(table_id).having(sa.func.max(changes.c.at) < moment)
