"""Records: a game as plain text, fit to be typed by hand. `docs/records.md` gives the format."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bygones.core.boards import Board, read_board
from bygones.core.box.registry import find_box
from bygones.core.errors import BygonesError, FileError, OptionError, quoted
from bygones.core.files.text import clean_text
from bygones.core.options import read_pairs, whole_number
from bygones.core.play.game import Game
from bygones.core.play.record import FORMAT, MAX_TAG, OURS, SLIPS
from bygones.core.setup import CUSTOM, Setup

MAX_TOKENS = 100_000
MAX_TAGS = 100

_QUOTES = "\"“”„«»'‘’"
_TAG = rf"\[[ \t]*(?P<name>[a-z]\w{{0,39}})(?:[ \t]+|(?=[{_QUOTES}]))"
_FIRST_TAG = re.compile(
    rf"^[ \t]*(?:{_TAG}[{_QUOTES}]|\[[ \t]*(?:{'|'.join(OURS)})\b)", re.I | re.M
)
_PIECE = re.compile(
    rf"""
      (?P<board> \[board\] (?P<toml>(?s:.*?)) (?P<closed> ^[ \t]*\[/board\] | \Z) )
    | (?P<tag> {_TAG} (?: [{_QUOTES}] (?P<value>(?:\\.|[^\\\n]){{0,{2 * MAX_TAG}}}?) [{_QUOTES}]
                        | (?P<bare>[^\]\n{_QUOTES}]{{1,{MAX_TAG}}}) ) [ \t]{{0,9}} \] )
    | (?P<comment> \{{ [^}}]* \}} )
    | (?P<broken> [\[\]{{}}] .{{0,60}} )
    | (?P<number> [0-9]{{1,9}} [.…]+ )
    | (?P<token> [^\s\[\]{{}},]+ (?: [ \t]{{0,9}} , [ \t]{{0,9}} [^\s\[\]{{}},]+ )? | , )
    """,
    re.I | re.M | re.X,
)


@dataclass
class _Sheet:
    """A record taken apart. Each tag and token comes with its line."""

    source: str
    tags: dict[str, tuple[str, str, int]] = field(default_factory=dict)
    """By lower-case name: the name as written, the value and the line."""
    board: Board | None = None
    tokens: list[tuple[str, int]] = field(default_factory=list)

    @contextmanager
    def tag(self, name: str, default: str = "") -> Iterator[str]:
        """A tag's value. An error in the use of it is given the tag's line."""
        _, value, line = self.tags.get(name) or (name, default, self.tags["game"][2])
        try:
            yield value
        except BygonesError as error:
            raise FileError(str(error), line, self.source) from None


def read_record(text: str | bytes, source: str = "") -> Game:
    """The game in a record, every token checked. `source` names the file in errors."""
    sheet = _take_apart(clean_text(text, source), source)
    game = Game(_read_setup(sheet))
    game.tags = {name: value for key, (name, value, _) in sheet.tags.items() if key not in OURS}
    for token, line in sheet.tokens:
        try:
            game.play(token)
        except BygonesError as error:
            raise FileError(str(error), line, source) from error
    return game


def _take_apart(text: str, source: str) -> _Sheet:
    sheet = _Sheet(source)
    first = _FIRST_TAG.search(text)
    line, counted = 1, 0
    for piece in _PIECE.finditer(text, first.start() if first else len(text)):
        line += text.count("\n", counted, piece.start())
        counted = piece.start()
        if cause := _add(sheet, piece, line):
            raise FileError(cause, line, source)
    if "game" not in sheet.tags:
        line = min((tag[2] for tag in sheet.tags.values()), default=1)
        raise FileError('a record needs a tag such as [Game "triple-junction"]', line, source)
    return sheet


def _add(sheet: _Sheet, piece: re.Match[str], line: int) -> str | None:
    """Add a piece of the text to the sheet, or say why it does not belong."""
    if piece["token"]:
        if len(sheet.tokens) == MAX_TOKENS:
            return f"the record is over the limit of {MAX_TOKENS:,} tokens"
        sheet.tokens.append((piece["token"], line))
    elif piece["broken"]:
        if piece[0][0] in "{}":
            return f"a comment needs both of its braces, in {quoted(piece[0])}"
        return f'write a tag on one line as [Name "value"], not {quoted(piece[0])}'
    elif (piece["tag"] or piece["board"]) and sheet.tokens:
        return "a tag comes after the moves; a file holds one game, with its tags first"
    elif piece["tag"]:
        return _add_tag(sheet, piece, line)
    elif piece["board"]:
        if sheet.board or not piece["closed"]:
            return "a record has at most one [Board], which ends with a line [/Board]"
        sheet.board = read_board(piece["toml"], sheet.source, line)
    return None


def _add_tag(sheet: _Sheet, piece: re.Match[str], line: int) -> str | None:
    name, key = piece["name"], piece["name"].lower()
    if key in sheet.tags:
        return f"the tag {name} is given twice"
    if key in SLIPS:
        return f"there is no tag {name}; did you mean {SLIPS[key]}?"
    if len(sheet.tags) == MAX_TAGS:
        return f"the record is over the limit of {MAX_TAGS} tags"
    value = re.sub(r"\\(.)", r"\1", piece["value"] or piece["bare"] or "").strip()
    if len(value) > MAX_TAG:
        return f"the tag {name} is over the limit of {MAX_TAG:,} characters"
    sheet.tags[key] = name, value, line
    return None


def _read_setup(sheet: _Sheet) -> Setup:
    with sheet.tag("format", str(FORMAT)) as version:
        if whole_number("Format", version, range(1, 10**6)) > FORMAT:
            raise OptionError(
                f"record format {version} needs a newer Bygones; this one reads {FORMAT}"
            )
    with sheet.tag("game") as name:
        game = find_box(name).id
    with sheet.tag("players", "2") as players:
        Setup.of(game, players)
    with sheet.tag("rules") as rules:
        pairs = re.sub(r" ?= ?", "=", re.sub(r"[\s,;]+", " ", rules)).split()
        options: dict[str, object] = {**read_pairs(pairs)}
        board = str(options.get("board", CUSTOM if sheet.board else "")).lower()
        if sheet.board and board != CUSTOM:
            raise OptionError(f"with a [Board] in the record, write board={CUSTOM} or no board")
        if not sheet.board and (board == CUSTOM or board.endswith(".toml")):
            raise OptionError("a record stands alone: put the board between [Board] and [/Board]")
        if sheet.board:
            options["board"] = sheet.board
        return Setup.of(game, players, options)
