"""Taking a file of records apart, before anything is known of the games in it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn

from bygones.core.errors import BygonesError, FileError, quoted
from bygones.core.play.tags import GAME_TAGS, NAME, check_tag, unescaped
from bygones.core.sentences import say
from bygones.core.setup import MAX_POSITION

QUOTES = "\"“”„«»'‘’"

_MAIL_QUOTING = re.compile(r"^[ \t]{0,9}>[> \t]*", re.M)
_FIRST_TAG = re.compile(
    rf"\[[ \t]{{0,9}}(?:{NAME}[ \t]{{0,99}}[{QUOTES}]|(?:{'|'.join(GAME_TAGS)})\b)|^\[board\]",
    re.I | re.M,
)
_FIRST_TURN = re.compile(rf"^[ \t{QUOTES}]{{0,9}}1[.…\t)]", re.M)
_TURN_1 = re.compile(rf"[{QUOTES}]?1(?:\)|[.\t](?! ?[.…]))")
_PIECE = re.compile(
    rf"""
      (?P<board> \[board\] (?P<toml>(?s:.*?)) (?: ^[ \t]{{0,99}}(?P<closed>\[/board\]) | \Z) )
    | (?P<tag> \[ [ \t]{{0,9}}
        (?: (?P<name>{NAME}) [ \t]{{0,99}} [{QUOTES}]
            # Mail programs wrap long lines, so a value may go on in a line that has no tag.
            (?P<value> (?:\\.|[^\\\n]|\n(?!\n|.*\[)){{0,{2 * MAX_POSITION}}}? \\?? ) [{QUOTES}]
          | (?P<word>[a-z]\w{{0,39}}) [ \t]{{1,99}}+ (?P<bare>[^\]\n{QUOTES}]++) )
        [ \t]{{0,9}} \] )
    | (?P<comment> \{{ [^{{}}]* \}} )
    | ; (?P<remark> .* )
    | (?P<bracket> [()] )
    | (?P<broken> [\[\]{{}}] .* )
    | (?P<moves> [^\s\[\]{{}}();] [^\n\[\]{{}}();]* )
    """,
    re.I | re.M | re.X,
)
_ENDING = re.compile(
    rf"""(?<!\S)
    (?: (?P<mark> 1\ ?[-–—]\ ?0 | 0\ ?[-–—]\ ?1 | (?:1/2|½|0\.5)\ ?[-–—]\ ?(?:1/2|½|0\.5) | \* )
      | (?P<who> (?:[^\W\d]{{1,40}}\ ){{0,3}} ) resign(?:s|ed)? )
    [.,!{QUOTES}]{{0,3}} (?!\S)""",
    re.I | re.X,
)
_CLOCK = re.compile(r"\[%clk ([0-9]{1,4}):([0-5]?[0-9]):([0-5]?[0-9](?:\.[0-9]{1,9})?)\]")
_PROSE = re.compile(r"(?=[^\s\d]+(?!\S))(?=.*[^\W\d_]{3})[^{}\n]+$", re.M)
"""A line that has a word of three letters, and no digit in its first word."""


class Line(NamedTuple):
    """Some text, with the line of the file that it is on."""

    text: str
    number: int


class Tag(NamedTuple):
    name: str
    value: str
    line: int


class Variation(NamedTuple):
    """What stands between round brackets."""

    text: str
    line: int
    at: int
    """How many entries of `Record.moves` come before it."""


@dataclass
class Record:
    """The text of one game, sorted into its parts."""

    source: str
    line: int
    title: list[Line] = field(default_factory=list)
    tags: dict[str, Tag] = field(default_factory=dict)
    """By lower-case name."""
    board: Line | None = None
    moves: list[Line] = field(default_factory=list)
    remarks: list[Line] = field(default_factory=list)
    """What follows each `;`."""
    variations: list[Variation] = field(default_factory=list)
    times: dict[int, float] = field(default_factory=dict)
    """The seconds of each `[%clk …]` comment, by how many entries of `moves` come before it."""
    resigner: Line | None = None
    """The words before "resigns", which may be none."""
    result: Line | None = None
    postscript: list[Line] = field(default_factory=list)
    """Prose below the moves, such as the end of a mail or the next game's title."""
    fault: FileError | None = None
    """The first thing that could not be sorted. It stops this game alone."""
    notices: list[str] = field(default_factory=list)

    @property
    def ended(self) -> bool:
        return bool(self.result or self.resigner)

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


def split_records(text: str, source: str) -> Iterator[Record]:
    """Each record of a file. Whatever is above the first tag, or else turn 1, is a title."""
    return _Splitter(_MAIL_QUOTING.sub("", text), source).records()


