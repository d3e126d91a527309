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
from bygones.core.play.record import MAX_TOKENS
from bygones.core.play.spelling import code_of, tidy
from bygones.core.play.standing import Declared
from bygones.core.records.splitting import QUOTES, Line, Record, Variation
from bygones.core.sentences import joined, say
from bygones.core.setup import Setup

MAX_TITLE_LINES = 1000
MAX_VARIATIONS = 10_000
DEALT = say("This record leaves out what its player could not see, so that has been dealt afresh.")

_WORD = re.compile(r"(?P<number>[0-9]{1,9})(?P<dots>[.…]+(?: [.…]+)?|:(?!\S))|(?P<word>\S+)")
_ANNOTATION = re.compile(r"\$[0-9]{1,3}$|(?<![^\w])[!?]{1,2}$")
_LONGEST_BRACKETED = 40
_PUNCTUATION = f".…{QUOTES}"
_NUMBERED = re.compile(r"(?<!\S)[0-9]{1,9}[.…\t)]+ *(\S+)")


class Number(NamedTuple):
    """A turn number."""

    value: int
    at: int
    """How many tokens come before it."""
    line: int
    continues: bool
    """As in `3...`, which marks a later seat's move."""


Word = Line | Number | Variation | float
"""A float is the time on a clock."""


def play_moves(record: Record, setup: Setup) -> tuple[Game, list[Number], list[int]]:
    """The game, its turn numbers, and the line of each variation that was skipped."""
    words = list(_words(record, setup))
    game, numbers, skipped = Game(setup), [], []
    times: dict[int, float] = {}
    if setup.has_secrets and setup.box.has("dealing"):
        words = _dealt(record, setup, words)
    words.reverse()
    while words:
        word = words.pop()
        if isinstance(word, Number):
            numbers.append(word._replace(at=game.length))
            continue
        if isinstance(word, float):
            times[game.length - 1] = word
            continue
        following = words[-1].text if words and isinstance(words[-1], Line) else ""
        if isinstance(word, Variation):
            if tokens := _rest_of_turn(game, word.text, following):
                words += [Line(token, word.line) for token in reversed(tokens)]
            else:
                skipped.append(word.line)
            continue
        token, line = word
        if following and _pair(game, token, following):
            token = f"{token},{following}"
            words.pop()
        try:
            game.play(token)
        except BygonesError as error:
            dealt = isinstance(error, IllegalTokenError) and DEALT in record.notices
            also = say("we found no deal of the unseen tokens that allows it") if dealt else ""
            raise FileError(joined([str(error), also], "; "), line, record.source) from error
    times.pop(-1, None)
    game.declared = Declared(times=tuple(times.items()))
    return game, numbers, skipped


def _rest_of_turn(game: Game, bracketed: str, following: str) -> list[str]:
    """The tokens in brackets, if they finish a turn, as in `g7(xd2)`, and offer no other move."""
    box, line = game.setup.box, game.timeline
    if len(bracketed) > _LONGEST_BRACKETED or not game.length:
        return []
    tokens = tokens_typed(game.setup, bracketed)
    first = code_of(box, tokens[0]) if tokens else None
    if first not in line.legal() or code_of(box, following) in line.legal():
        return []
    turn, last = game.turn, line.codes[-1]
    line.rewind(game.length - 1)
    goes_on = game.turn == turn and first not in line.legal()
    line.advance(last)
    return tokens if goes_on else []


def tokens_typed(setup: Setup, text: str) -> list[str]:
    """The tokens on a line that a person typed. Bare numbers are left as they are."""
    lettered = re.search("[a-z]", text, re.I)
    words = (_respelt(setup, [text])[0] if lettered else text).split()
    return [token for word in words for token in _tokens_in(setup.box, word)]


def check_skipped(record: Record, box: Box) -> None:
    """A title or a remark is skipped, so it must not be where moves or rules have strayed."""
    options = "|".join(option.name for option in box.options.OPTIONS)
    for prose in record.title, record.postscript:
        if len(prose) > MAX_TITLE_LINES:
            cause = say(
                "the text around the record is over the limit of {most:,} lines",
                most=MAX_TITLE_LINES,
            )
            record.fail(cause, prose[MAX_TITLE_LINES].number)
    if len(record.variations) > MAX_VARIATIONS:
        cause = say("the record is over the limit of {most:,} variations", most=MAX_VARIATIONS)
        record.fail(cause, record.variations[MAX_VARIATIONS].line)
    if record.postscript and not record.ended:
        _check_postscript(record, box)
    for text, line in record.title:
        if looks_like_moves(box, text[:200]):
            record.fail(say("these moves come above the tags; put the tags first"), line)
        if stray := re.search(rf'\b({options}) ?=\S{{0,40}}|\b\w{{1,40}} ?"[^"]{{0,99}}"\]', text):
            record.fail(
                say('write a tag on one line as [Name "value"], not {text}', text=quoted(stray[0])),
                line,
            )
    for text in dict.fromkeys(remark.text for remark in record.remarks):
        if _only_moves(box, text[:200].replace(";", " ")):
            line = next(remark.number for remark in record.remarks if remark.text == text)
            record.fail(
                say("a ; begins a comment, but moves follow it; put spaces between moves"), line
            )


