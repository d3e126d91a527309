"""The rule for every file that a user names as an output.

A file that is there is replaced only if it is an earlier output of the same kind, and holds nothing
that the command could not make again. Each command asks before its work. Only the module that
writes a kind of file knows that kind, so it supplies the `Kind`.
"""

import hashlib
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bygones.core.errors import FileError
from bygones.core.files.atomic import expanded, write_file, writing

_START = 4096
_SEAL = re.compile(rb"(.*)<!-- Bygones (\w+) -->\n", re.S)
_MOST_BYTES = 200_000_000


class Kind(NamedTuple):
    name: str
    """It completes "the file is not …"."""
    is_replaceable: Callable[[Path], object]
    """Whether a file with something in it is such an output. It may raise `ValueError` for no."""


def check_output(path: str | os.PathLike[str], kind: Kind) -> None:
    """Raises `FileError` unless an output of this kind can and may be written at `path`."""
    with writing(path):
        file = expanded(path)
        if file.is_dir():
            raise OSError("it is a folder")
        if not file.exists() and not file.resolve().parent.is_dir():
            raise OSError("there is no such folder")
        if not file.is_file() or not file.stat().st_size:  # a pipe or a device holds nothing
            return
        try:
            if kind.is_replaceable(file):
                return
        except (ValueError, RecursionError):
            pass
    raise kept(path, f"it is not {kind.name}")


def write_output(path: str | os.PathLike[str], kind: Kind, content: str | bytes) -> None:
    """It checks again, since the work may have taken hours."""
    check_output(path, kind)
    write_file(path, content)


def kept(path: str | os.PathLike[str], reason: str) -> FileError:
    cause = f"will not be replaced, since {reason}; choose another name, or move the file away"
    return FileError(cause, source=str(path))


def start_of(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(_START)


def contents_of(file: Path) -> bytes:
    if file.stat().st_size > _MOST_BYTES:
        raise ValueError("far larger than any output that is read whole")
    return file.read_bytes()


def sealed(markup: str) -> str:
    """SVG or HTML with its own hash in a last comment, by which any later edit shows."""
    return f"{markup}<!-- Bygones {hashlib.sha256(markup.encode()).hexdigest()} -->\n"


def is_sealed(file: Path) -> bool:
    found = _SEAL.fullmatch(contents_of(file))
    return found is not None and hashlib.sha256(found[1]).hexdigest().encode() == found[2]
