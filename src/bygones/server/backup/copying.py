"""Making a backup and restoring one. Either way, every table is replayed before it is kept."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from bygones.core.box.registry import game_ids
from bygones.core.errors import BygonesError, FileError
from bygones.core.files.atomic import replacing
from bygones.server.backup import file
from bygones.server.storage.database import changes, explained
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
    left_alone: int = 0
    """Tables that the database already had."""


def back_up(store: Store, path: Path, *, skip_damaged: bool = False) -> Copied:
    """Write one moment of the store, which may be in use. An older backup goes only at the end."""
    if path.exists() and not (path.is_file() and file.is_backup(path)):
        raise FileError("is not a backup, so it will not be replaced", source=str(path))
    tables, damaged = 0, []
    with replacing(path) as draft, store.transaction() as connection:
        draft.chmod(0o600)
        _freeze(connection, check=not skip_damaged)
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
                else:
                    writer.add(lines)
                    tables += 1
            writer.finish()
        if sum(bool(file.journal_in(lines)) for _, lines in file.tables_in(draft)) != tables:
            raise FileError("does not read back as it was written", source=str(path))
        if (damaged or not tables) and file.holds_tables(path):
            lack = "some tables are damaged" if damaged else "the database has no tables"
            raise FileError(f"is kept, since {lack}; name a new file", source=str(path))
    return Copied(tables, damaged)


def restore(store: Store, path: Path, *, skip_damaged: bool = False) -> Copied:
    """Add the backup's tables, or nothing if it has a fault. No table is ever replaced."""
    added, damaged, left_alone = 0, [], 0
    with store.transaction() as connection:
        for table_id, lines in file.tables_in(path, whole=not skip_damaged):
            try:
                journal = _replayed(lines)
            except FileError as error:
                damaged.append(_damage(table_id, error))
                if skip_damaged:
                    continue
                raise FileError(f"{damaged[0]}; {_ADVICE}", error.line, str(path)) from None
            if connection.scalar(sa.select(sa.exists().where(changes.c.table_id == table_id))):
                left_alone += 1
            else:
                connection.execute(sa.insert(changes), [entry._asdict() for entry in journal])
                added += 1
    return Copied(added, damaged, left_alone)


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
