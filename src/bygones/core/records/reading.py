"""Reading records. `docs/records.md` gives the format, and what is forgiven."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from bygones.core.box.registry import find_box, game_ids, variants_of
from bygones.core.errors import BygonesError, FileError, IllegalTokenError
from bygones.core.files.text import clean_text, read_file
from bygones.core.play.game import Game
from bygones.core.play.record import MAX_TOKENS
from bygones.core.records.header import NOT_A_RECORD, format_of, read_setup
from bygones.core.records.moves import check_skipped, has_token, play_moves
from bygones.core.records.numbering import check_numbers
from bygones.core.records.results import read_result
from bygones.core.records.splitting import Record, split_records
from bygones.core.sentences import joined, say
from bygones.core.setup import Setup

__all__ = ["MAX_TOKENS", "read_record", "read_records", "readers"]

MAX_GAMES = 20_000
MAX_BYTES = 20_000_000

Text = str | bytes | os.PathLike[str]


def read_record(text: Text, source: str = "", *, game: str | None = None) -> Game:
    """The game in a record, or in the file at a `Path`, with every token checked.

    `source` names the file in errors. `game` says what was played where the record does not: a
    game's id, or `"morris"`.
    """
    first, *more = islice(_records(text, source), 2)
    if more:
        if fault := first.fault or more[0].fault:
            raise fault
        first.fail(say("another game begins here, where one game was expected"), more[0].line)
    return _read(first, game)


def read_records(text: Text, source: str = "", *, game: str | None = None) -> list[Game]:
    """Every game of a file, in order. A fault in any of them is raised."""
    return [_read(record, game) for record in list(_records(text, source))]


def readers(text: Text, *, game: str | None = None) -> Iterator[Callable[[], Game]]:
    """For each game of a file, a call that reads it, or raises that game's own `FileError`.

    Only a fault of the whole file, such as its size, is raised while they are listed.
    """
    return (partial(_read, record, game) for record in _records(text, ""))


def _records(text: Text, source: str) -> Iterator[Record]:
    if isinstance(text, os.PathLike):
        text, source = read_file(text, MAX_BYTES), source or os.fspath(text)
    elif isinstance(text, str | bytes):
        text = clean_text(text, source, MAX_BYTES)
    else:
        raise BygonesError(f"text must be a str, bytes or a Path, not {type(text).__name__}")
    for box in map(find_box, game_ids() if "[" not in text else ()):
        text = box.dialect.tagged(text) if box.has("dialect") else text
    for count, record in enumerate(split_records(text, source)):
        if count == MAX_GAMES:
            record.fail(
                say("the file is over the limit of {most:,} games", most=MAX_GAMES), record.line
            )
        yield record


def _read(record: Record, named: str | None) -> Game:
    if record.fault:
        raise record.fault
    if not (record.tags or record.moves):
        record.fail(NOT_A_RECORD, record.line)
    record = replace(record, tags=dict(record.tags), notices=[])  # so that it can be read again
    version, has_tags, has_rules = format_of(record), bool(record.tags), "rules" in record.tags
    setup = read_setup(record, named, version)
    if not (has_tags or any(has_token(setup.box, line.text) for line in record.moves[:99])):
        record.fail(NOT_A_RECORD, record.line)
    check_skipped(record, setup.box)
    try:
        game, numbers, skipped = play_moves(record, setup)
    except FileError as error:
        if has_rules or not isinstance(error.__cause__, IllegalTokenError):
            raise
        cause = joined([error.cause, _advice(record, setup)], "; ")
        raise FileError(cause, error.line, error.source) from error
    check_numbers(record, game, numbers, any_start=version == 1 or setup.position is not None)
    game.declared = read_result(record, game, version)
    if (count := record.value("plycount")).isdigit() and count != str(game.length):
        record.notices.append(
            say(
                "PlyCount is {count}, but the record has {length} tokens.",
                count=count,
                length=game.length,
            )
        )
    if skipped:
        record.notices.append(_variations_skipped(skipped))
    game.tags = {tag.name: tag.value for tag in record.tags.values()}
    game.notices = record.notices
    return game


def _variations_skipped(lines: list[int]) -> str:
    return say(
        "Only the main line is read: the variation in brackets on line {line} is skipped."
        if len(lines) == 1
        else "Only the main line is read: {count:,} variations in brackets are skipped, "
        "the first on line {line}.",
        count=len(lines),
        line=lines[0],
    )


def _advice(record: Record, setup: Setup) -> str:
    """How to name a variant, if the moves would all be legal in one."""
    for named in variants_of(setup.box):
        with suppress(BygonesError):
            options = {**named.options, "position": setup.position}
            play_moves(replace(record, notices=[]), Setup.of(setup.box.id, setup.players, options))
            return say(
                'the moves fit regular {title}, so name it in a tag [Game "{id}"]',
                title=named.title,
                id=named.id,
            )
    return ""
