"""Where a terminal game is kept."""

import secrets
import time
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from bygones.core.box.registry import variants_of
from bygones.core.errors import BygonesError
from bygones.core.files.atomic import expanded, write_file, writing
from bygones.core.files.folders import data_root
from bygones.core.files.outputs import Kind, check_output
from bygones.core.play.game import Game
from bygones.core.records.reading import read_record


class SaveFile:
    """A record that is rewritten as its game goes on. With no path, it is in the data folder."""

    def __init__(self, game: Game, path: str | None = None) -> None:
        """Raises `FileError` if `path` holds anything but this game as it is or was."""
        self.path = expanded(path) if path else _own_path(game)
        self.named = bool(path)
        if path:
            check_output(path, Kind("a record of this game so far", partial(_leads_to, game)))
        self._game, self._written = game, game.to_record()

    def save(self) -> Path | None:
        """What else the file holds, such as comments, is kept at the path returned."""
        with writing(self.path):
            if not self.named:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            found = self.path.read_bytes() if self.path.is_file() else b""
        kept = None
        if found not in (b"", self._written.encode()):
            kept = _unused(self.path, ".bak")
            write_file(kept, found)
        record = self._game.to_record()
        if found != record.encode():
            write_file(self.path, record)
        self._written = record
        return kept


def _leads_to(game: Game, file: Path) -> bool:
    for named in [None, game.id, *(variant.id for variant in variants_of(game.setup.box))]:
        with suppress(BygonesError):  # a record need not say which game it is of
            earlier = read_record(file, game=named)
            # Tiles that a record hides are dealt afresh at each reading, with a notice.
            redealt = earlier.notices and earlier.length == game.length
            if earlier.setup == game.setup and (
                redealt or earlier.history == game.history[: earlier.length]
            ):
                return True
    return False


def _own_path(game: Game) -> Path:
    folder = data_root() / "saved"
    began = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}"  # two may share a second
    return folder / f"{game.setup.named.id}-{began}.txt"


def _unused(stem: Path, suffix: str) -> Path:
    paths = (Path(f"{stem}{f'.{n}' if n else ''}{suffix}") for n in count())
    return next(path for path in paths if not path.exists())
