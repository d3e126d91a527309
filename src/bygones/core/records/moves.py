"""The moves of a record: its words sorted into tokens and turn numbers, and then played."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from bygones.core.box import Box
from bygones.core.errors import BygonesError, FileError, IllegalTokenError, quoted
from bygones.core.play.game import Game
from bygones.core.play.spelling import code_of, tidy
from bygones.core.records.sheets import Line, Sheet
from bygones.core.setup import Setup

MAX_TOKENS = 100_000
DEALT = "This record leaves out what its player could not see, so that has been dealt afresh."

_WORD = re.compile(r"(?P<number>[0-9]{1,9})(?P<dots>[.…]+|:(?!\S))|(?P<word>\S+)")
_ANNOTATION = re.compile(r"\$[0-9]{1,3}$|(?<![^\w])[!?]{1,2}$")
_NUMBERED = re.compile(r"(?<!\S)[0-9]{1,9}[.…\t]+ *(\S+)")


class Number(NamedTuple):
    """A turn number."""

    value: int
    at: int
    """How many tokens come before it."""
    line: int
    continues: bool
    """As in `3...`, which marks a later seat's move."""


def play_moves(sheet: Sheet, setup: Setup) -> tuple[Game, list[Number]]:
    words = list(_words(sheet, setup))
    game, numbers = Game(setup), []
    if setup.has_secrets and setup.box.has("dealing"):
        words = _dealt(sheet, setup, words)
    words.reverse()
    while words:
        word = words.pop()
        if isinstance(word, Number):
            numbers.append(word._replace(at=game.length))
            continue
        token, line = word
        if words and isinstance(after := words[-1], Line) and _pair(game, token, after.text):
            token = f"{token},{after.text}"
            words.pop()
        try:
            game.play(token)
        except BygonesError as error:
            dealt = isinstance(error, IllegalTokenError) and DEALT in sheet.notices
            also = "; we found no deal of the unseen tokens that allows it" if dealt else ""
            raise FileError(f"{error}{also}", line, sheet.source) from error
    return game, numbers


def tokens_typed(setup: Setup, text: str) -> list[str]:
    """The tokens on a line that a person typed. Bare numbers are left as they are."""
    lettered = re.search("[a-z]", text, re.I)
    words = (_respelt(setup, [text])[0] if lettered else text).split()
    return [token for word in words for token in _tokens_in(setup.box, word)]


def check_skipped(sheet: Sheet, box: Box) -> None:
    """A title or a remark is skipped, so it must not be where moves or rules have strayed."""
    options = "|".join(option.name for option in box.options.OPTIONS)
    for text, line in sheet.title:
        if looks_like_moves(box, text[:200]):
            sheet.fail("these moves come above the tags; put the tags first", line)
        if stray := re.search(rf'\b({options}) ?=\S{{0,40}}|\b\w{{1,40}} ?"[^"]{{0,99}}"\]', text):
            sheet.fail(f'write a tag on one line as [Name "value"], not {quoted(stray[0])}', line)
    for text in dict.fromkeys(remark.text for remark in sheet.remarks):
        if _only_moves(box, text[:200].replace(";", " ")):
            line = next(remark.number for remark in sheet.remarks if remark.text == text)
            sheet.fail("a ; begins a comment, but moves follow it; put spaces between moves", line)


def looks_like_moves(box: Box, text: str) -> bool:
    """Whether text is nothing but tokens, or has one after a turn number."""
    respelt = _respelt(_usual(box), [text])[0]
    numbered = (_ANNOTATION.sub("", word).rstrip(",") for word in _NUMBERED.findall(respelt))
    return _only_moves(box, text) or any(code_of(box, word) is not None for word in numbered)


def opens_like(box: Box, text: str) -> bool:
    """Whether text has a token that a game can begin with. Nothing is compiled to find out."""
    setup = _usual(box)
    listed = np.zeros(box.kernel.MAX_LEGAL, np.int64)
    opening = listed[: box.kernel.legal(setup.rules[0], setup.first_state[0], listed)].tolist()
    return any(code_of(box, word) in opening for word in _respelt(setup, [text])[0].split()[:3])


@cache
def _usual(box: Box) -> Setup:
    return Setup.of(box.id, box.about.PLAYERS[0])


def _only_moves(box: Box, text: str) -> bool:
    if re.search("[a-z]", text, re.I):  # numbers alone are more likely a date than points
        text = _respelt(_usual(box), [text])[0]
    words = [word.rstrip(",") for *_, word in _WORD.findall(tidy(text)) if word]
    return bool(words) and all(code_of(box, word) is not None for word in words)


def _respelt(setup: Setup, lines: Sequence[str]) -> Sequence[str]:
    tidied = {line: tidy(line) for line in set(lines)}
    lines = [tidied[line] for line in lines]
    return setup.box.dialect.respell(setup, lines) if setup.box.has("dialect") else lines


def _words(sheet: Sheet, setup: Setup) -> Iterator[Line | Number]:
    try:
        lines = _respelt(setup, [line.text for line in sheet.moves])
    except BygonesError as error:
        sheet.fail(str(error), sheet.moves[0].number)
    count = 0
    for text, (_, line) in zip(lines, sheet.moves, strict=True):
        for place, found in enumerate(_WORD.finditer(text)):
            if found["number"]:
                yield Number(int(found["number"]), 0, line, found["dots"] in ("...", "…"))
            elif place == 0 and _is_bare_number(setup.box, found[0]):
                yield Number(int(found[0]), 0, line, False)
            else:
                for token in _tokens_in(setup.box, found[0]):
                    count += 1
                    yield Line(token, line)
            if count > MAX_TOKENS:
                sheet.fail(f"the record is over the limit of {MAX_TOKENS:,} tokens", line)


def _is_bare_number(box: Box, word: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,9}", word)) and word not in box.codes


def _tokens_in(box: Box, word: str) -> list[str]:
    """Commas part tokens, unless the whole word has the form of one."""
    if word in box.codes:
        return [word]
    bare = _ANNOTATION.sub("", word)
    whole = bare.lower() in box.codes or box.notation.never_legal(bare.lower()[:99])
    parts = (_ANNOTATION.sub("", part) for part in ([bare] if whole else bare.split(",")))
    return list(filter(None, parts))


def _pair(game: Game, first: str, second: str) -> bool:
    """Whether two words are one token with its comma left out, as in `H5 W3`."""
    box = game.setup.box
    joined = box.codes.get(f"{first},{second}".lower())
    if joined is None:
        return False
    legal = game.timeline.legal()
    return joined in legal or code_of(box, first) not in legal


def _dealt(sheet: Sheet, setup: Setup, words: list[Line | Number]) -> list[Line | Number]:
    tokens = [word.text for word in words if isinstance(word, Line)]
    if not any(token.endswith("?") for token in tokens):
        return words
    sheet.notices.append(DEALT)
    dealt = iter(setup.box.dealing.deal(setup, tokens, Random()))
    return [word._replace(text=next(dealt)) if isinstance(word, Line) else word for word in words]