class _Splitter:
    def __init__(self, text: str, source: str) -> None:
        first = _FIRST_TAG.search(text) or _FIRST_TURN.search(text)
        self.text, self.at = text, first.start() if first else 0
        above = text[: self.at].split("\n")
        self.line, self._counted = len(above), self.at
        self.record = Record(source, self.line)
        self.record.title = [Line(words, n) for n, words in enumerate(above, 1) if words]
        self.finished: list[Record] = []
        self.breaks = 0
        """How many line ends come before the present piece."""

    def records(self) -> Iterator[Record]:
        while piece := self._next():
            if piece["tag"] or piece["board"] or _FIRST_TAG.match(piece[0]):
                self._header(piece)
            elif piece["moves"]:
                self._moves(piece)
            elif piece[0] == "(":
                self._variation(piece)
            elif piece["remark"] is not None:
                self.record.remarks.append(Line(piece["remark"], self.line))
            elif not piece["comment"]:
                self._refuse(_unpaired(piece[0]))
            elif clock := _CLOCK.search(piece[0]):
                hours, minutes, seconds = map(float, clock.groups())
                time = round(3600 * hours + 60 * minutes + seconds, 3)
                self.record.times[len(self.record.moves)] = time
            while self.finished:
                yield self.finished.pop(0)
        yield self.record

    def _next(self) -> re.Match[str] | None:
        """`at` is where to read on from, and `line` is that of the piece."""
        piece = _PIECE.search(self.text, self.at)
        if piece:
            self.breaks = self.text.count("\n", self.at, piece.start())
            self.line += self.text.count("\n", self._counted, piece.start())
            self._counted, self.at = piece.span()
        return piece

    def _refuse(self, cause: str, line: int | None = None) -> None:
        record = self.record
        record.fault = record.fault or FileError(cause, line or self.line, record.source)

    def _begin_another(self) -> None:
        self.finished.append(self.record)
        self.record = Record(self.record.source, self.line, title=self.record.postscript)

    def _header(self, piece: re.Match[str]) -> None:
        name = piece["name"] or piece["word"] or ""
        record, again = self.record, name.lower() in self.record.tags
        # The remains of a broken tag look like moves, but the tags below are still the same game's.
        remains = record.fault and record.tags and not again and self.breaks < 2
        if (record.moves and not remains) or record.ended or (again and name.lower() == "format"):
            self._begin_another()
        record = self.record
        if piece["broken"]:
            self._refuse(_unpaired(piece[0]))
        elif piece["board"]:
            if record.board or not piece["closed"]:
                self._refuse(
                    say("a record has at most one [Board], which ends with a line [/Board]")
                )
            record.board = Line(piece["toml"], self.line)
        elif not record.fault:
            self._tag(name, piece["value"] or piece["bare"] or "")

    def _tag(self, name: str, written: str) -> None:
        value = unescaped(" ".join(part.strip() for part in written.split("\n")).strip())
        if re.search(r'\[ ?\w+ ?"', written):
            self._refuse(say('the tag {name} runs into the next one: end it with "]', name=name))
        try:
            check_tag(name, value, self.record.tags)
        except BygonesError as error:
            self._refuse(str(error))
        self.record.tags[name.lower()] = Tag(name, value, self.line)

    def _moves(self, piece: re.Match[str]) -> None:
        record, words = self.record, piece["moves"]
        set_apart = self.breaks > 1 or bool(self.breaks and (record.ended or record.postscript))
        if set_apart and (record.moves or record.ended) and (prose := self._prose(piece)):
            record.postscript.append(Line(prose, self.line))
            self.at = piece.start() + len(prose)
            return
        if self.breaks and self._starts_again(piece):
            self._begin_another()
        if self.text.startswith(")", self.at) and re.search(r"(?<![^\s\"“])\d{1,9}$", words):
            words, self.at = f"{words}.", self.at + 1  # a turn number written as 1)
        start = 0
        for ending in _ENDING.finditer(words):
            self._add(words[start : ending.start()])
            self._end(ending)
            start = ending.end()
        self._add(words[start:])

    def _prose(self, piece: re.Match[str]) -> str:
        found = _PROSE.match(self.text, piece.start())
        line = _FIRST_TAG.split(found[0], 1)[0] if found else ""
        ending = _ENDING.search(line)
        return "" if ending and not (ending["mark"] and self.record.result) else line

    def _starts_again(self, piece: re.Match[str]) -> bool:
        """Below tags, turn 1 may come again after a deal, so it takes a title to begin a game."""
        record = self.record
        if not (record.moves and _TURN_1.match(self.text, piece.start())):
            return False
        if record.postscript or record.tags:
            return bool(record.postscript)
        last = record.moves[-1].text
        still_turn_1 = self.breaks < 2 and _TURN_1.match(last) and not re.search(r"\s2[.\t]", last)
        return bool(_TURN_1.match(record.moves[0].text)) and not still_turn_1

    def _add(self, words: str) -> None:
        if not words.strip(f" \t.…{QUOTES}"):
            return
        if self.record.ended:
            self._begin_another()
        self._take_back_postscript()
        self.record.moves.append(Line(words, self.line))

    def _take_back_postscript(self) -> None:
        """The game goes on below it, so it must be moves."""
        self.record.moves += self.record.postscript
        self.record.postscript = []

    def _end(self, ending: re.Match[str]) -> None:
        if self.record.result if ending["mark"] else self.record.resigner:
            self._begin_another()
        if not self.record.ended:
            self._take_back_postscript()
        if ending["mark"]:
            self.record.result = Line(ending["mark"], self.line)
        else:
            self.record.resigner = Line(ending["who"].strip(), self.line)

    def _variation(self, opening: re.Match[str]) -> None:
        record, line, depth = self.record, self.line, 1
        while piece := self._next():
            if piece["tag"] or piece["board"]:
                self.at = piece.pos
                break
            if piece["broken"]:
                self._refuse(_unpaired(piece[0]))
            depth += (piece[0] == "(") - (piece[0] == ")")
            if not depth:
                text = self.text[opening.end() : piece.start()]
                record.variations.append(Variation(text, line, len(record.moves)))
                return
        self._refuse(say("a variation begins with ( but never ends"), line)


def _unpaired(text: str) -> str:
    if text == ")":
        return say("a variation ends with ) but never began")
    if text[0] in "{}":
        return say("a comment needs both of its braces, in {text}", text=quoted(text))
    return say('write a tag on one line as [Name "value"], not {text}', text=quoted(text))
