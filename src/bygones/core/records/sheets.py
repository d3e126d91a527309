"""Taking a file of records apart, before anything is known of the games in it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn

from bygones.core.boards import Board, read_board
from bygones.core.errors import BygonesError, FileError, quoted
from bygones.core.play.record import MAX_TAG, MEANINGFUL

MAX_TAGS = 100
MAX_TITLE_LINES = 1000

_QUOTES = "\"“”„«»'‘’"
_TAG = rf"\[[ \t]{{0,9}}(?P<name>[a-z]\w{{0,39}})(?:[ \t]{{1,99}}|(?=[{_QUOTES}]))"
_FIRST_TAG = re.compile(
    rf"{_TAG}[{_QUOTES}]|\[[ \t]{{0,9}}(?:{'|'.join(MEANINGFUL)})\b|^\[board\]", re.I | re.M
)
_FIRST_TURN = re.compile(r"^[ \t]{0,9}1(?:[.…\t])", re.M)
_PIECE = re.compile(
    rf"""
      (?P<board> \[board\] (?P<toml>(?s:.*?)) (?P<closed> ^[ \t]{{0,99}}\[/board\] | \Z) )
    | (?P<tag> {_TAG}
        (?: [{_QUOTES}] (?P<value>(?:\\.|[^\\\n]){{0,{2 * MAX_TAG}}}? \\??) [{_QUOTES}]
          | (?P<bare>[^\]\n{_QUOTES}]{{1,{MAX_TAG}}}) ) [ \t]{{0,9}} \] )
    | (?P<comment> \{{ [^{{}}]* \}} )
    | ; (?P<remark> .* )
    | (?P<bracket> [()] )
    | (?P<broken> [\[\]{{}}] .{{0,60}} )
    | (?P<moves> [^\s\[\]{{}}();] [^\n\[\]{{}}();]* )
    """,
    re.I | re.M | re.X,
)
_RESULT = re.compile(
    r"(?<!\S)(1 ?[-–—] ?0|0 ?[-–—] ?1|(?:1/2|½|0\.5) ?[-–—] ?(?:1/2|½|0\.5)|\*)(?!\S)"
)


class Line(NamedTuple):
    """Some text, with the line of the file that it is on."""

    text: str
    number: int


class Tag(NamedTuple):
    name: str
    value: str
    line: int


@dataclass
class Sheet:
    """One record."""

    source: str
    line: int
    title: list[Line] = field(default_factory=list)
    tags: dict[str, Tag] = field(default_factory=dict)
    """By lower-case name."""
    board: Board | None = None
    moves: list[Line] = field(default_factory=list)
    remarks: list[Line] = field(default_factory=list)
    """What follows each `;`."""
    variations: list[int] = field(default_factory=list)
    """The line on which each begins."""
    result: Line | None = None
    notices: list[str] = field(default_factory=list)

    def fail(self, cause: str, line: int) -> NoReturn:
        raise FileError(cause, line, self.source)

    def value(self, name: str, default: str = "") -> str:
        return self.tags[name].value if name in self.tags else default

    @contextmanager
    def tag(self, name: str, default: str = "") -> Iterator[str]:
        """A tag's value. An error in the use of it is given the tag's line."""
        try:
            yield self.value(name, default)
        except FileError:
            raise
        except BygonesError as error:
            line = self.tags[name].line if name in self.tags else self.line
            raise FileError(str(error), line, self.source) from None


def sheets(text: str, source: str) -> Iterator[Sheet]:
    """Each record of a file. Whatever is above the first tag, or else turn 1, is a title."""
    first = _FIRST_TAG.search(text) or _FIRST_TURN.search(text)
    start = first.start() if first else 0
    sheet = Sheet(source, 1 + text.count("\n", 0, start))
    sheet.title = [Line(words, n) for n, words in enumerate(text[:start].split("\n"), 1) if words]
    if len(sheet.title) > MAX_TITLE_LINES:
        cause = f"the text above the record is over the limit of {MAX_TITLE_LINES:,} lines"
        sheet.fail(cause, sheet.title[MAX_TITLE_LINES].number)
    for piece, line in _main_line(text, start, sheet):
        if piece["moves"]:
            for n, words in enumerate(_RESULT.split(piece["moves"])):
                if sheet.result and words.strip():
                    yield sheet
                    sheet = Sheet(source, line)
                if n % 2:
                    sheet.result = Line(words, line)
                elif words.strip():
                    sheet.moves.append(Line(words, line))
        elif piece["bracket"]:
            sheet.variations.append(line)
        elif piece["remark"] is not None:
            sheet.remarks.append(Line(piece["remark"], line))
        else:
            repeated = "format" in sheet.tags and (piece["name"] or "").lower() == "format"
            if sheet.moves or sheet.result or repeated:
                yield sheet
                sheet = Sheet(source, line)
            (_add_tag if piece["tag"] else _add_board)(sheet, piece, line)
    yield sheet


def _main_line(text: str, start: int, sheet: Sheet) -> Iterator[tuple[re.Match[str], int]]:
    """The pieces in no comment or variation, and each variation's `(`, with their lines."""
    line, counted = sheet.line, start
    opened: list[int] = []
    for piece in _PIECE.finditer(text, start):
        line, counted = line + text.count("\n", counted, piece.start()), piece.start()
        if piece["broken"] and piece[0][0] in "{}":
            sheet.fail(f"a comment needs both of its braces, in {quoted(piece[0])}", line)
        elif piece["broken"]:
            sheet.fail(f'write a tag on one line as [Name "value"], not {quoted(piece[0])}', line)
        elif piece[0] == "(":
            if not opened:
                yield piece, line
            opened.append(line)
        elif piece[0] == ")":
            if not opened:
                sheet.fail("a variation ends with ) but never began", line)
            opened.pop()
        elif opened and (piece["tag"] or piece["board"]):
            break
        elif not opened and not piece["comment"]:
            yield piece, line
    if opened:
        sheet.fail("a variation begins with ( but never ends", opened[0])


def _add_board(sheet: Sheet, piece: re.Match[str], line: int) -> None:
    if sheet.board or not piece["closed"]:
        sheet.fail("a record has at most one [Board], which ends with a line [/Board]", line)
    sheet.board = read_board(piece["toml"], sheet.source, line)


def _add_tag(sheet: Sheet, piece: re.Match[str], line: int) -> None:
    name, written = piece["name"], piece["value"] or piece["bare"] or ""
    value = re.sub(r'\\(["\\\]])', r"\1", written).strip()
    if name.lower() in sheet.tags:
        sheet.fail(f"the tag {name} is given twice", line)
    if len(sheet.tags) == MAX_TAGS:
        sheet.fail(f"the record is over the limit of {MAX_TAGS} tags", line)
    if len(value) > MAX_TAG:
        sheet.fail(f"the tag {name} is over the limit of {MAX_TAG:,} characters", line)
    if re.search(r'\[ ?\w+ ?"', written):
        sheet.fail(f'the tag {name} runs into the next one: end it with "]', line)
    sheet.tags[name.lower()] = Tag(name, value, line)
