"""Making a board and finding its mistakes, for the browser's workshop and `bygones board`."""

import tomllib
from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any, NamedTuple

from bygones.core.boards import Board, read_board, read_board_fields
from bygones.core.box import Box
from bygones.core.errors import FieldPath, FileError, OptionError
from bygones.core.fields import Fields
from bygones.core.forms import Form, WorkshopPart
from bygones.core.options import Value
from bygones.core.setup import Setup

MAX_MISTAKES = 20

Draft = dict[str, Any]
"""The keys and values of a board file."""


class Inspection(NamedTuple):
    board: Board | None
    """With mistakes, a board that does without the values at fault, if there is one."""
    mistakes: list[FileError]


def form_of(box: Box) -> Form:
    part: WorkshopPart = box.part("workshop")
    return part.FORM


def first_board(box: Box, name: str | None = None) -> Board:
    """A shipped board to start from, by default the usual one."""
    board = Setup.of(box.id, box.lid.PLAYERS[0], {"board": name} if name else {}).board
    if board is None:
        raise OptionError(f"{box.lid.TITLE} has no board to change")
    return board


def shuffled_board(box: Box, seed: int) -> Board:
    if not form_of(box).shuffle:
        raise OptionError(f"a board of {box.lid.TITLE} cannot be shuffled from a seed")
    part: WorkshopPart = box.part("workshop")
    return Board(box, f"Shuffle {seed}", part.shuffled(seed))


def usual_rules(box: Box, players: int) -> Mapping[str, Value]:
    """The options under which a board is tried, unless its maker chooses others."""
    Setup.of(box.id, players)
    wanted = form_of(box).preset if box.has("workshop") else ""
    return next((p.options for p in box.options.presets(players) if p.id == wanted), {})


def draft_of(board: Board) -> Draft:
    return tomllib.loads(board.to_toml())


def inspect_draft(box: Box, draft: Draft) -> Inspection:
    """A value that is left blank counts as missing."""
    table = {**_without_blanks(draft), "game": box.id}
    board, mistakes = inspect(Fields(table, (), "", ""))
    try:
        # Through its file, so that whatever is downloaded can be opened again.
        return Inspection(board and read_board(board.to_toml()), mistakes)
    except FileError as error:
        return Inspection(None, [*mistakes, error])


def inspect(fields: Fields) -> Inspection:
    """A reader stops at the first mistake, so set each one aside and read again."""
    table = deepcopy(fields.value)
    mistakes: list[FileError] = []
    dropped: Counter[str | int] = Counter()
    while len(mistakes) < MAX_MISTAKES:
        try:
            return Inspection(read_board_fields(replace(fields, value=table)), mistakes)
        except FileError as error:
            mistakes.append(_as_first_numbered(error, fields, dropped))
            if not _set_aside(table, error.field, dropped):
                break
    return Inspection(None, mistakes)


def _set_aside(table: Draft, path: FieldPath, dropped: Counter[str | int]) -> bool:
    """Drop or replace a faulty value, unless others could depend on it."""
    match path:
        case ("name",):
            del table["name"]
        case (str(key), int(index), *_):
            del table[key][index]
            dropped[key] += 1
        case (str(key), str(part), *_):
            usual = _usual_values(table["game"], key)
            table[key].pop(part, None)
            if part in usual:
                table[key][part] = usual[part]
        case _:
            return False
    return True


def _usual_values(game: str, key: str) -> Draft:
    usual = draft_of(first_board(Setup.of(game).box)).get(key, {})
    return {name.lower(): value for name, value in usual.items()}


def _as_first_numbered(error: FileError, fields: Fields, dropped: Counter[str | int]) -> FileError:
    """Entries are read in order, so those dropped from a list all came before this one."""
    match error.field:
        case (key, int(index), *rest) if dropped[key]:
            return replace(fields, path=(key, index + dropped[key], *rest)).error(error.cause)
        case _:
            return error


def _without_blanks(value: Any, depth: int = 3) -> Any:
    if depth and isinstance(value, dict):
        return {k.lower(): _without_blanks(v, depth - 1) for k, v in value.items() if v != ""}
    if depth and isinstance(value, list):
        return [_without_blanks(item, depth - 1) for item in value]
    return value
