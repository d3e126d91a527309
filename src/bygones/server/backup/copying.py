"""Making a backup and restoring one. Either way, every table is replayed before it is kept."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from bygones.core.box.registry import game_ids
from bygones.core.errors import BygonesError, FileError
from bygones.core.files.atomic import replacing
from bygones.core.files.outputs import check_output, kept
from bygones.server.backup import file
from bygones.server.storage.database import changes, expired, explained
from bygones.server.storage.store import Store
from bygones.service.changes import read_change
from bygones.service.errors import DatabaseError
from bygones.service.journal import Entry
from bygones.service.tables.table import Table

_GAME_TAG = re.compile(r'\[Game "([a-z0-9-]+)"\]')
_ADVICE = "--skip-damaged takes the healthy tables alone"


class Copied(NamedTuple):
    tables: int
    damaged: list[str]
    """A sentence on each table that was skipped."""
    updated: int = 0
    """Tables that gained the backup's newer changes."""
    up_to_date: int = 0
    diverged: Sequence[str] = ()
    """Tables that went one way in the database and another in the backup, and so were left."""


def back_up(store: Store, path: Path, *, skip_damaged: bool = False) -> Copied:
    """Write one moment of the store, which may be in use. An older backup goes only at the end."""
    check_output(path, file.BACKUP)
    tables, damaged = 0, []
    with replacing(path, private=True) as draft, store.transaction() as connection:
        _freeze(connection, check=not skip_damaged)
        earlier = _check_nothing_is_lost(connection, path)
        with draft.open("w", encoding="utf-8", newline="\n") as text:
            writer = file.Writer(text)
            for table_id in _table_ids(connection):
                try:
                    lines = [file.line_of(entry) for entry in _journal(connection, table_id)]
                    _replayed(lines)
                except BygonesError as error:
                    damaged.append(_damage(table_id, error))
                    if not skip_damaged:
                        raise DatabaseError(f"{damaged[0]}; {_ADVICE}") from None
                    if table_id in earlier:
                        raise kept(path, f"it holds table {table_id}, now damaged") from None
                else:
                    writer.add(lines)
                    tables += 1
            writer.finish()
        if sum(bool(file.journal_in(lines)) for _, lines in file.tables_in(draft)) != tables:
            raise FileError("does not read back as it was written", source=str(path))
    return Copied(tables, damaged)


def restore(store: Store, path: Path, *, skip_damaged: bool = False) -> Copied:
    """Add the backup's tables and newer changes, or nothing if it has a fault. None is removed."""
    added, damaged, updated, up_to_date, diverged = 0, [], 0, 0, []
    with store.transaction() as connection:
        for table_id, lines in file.tables_in(path, whole=not skip_damaged):
            try:
                journal = _replayed(lines)
            except FileError as error:
                damaged.append(_damage(table_id, error))
                if skip_damaged:
                    continue
                raise FileError(f"{damaged[0]}; {_ADVICE}", error.line, str(path)) from None
            stored = list(_journal(connection, table_id))
            if not _agree(stored, journal):
                diverged.append(table_id)
            elif newer := journal[len(stored) :]:
                connection.execute(sa.insert(changes), [store.storable(e)._asdict() for e in newer])
                added, updated = added + (not stored), updated + bool(stored)
            else:
                up_to_date += 1
    return Copied(added, damaged, updated, up_to_date, tuple(diverged))


def _check_nothing_is_lost(connection: sa.Connection, path: Path) -> set[str]:
    """Each change in an earlier backup must still be stored, or have expired. Gives its tables."""
    earlier: set[str] = set()
    lacking = []
    for table_id, lines in file.tables_in(path) if path.exists() and path.stat().st_size else ():
        earlier.add(table_id)
        saved, stored = file.journal_in(lines), list(_journal(connection, table_id))
        is_stored = len(stored) >= len(saved) and _agree(stored, saved)
        if not (is_stored or (not stored and _has_expired(connection, saved[-1]))):
            lacking.append(table_id)
    if lacking:
        more = f" and {len(lacking) - 1:,} more" if len(lacking) > 1 else ""
        raise kept(path, f"the database lacks some or all of its table {lacking[0]}{more}")
    return earlier


def _has_expired(connection: sa.Connection, last: Entry) -> bool:
    """A database that no server of this version has opened keeps no list of those."""
    if not sa.inspect(connection).has_table(expired.name):
        return False
    version = sa.select(expired.c.version).where(expired.c.table_id == last.table_id)
    return connection.scalar(version.where(expired.c.version >= last.version)) is not None


def _agree(one: Sequence[Entry], other: Sequence[Entry]) -> bool:
    """Whether the shorter journal begins the longer. A change has several spellings."""
    with suppress(BygonesError):
        return all(
            a.version == b.version
            and (a.change == b.change or read_change(a.change) == read_change(b.change))
            for a, b in zip(one, other, strict=False)
        )
    return False


def _freeze(connection: sa.Connection, *, check: bool) -> None:
    """Let all reads see one moment."""
    if connection.dialect.name != "sqlite":
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        return
    connection.exec_driver_sql("BEGIN")
    if (
        check
        and (found := connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()) != "ok"
    ):
        raise DatabaseError(f"the database is damaged ({' '.join(str(found).split())}); {_ADVICE}")


def _table_ids(connection: sa.Connection) -> Sequence[str]:
    return connection.scalars(sa.select(changes.c.table_id).distinct().order_by("table_id")).all()


def _journal(connection: sa.Connection, table_id: str) -> Iterator[Entry]:
    rows = sa.select(changes).where(changes.c.table_id == table_id).order_by(changes.c.version)
    with explained():
        yield from (Entry(*row) for row in connection.execute(rows))


def _replayed(lines: Sequence[file.Line]) -> list[Entry]:
    journal = file.journal_in(lines)
    if _is_of_another_package(journal[0]):
        return journal
    try:
        Table.of(journal)
    except Exception as error:  # whatever stops it here would stop a server too
        raise FileError(
            f"it does not replay: {error.__cause__ or error}", lines[0].number
        ) from None
    return journal


def _is_of_another_package(first: Entry) -> bool:
    """A server may have games that are not installed here. A garbled id of ours is damage."""
    named = _GAME_TAG.search(read_change(first.change).header or "")
    return named is not None and not get_close_matches(named[1], game_ids())


def _damage(table_id: str, error: BygonesError) -> str:
    return f"table {table_id} is damaged: {getattr(error, 'cause', error)}"
