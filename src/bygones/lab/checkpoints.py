"""Checkpoints: what an interrupted study or tournament has done, with a check against damage."""

import hashlib
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bygones
from bygones.core.errors import FileError
from bygones.core.files.atomic import write_file
from bygones.core.setup import Setup

log = logging.getLogger("bygones.lab")

SAVE_SECONDS = 5
MAX_BYTES = 200_000_000


class MismatchError(Exception):
    """The checkpoint is that of another run."""


def save(file: Path, format_number: int, fingerprint: str, contents: object) -> None:
    whole = {
        "format": format_number,
        "version": bygones.__version__,
        "fingerprint": fingerprint,
        "check": digest(contents),
        "contents": contents,
    }
    write_file(file, json.dumps(whole, separators=(",", ":")))


@contextmanager
def opened(file: Path, kind: str, advice: str) -> Iterator[dict[str, Any] | None]:
    """The file's JSON, or None if there is none. An error in the block is blamed on the file."""
    try:
        if file.exists() and (not file.is_file() or file.stat().st_size > MAX_BYTES):
            raise ValueError
        yield dict(json.loads(file.read_bytes())) if file.exists() else None
        return
    except MismatchError:
        cause = f"this is the progress of a different {kind}, or of a newer Bygones"
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        cause = "the file is damaged or cannot be read"
    raise FileError(f"{cause}; {advice}", source=str(file))


def contents(whole: dict[str, Any], format_number: int, fingerprint: str) -> Any:
    if whole["format"] != format_number or whole["fingerprint"] != fingerprint:
        raise MismatchError
    if whole["check"] != digest(whole["contents"]):
        raise ValueError
    if whole["version"] != bygones.__version__:
        log.info("The games so far were played by another version, whose bots may differ.")
    return whole["contents"]


def described(setup: Setup) -> list[object]:
    """A set-up in terms that stay the same when its game gains an option."""
    declared = zip(setup.box.options.OPTIONS, setup.values, strict=True)
    changed = {option.name: value for option, value in declared if value != option.default}
    board = setup.custom_board and setup.custom_board.to_toml()
    return [setup.box.id, setup.players, sorted(changed.items()), board, setup.position]


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()