def _check_postscript(record: Record, box: Box) -> None:
    if any(has_token(box, line.text) for line in record.postscript):
        record.moves = record.moves + record.postscript
    else:
        text, line = record.postscript[0]
        record.notices.append(
            say(
                "The text from line {line} on is skipped: {text}.",
                line=line,
                text=quoted(text.strip()),
            )
        )


def has_token(box: Box, text: str) -> bool:
    """Whether any word of a line is a token, or the line is numbered as moves are."""
    words = re.split(r"[\s,]+", text[:200])
    if re.search("[a-z][0-9]", text[:200], re.I):
        words = _respelt(_usual(box), [text[:200]])[0].split()
    tokens = (token for word in words for token in _tokens_in(box, word))
    return bool(re.match(r"\W*[0-9]", text)) or any(code_of(box, t) is not None for t in tokens)


def looks_like_moves(box: Box, text: str) -> bool:
    """Whether text is nothing but tokens, or has one after a turn number."""
    respelt = _respelt(_usual(box), [text])[0]
    numbered = (_bare(word).rstrip(",") for word in _NUMBERED.findall(respelt))
    return _only_moves(box, text) or any(code_of(box, word) is not None for word in numbered)


def opens_like(box: Box, text: str) -> bool:
    """Whether text has a token that a game can begin with. Nothing is compiled to find out."""
    setup = _usual(box)
    listed = np.zeros(box.kernel.MAX_LEGAL, np.int64)
    opening = listed[: box.kernel.legal(setup.rules[0], setup.first_state[0], listed)].tolist()
    words = _respelt(setup, [text])[0].split()[:3]
    return any(code_of(box, _bare(word)) in opening for word in words)


@cache
def _usual(box: Box) -> Setup:
    return Setup.of(box.id, box.about.PLAYERS[0])


def _only_moves(box: Box, text: str) -> bool:
    if re.search("[a-z]", text, re.I):  # numbers alone are more likely a date than points
        text = _respelt(_usual(box), [text])[0]
    words = [word.rstrip(",.") for *_, word in _WORD.findall(tidy(text)) if word]
    return bool(words) and all(code_of(box, word) is not None for word in words)


def _respelt(setup: Setup, lines: Sequence[str]) -> Sequence[str]:
    tidied = {line: tidy(line.strip().strip(QUOTES)) for line in set(lines)}
    lines = [tidied[line] for line in lines]
    return setup.box.dialect.respell(setup, lines) if setup.box.has("dialect") else lines


def _words(record: Record, setup: Setup) -> Iterator[Word]:
    try:
        lines = _respelt(setup, [line.text for line in record.moves])
    except BygonesError as error:
        record.fail(str(error), record.moves[0].number)
    count, variations = 0, record.variations[::-1]
    for at, (text, (_, line)) in enumerate(zip(lines, record.moves, strict=True)):
        while variations and variations[-1].at == at:
            yield variations.pop()
        for place, found in enumerate(_WORD.finditer(text)):
            if found["number"]:
                yield Number(
                    int(found["number"]), 0, line, bool(re.search(r"…|\.{3}", found["dots"]))
                )
            elif place == 0 and _is_bare_number(setup.box, found[0]):
                yield Number(int(found[0]), 0, line, False)
            else:
                for token in _tokens_in(setup.box, found[0]):
                    count += 1
                    yield Line(token, line)
            if count > MAX_TOKENS:
                record.fail(
                    say("the record is over the limit of {most:,} tokens", most=MAX_TOKENS), line
                )
        if at + 1 in record.times:
            yield record.times[at + 1]
    yield from reversed(variations)


def _bare(word: str) -> str:
    """Without an annotation, or the full stop and quotes of a sentence around it."""
    return _ANNOTATION.sub("", word.strip(_PUNCTUATION))


def _is_bare_number(box: Box, word: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,9}", word)) and word not in box.codes


def _tokens_in(box: Box, word: str) -> list[str]:
    """Commas part tokens, unless the whole word has the form of one."""
    if word in box.codes:
        return [word]
    bare = _bare(word)
    whole = bare.lower() in box.codes or box.notation.never_legal(bare.lower()[:99])
    parts = (_ANNOTATION.sub("", part) for part in ([bare] if whole else bare.split(",")))
    return list(filter(None, parts))


def _pair(game: Game, first: str, second: str) -> bool:
    """Whether two words are one token with its comma left out, as in `H5 W3`."""
    box = game.setup.box
    both = box.codes.get(f"{first},{second}".lower())
    if both is None:
        return False
    legal = game.timeline.legal()
    return both in legal or code_of(box, first) not in legal


def _dealt(record: Record, setup: Setup, words: list[Word]) -> list[Word]:
    tokens = [word.text for word in words if isinstance(word, Line)]
    if not any(token.endswith("?") for token in tokens):
        return words
    record.notices.append(DEALT)
    dealt = iter(setup.box.dealing.deal(setup, tokens, Random()))
    return [word._replace(text=next(dealt)) if isinstance(word, Line) else word for word in words]
