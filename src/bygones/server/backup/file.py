"""A backup's file.

The first line gives the format. The last says how many changes came between, and their hash.
"""

import hashlib
import io
import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated, NamedTuple, TextIO, cast

from msgspec import Meta, Struct

from bygones.core.errors import BygonesError, FileError
from bygones.core.files.outputs import Kind
from bygones.core.files.text import encoding_of, why
from bygones.service.changes import Change
from bygones.service.encoding import decode, encode
from bygones.service.journal import Entry

FORMAT = 3
MAX_LINE = 10_000_000

_TABLE = re.compile(r'"table": ?"([0-9a-f]{1,32})"')


class _Head(Struct):
    bygones_backup: int


class _Line(Struct):
    table: Annotated[str, Meta(pattern=r"^[0-9a-f]{1,32}$")]
    version: int
    at: Annotated[int, Meta(ge=0, lt=2**37)]
    change: Change


class _Foot(Struct):
    changes: int
    sha256: str | None = None


class Line(NamedTuple):
    number: int
    text: str


class Writer:
    def __init__(self, file: TextIO) -> None:
        self._file, self._count, self._hash = file, 0, hashlib.sha256()
        print(encode(_Head(FORMAT)).decode(), file=file)

    def add(self, lines: Sequence[Line]) -> None:
        for _, text in lines:
            print(text, file=self._file)
            self._hash.update(text.encode())
        self._count += len(lines)

    def finish(self) -> None:
        foot = _Foot(changes=self._count, sha256=self._hash.hexdigest())
        print(encode(foot).decode(), file=self._file)


def line_of(entry: Entry) -> Line:
    place = f'"table":{json.dumps(entry.table_id)},"version":{entry.version},"at":{entry.at}'
    return Line(0, f'{{{place},"change":{entry.change}}}')


def journal_in(lines: Sequence[Line]) -> list[Entry]:
    """One table's lines as its journal. The error has the line, and no source."""
    journal = []
    for version, (number, text) in enumerate(lines):
        try:
            line = decode(text, _Line)
        except BygonesError as error:
            raise FileError(str(error), number) from None
        if line.version != version:
            raise FileError("it lacks an earlier change", number)
        journal.append(Entry(line.table, line.version, line.at, line.change.stored()))
    return journal


def _is_whole(path: Path) -> bool:
    return all(journal_in(lines) for _, lines in tables_in(path))


BACKUP = Kind("a whole backup that this version can read", _is_whole)


def tables_in(path: Path, *, whole: bool = True) -> Iterator[tuple[str, list[Line]]]:
    """Each table's id and lines. If the file must be `whole`, that is checked after the last."""
    table_id = "?"

    def table_of(line: Line) -> str:
        """A line that has lost its id spoils the table before it, which may have ended there."""
        nonlocal table_id
        table_id = found[1] if (found := _TABLE.search(line.text[:99])) else table_id
        return table_id

    return ((one, list(lines)) for one, lines in groupby(_changes(path, whole), table_of))


def _changes(path: Path, whole: bool) -> Iterator[Line]:
    lines, source, digest = _lines(path), str(path), hashlib.sha256()
    number, text = next(lines, Line(1, ""))
    if not (version := _format_of(text)):
        raise FileError("this is not a backup made by `bygones backup`", number, source)
    if version > FORMAT:
        raise FileError(f"backup format {version} needs a newer Bygones", number, source)
    cause = "the backup is cut short"
    for count, (number, text) in enumerate(lines):
        if text.startswith('{"changes"'):
            foot = _foot(text)
            if foot.changes != count or next(lines, None):
                cause = "lines have been added or lost"
            elif version > 1 and foot.sha256 != digest.hexdigest():
                cause = "the backup has been changed since it was made"
            else:
                return
            break
        digest.update(text.encode())
        yield Line(number, text)
    if whole:
        raise FileError(cause, number, source)


def _foot(text: str) -> _Foot:
    try:
        return cast("_Foot", decode(text, _Foot))
    except BygonesError:
        return _Foot(changes=-1)


def _format_of(text: str) -> int | None:
    try:
        return cast("_Head", decode(text, _Head)).bygones_backup
    except BygonesError:
        return None


def _lines(path: Path) -> Iterator[Line]:
    """Those that are not blank. A backup is too large for `read_file`."""
    try:
        with path.open("rb") as data:
            # A lone surrogate stands for a byte that is no letter, and spoils only its own line.
            file = io.TextIOWrapper(data, encoding_of(data.peek(64)[:64]), "surrogateescape")
            for number, text in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
                if len(text) == MAX_LINE:
                    cause = f"the line is over the limit of {MAX_LINE:,} characters"
                    raise FileError(cause, number, str(path))
                if text := text.strip("\ufeff \t\n"):
                    yield Line(number, re.sub(r"[\ud800-\udfff]", "\0", text))
    except OSError as error:
        raise FileError(f"cannot be read: {why(error)}", source=str(path)) from None
    except UnicodeError:
        raise FileError("this is not a backup, or is not in UTF-8", source=str(path)) from None
