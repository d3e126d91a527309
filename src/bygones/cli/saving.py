"""Where a terminal game is kept."""

import secrets
import time
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from bygones.core.errors import FileError
from bygones.core.files.atomic import write_file
from bygones.core.files.text import why
from bygones.core.play.game import Game


class SaveFile:
    """A record that is rewritten as its game goes on. With no path, it is in the data folder."""

    def __init__(self, game: Game, path: str | None = None) -> None:
        self.path = _expanded(path) if path else _own_path(game)
        self.named = bool(path)
        self._game, self._written = game, game.to_record()

    def save(self) -> Path | None:
        """If the file held anything but this game, that is kept, at the path returned."""
        try:
            if not self.named:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            found = self.path.read_bytes() if self.path.is_file() else b""
        except (OSError, ValueError) as error:
            raise FileError(f"cannot be written: {why(error)}", None, str(self.path)) from None
        kept = None
        if found not in (b"", self._written.encode()):
            kept = _unused(self.path, ".bak")
            write_file(kept, found)
        record = self._game.to_record()
        if found != record.encode():
            write_file(self.path, record)
        self._written = record
        return kept


def _own_path(game: Game) -> Path:
    folder = user_data_path("bygones", appauthor=False) / "saved"
    began = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}"  # two may share a second
    return folder / f"{game.id}-{began}.txt"


def _expanded(path: str) -> Path:
    try:
        return Path(path).expanduser()
    except RuntimeError:
        cause = "~ stands for a home folder, and there is none of that name; did you mean ~/ ?"
        raise FileError(cause, source=path) from None


def _unused(stem: Path, suffix: str) -> Path:
    paths = (Path(f"{stem}{f'.{n}' if n else ''}{suffix}") for n in count())
    return next(path for path in paths if not path.exists())
