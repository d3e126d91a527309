"""Backups: the journal as lines of JSON, which either kind of database can take back.

The first line gives the format, and the last how many changes came between.
"""

import codecs
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Annotated, NamedTuple, TextIO

import sqlalchemy as sa
from pydantic import BaseModel, Field, ValidationError

from bygones.core.errors import FileError
from bygones.core.files.atomic import replacing
from bygones.server.errors import invalid
from bygones.server.storage.changes import Change
from bygones.server.storage.database import changes
from bygones.server.storage.store import Entry, Store

FORMAT = 1
MAX_LINE = 10_000_000
_ROWS_AT_ONCE = 1000


class _Head(BaseModel):
    bygones_backup: int


class _Line(BaseModel):
    table: Annotated[str, Field(pattern=r"^[0-9a-f]{1,32}$")]
    version: int
    at: Annotated[int, Field(ge=0, lt=2**37)]
    change: Change


class _Foot(BaseModel):
    changes: int


class Restored(NamedTuple):
    tables: int
    left_alone: int
    """Tables that the database already had."""


def back_up(store: Store, path: Path) -> int:
    """Write one moment of the store, which may be in use. Return the number of tables."""
    tables = count = 0
    everything = sa.select(changes).order_by(changes.c.table_id, changes.c.version)
    with _replacing(path) as file, store.transaction() as connection:
        print(_Head(bygones_backup=FORMAT).model_dump_json(), file=file)
        rows = connection.execute(everything, execution_options={"yield_per": _ROWS_AT_ONCE})
        for table_id, version, at, change in rows:
            place = f'"table":{json.dumps(table_id)},"version":{version},"at":{at}'
            print(f'{{{place},"change":{change}}}', file=file)
            tables, count = tables + (version == 0), count + 1
        print(_Foot(changes=count).model_dump_json(), file=file)
    return tables


@contextmanager
def _replacing(path: Path) -> Iterator[TextIO]:
    """A file for its owner alone, which takes the place of an older backup only when whole."""
    if path.exists() and not (path.is_file() and _is_backup_or_empty(path)):
        raise FileError("is not a backup, so it will not be replaced", source=str(path))
    with replacing(path) as draft:
        draft.chmod(0o600)
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            yield file


def _is_backup_or_empty(path: Path) -> bool:
    try:
        first = next(_lines(path), None)
    except FileError:
        return False
    return first is None or bool(_format_of(first[1]))


def restore(store: Store, path: Path) -> Restored:
    """Add the backup's tables, or nothing if it has a fault. No table is ever replaced."""
    added = left_alone = 0
    with store.transaction() as connection:
        for table_id, journal in groupby(_entries(path), key=lambda entry: entry.table_id):
            if connection.scalar(sa.select(sa.exists().where(changes.c.table_id == table_id))):
                left_alone += 1
            else:
                connection.execute(sa.insert(changes), [entry._asdict() for entry in journal])
                added += 1
    return Restored(added, left_alone)


def _entries(path: Path) -> Iterator[Entry]:
    lines, source = _lines(path), str(path)
    number, text = next(lines, (1, ""))
    if not (version := _format_of(text)):
        raise FileError("this is not a backup made by `bygones backup`", number, source)
    if version > FORMAT:
        raise FileError(f"backup format {version} needs a newer Bygones", number, source)
    last: _Line | None = None
    for count, (number, text) in enumerate(lines):
        try:
            if text.startswith('{"changes"'):
                if _Foot.model_validate_json(text).changes != count or next(lines, None):
                    raise FileError("lines have been added or lost", number, source)
                return
            line = _Line.model_validate_json(text)
        except ValidationError as error:
            raise FileError(str(invalid(error.errors())), number, source) from None
        if not _follows(line, last):
            raise FileError(f"table {line.table} lacks an earlier change", number, source)
        yield Entry(line.table, line.version, line.at, line.change.stored())
        last = line
    raise FileError("the backup is cut short", number, source)


def _follows(line: _Line, last: _Line | None) -> bool:
    if last and last.table == line.table:
        return line.version == last.version + 1
    return line.version == 0 and bool(line.change.header and line.change.facts)


def _format_of(text: str) -> int | None:
    try:
        return _Head.model_validate_json(text).bygones_backup
    except ValidationError:
        return None


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """Those that are not blank, with their numbers. A backup is too large for `read_file`."""
    try:
        with path.open("rb") as data:
            wide = data.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
            file = io.TextIOWrapper(data, "utf-16" if wide else "utf-8-sig")
            for number, text in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
                if len(text) == MAX_LINE:
                    cause = f"the line is over the limit of {MAX_LINE:,} characters"
                    raise FileError(cause, number, str(path))
                if text.strip():
                    yield number, text.strip()
    except OSError as error:
        raise FileError(f"cannot be read: {error.strerror}", source=str(path)) from None
    except UnicodeError:
        raise FileError("this is not a backup, or is not in UTF-8", source=str(path)) from None
