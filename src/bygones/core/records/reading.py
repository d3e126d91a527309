"""Reading records. `docs/records.md` gives the format, and what is forgiven."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from bygones.core.errors import BygonesError, FileError, IllegalTokenError
from bygones.core.files.text import MAX_BYTES, clean_text, read_file
from bygones.core.play.game import Game
from bygones.core.records.header import format_of, read_setup, variants_of
from bygones.core.records.moves import MAX_TOKENS, check_skipped, play_moves
from bygones.core.records.numbering import check_numbers
from bygones.core.records.results import read_result
from bygones.core.records.sheets import Sheet, sheets
from bygones.core.setup import Setup

__all__ = ["MAX_TOKENS", "read_one_of", "read_record", "read_records", "readers"]

MAX_GAMES = 20_000
MAX_BYTES_OF_MANY = 20 * MAX_BYTES

Text = str | bytes | os.PathLike[str]


def read_record(text: Text, source: str = "", *, game: str | None = None) -> Game:
    """The game in a record, or in the file at a `Path`, with every token checked.

    `source` names the file in errors. `game` says what was played where the record does not: a
    game's id, or `"morris"`.
    """
    first, *more = islice(_sheets(text, source, MAX_BYTES), 2)
    if more:
        first.fail("another game begins here, where one game was expected", more[0].line)
    return _read(first, game)


def read_records(text: Text, source: str = "", *, game: str | None = None) -> list[Game]:
    """Every game of a file, in order. A fault in any of them is raised."""
    return [_read(sheet, game) for sheet in list(_sheets(text, source, MAX_BYTES_OF_MANY))]


def read_one_of(text: Text, number: int, *, game: str | None = None) -> tuple[Game | None, int]:
    """The game with this number, counted from 1, if there is one; and how many the file holds."""
    found = list(_sheets(text, "", MAX_BYTES_OF_MANY))
    return _read(found[number - 1], game) if 0 < number <= len(found) else None, len(found)


def readers(text: Text, *, game: str | None = None) -> Iterator[Callable[[], Game]]:
    """For each game of a file, a call that reads it. So they can be counted at little cost."""
    return (partial(_read, sheet, game) for sheet in _sheets(text, "", MAX_BYTES_OF_MANY))


def _sheets(text: Text, source: str, most_bytes: int) -> Iterator[Sheet]:
    if isinstance(text, os.PathLike):
        text, source = read_file(text, most_bytes), source or os.fspath(text)
    elif isinstance(text, str | bytes):
        text = clean_text(text, source, most_bytes)
    else:
        raise BygonesError(f"text must be a str, bytes or a Path, not {type(text).__name__}")
    for count, sheet in enumerate(sheets(text, source)):
        if count == MAX_GAMES:
            sheet.fail(f"the file is over the limit of {MAX_GAMES:,} games", sheet.line)
        yield sheet


def _read(sheet: Sheet, named: str | None) -> Game:
    if not (sheet.tags or sheet.moves):
        sheet.fail('a record needs a tag such as [Game "triple-junction"], or moves', sheet.line)
    version, has_rules = format_of(sheet), "rules" in sheet.tags
    setup = read_setup(sheet, named, version)
    check_skipped(sheet, setup.box)
    try:
        game, numbers = play_moves(sheet, setup)
    except FileError as error:
        if has_rules or not isinstance(error.__cause__, IllegalTokenError):
            raise
        raise FileError(error.cause + _advice(sheet, setup), error.line, error.source) from error
    check_numbers(sheet, game, numbers, any_start=version == 1 or setup.position is not None)
    game.declared = read_result(sheet, game, version)
    if (count := sheet.value("plycount")).isdigit() and count != str(game.length):
        sheet.notices.append(f"PlyCount is {count}, but the record has {game.length} tokens.")
    if sheet.variations:
        sheet.notices.append(_variations_skipped(sheet.variations))
    game.tags = {tag.name: tag.value for tag in sheet.tags.values()}
    game.notices = sheet.notices
    return game


def _variations_skipped(lines: list[int]) -> str:
    if len(lines) == 1:
        return (
            f"Only the main line is read: the variation in brackets on line {lines[0]} is skipped."
        )
    return (
        f"Only the main line is read: {len(lines):,} variations in brackets are skipped, "
        f"the first on line {lines[0]}."
    )


def _advice(sheet: Sheet, setup: Setup) -> str:
    """How to name a variant, if the moves would all be legal in one."""
    for named in variants_of(setup.box):
        assert named.variant
        with suppress(BygonesError):
            options = {**named.variant.options, "position": setup.position}
            play_moves(replace(sheet, notices=[]), Setup.of(setup.box.id, setup.players, options))
            rules = " ".join(f"{name}={value}" for name, value in named.variant.options.items())
            return (
                f'; the moves fit regular {named.title}, so add [Rules "{rules}"] '
                f"or give --game {named.id}"
            )
    return ""
