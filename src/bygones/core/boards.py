"""Board files: the keys that all games share. A game's `board` part reads the rest."""

import os
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from typing import Any

from bygones.core.box import Box
from bygones.core.box.registry import find_box
from bygones.core.errors import OptionError
from bygones.core.files.fields import Fields, read_toml, toml_string
from bygones.core.files.text import read_file
from bygones.core.sentences import say, tell

FORMAT = 1


@dataclass(frozen=True)
class Board:
    box: Box
    name: str
    plan: Any = field(repr=False)
    """The game's own frozen description of the board."""

    def to_toml(self) -> str:
        return (
            f'format = {FORMAT}\ngame = "{self.box.id}"\nname = {toml_string(self.name)}\n'
            f"{self.box.board.write(self.plan).rstrip()}\n"
        )


def read_board(data: str | bytes, source: str = "", first_line: int = 1) -> Board:
    return board_of(read_toml(data, source, first_line))


def board_of(fields: Fields) -> Board:
    version = fields.get("format", FORMAT)
    if version.number(1, 10**6) > FORMAT:
        version.fail(
            say(
                "board format {version} needs a newer Bygones; this one reads {format}",
                version=str(version.value),
                format=FORMAT,
            )
        )
    try:
        box = find_box(fields["game"].text())
        part = box.board
    except OptionError as error:
        fields["game"].fail(str(error))
    name = fields.get("name", "").text() or tell(say("Untitled"))
    return Board(box, name, part.read(fields.without("format", "game", "name")))


def read_board_file(path: str | os.PathLike[str]) -> Board:
    return read_board(read_file(path), str(path))


@cache
def shipped_board(box: Box, name: str) -> Board:
    board = read_board((files(box.package) / "boards" / f"{name}.toml").read_text("utf-8"), name)
    return replace(board, name=say(board.name))  # ours is in the catalogues, unlike a user's
