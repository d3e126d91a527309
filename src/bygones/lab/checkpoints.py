"""Checkpoints: what an interrupted study or tournament has done, with a check against damage."""

import hashlib
import json
import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bygones
from bygones.core.errors import FileError
from bygones.core.files.atomic import write_file, writing
from bygones.core.files.outputs import Kind, check_output, start_of
from bygones.core.setup import Setup
from bygones.lab.entrants import Entrant, OwnBot

log = logging.getLogger("bygones.lab")

SAVE_SECONDS = 5
MAX_BYTES = 200_000_000

_VERSION = re.compile(rb'\{"format":\d+,"version":"([\w.+-]+)"')


class MismatchError(Exception):
    """The checkpoint is that of another run. An argument says how, if there is more to say."""


def begun_by(file: Path) -> str:
    """The version that played a run's first games. The oldest format does not name it."""
    with writing(file):
        if not (start := file.is_file() and start_of(file)):
            return bygones.__version__
    return found[1].decode() if (found := _VERSION.match(start)) else "0.1.0"


def drop(file: Path, kind: Kind) -> None:
    """For `--restart`, which is no licence to remove any other file."""
    with writing(file):
        if file.is_file():
            check_output(file, kind)
            file.unlink()


def save(
    file: Path, format_number: int, fingerprint: str, contents: object, bots: Iterable[Entrant]
) -> None:
    whole = {
        "format": format_number,
        "version": begun_by(file),
        "fingerprint": fingerprint,
        "check": digest(contents),
        "contents": contents,
        "bots": _sources(bots),
    }
    write_file(file, json.dumps(whole, separators=(",", ":")))


@contextmanager
def opened(file: Path, kind: Kind, run: str, advice: str) -> Iterator[dict[str, Any] | None]:
    """The file's JSON, or None if there is none. An error in the block is blamed on the file."""
    try:
        if file.exists() and (not file.is_file() or file.stat().st_size > MAX_BYTES):
            raise ValueError
        data = file.read_bytes() if file.exists() else b""
        yield dict(json.loads(data)) if data else None
        return
    except MismatchError as error:
        cause = str(error) or f"this is the progress of a different {run}"
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        cause = "the file is damaged or cannot be read"
    check_output(file, kind)  # or the advice would be wrong
    raise FileError(f"{cause}; {advice}", source=str(file))


def contents(
    whole: dict[str, Any], format_number: int, fingerprint: str, bots: Iterable[Entrant]
) -> Any:
    if whole["format"] != format_number or whole["fingerprint"] != fingerprint:
        raise MismatchError
    if whole["check"] != digest(whole["contents"]):
        raise ValueError
    for name, source in _sources(bots).items():
        if dict(whole.get("bots", {})).get(name, source) != source:
            raise MismatchError(f"the bot {name} has been changed since it played these games")
    if whole["version"] != bygones.__version__:
        log.warning("Bygones %s began this run, and its bots may differ.", whole["version"])
    return whole["contents"]


def _sources(bots: Iterable[Entrant]) -> dict[str, str]:
    return {bot.name: bot.revision for bot in bots if isinstance(bot, OwnBot) and bot.revision}


def described(setup: Setup) -> list[object]:
    """A set-up in terms that stay the same when its game gains an option."""
    board = setup.custom_board and setup.custom_board.to_toml()
    changed = sorted(setup.changed_options.items())
    return [setup.box.id, setup.players, changed, board, setup.position]


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()
