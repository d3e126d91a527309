"""Sentences: whole templates with named arguments, so that they can be told to anyone.

`say("{Mover} {mover:wins|win}.", mover=who(setup, 0))` is the text "Red wins.", and `tell` makes
it "Ann wins." or "You win." A field may be:

| field | gives |
|---|---|
| `{mover}` | the argument; for seats, their names or "you" |
| `{Mover}` | the same at the start of a sentence: "You" |
| `{mover:'s}` | the possessive: "Ann's" or "your" |
| `{mover:wins|win}` | the second word for "you" or for several, and else the first |
| `{tiles:a tile|# tiles}` | the same for a number or a list, with `#` for how many |

An argument may be a sentence, or a list of texts, which is told as "a, b and c". Joining sentences
with `+` or in an f-string gives plain text that names colours: use `paragraph` or `series`.
`ask` makes a prompt, which speaks to the player on turn.

A server says the same things at table after table. So a sentence is made once and kept, with its
wording for each listener, and telling it only puts in the names.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from string import Formatter
from typing import Any, NamedTuple, Protocol, cast

from bygones.core.seats import MAX_PLAYERS, Seat

_REQUEST = "{Mover}: {task}."
_MOST_KEPT = 20_000
_BLANKS = tuple(chr(0xD800 + seat) for seat in range(MAX_PLAYERS))
"""Where the names go. These are surrogates, which no valid text holds."""


class Who(NamedTuple):
    seats: tuple[int, ...]
    names: tuple[str, ...]
    """By colour, for when no voice gives others."""


class Voice(NamedTuple):
    """Who is listening, and what each seat is called."""

    names: Sequence[str]
    you: int | None = None


class Sentence(str):
    """Text that names seats by colour, and remembers its template."""

    __slots__ = ("arguments", "template", "wordings")
    template: str
    arguments: Mapping[str, object]
    wordings: dict[int | None, str] | None
    """By the seat that is "you", with blanks for names. None if it names nobody."""


_kept: dict[Hashable, Sentence] = {}


_PLAIN = {str, int, Who}


class _Seated(Protocol):
    @property
    def seats(self) -> Sequence[Seat]: ...


def who(setup: _Seated, *seats: int, name: str = "") -> Who:
    """Seats as an argument. `name` stands for them all by colour, as "Red" does for a couple."""
    return _who(tuple(setup.seats), seats, name)


@lru_cache(maxsize=1024)
def _who(places: tuple[Seat, ...], seats: tuple[int, ...], name: str) -> Who:
    numbers = tuple(map(int, seats))
    return Who(numbers, (name,) if name else tuple(places[seat].name for seat in numbers))


def say(template: str, /, **arguments: object) -> str:
    key = template, *arguments, *_identities(arguments.values())
    if (sentence := _kept.get(key)) is None:
        sentence = Sentence(_fill(template, arguments, None))
        sentence.template, sentence.arguments = template, arguments
        sentence.wordings = {} if _names_someone(arguments.values()) else None
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[key] = sentence
    return sentence


def _identities(values: Iterable[Any]) -> list[object]:
    """Equal texts may be told differently, so a sentence counts by its address.

    That stays its own while the sentence that it is an argument of is kept.
    """
    return [
        value
        if (kind := type(value)) in _PLAIN
        else (list, *_identities(value))
        if kind is list
        else (kind, id(value) if kind is Sentence else value)
        for value in values
    ]


def paragraph(sentences: Iterable[str]) -> str:
    """Sentences one after another, each of which can still be told."""
    return _joined([sentence for sentence in sentences if sentence], " ", " ")


def series(clauses: Sequence[str], joint: str = "and") -> str:
    """Like a list, but with a comma before its "and", since clauses have their own "and"s."""
    return _joined(clauses, ", ", f", {joint} ")


def _joined(parts: Sequence[str], joint: str, last_joint: str) -> str:
    template, names = _joining(len(parts), joint, last_joint)
    return say(template, **dict(zip(names, parts, strict=True)))


@lru_cache(maxsize=256)
def _joining(count: int, joint: str, last_joint: str) -> tuple[str, list[str]]:
    """A template for so many parts, and their names in it."""
    names = [f"p{n}" for n in range(count)]
    fields = [f"{{{name}}}" for name in names]
    return last_joint.join(filter(None, [joint.join(fields[:-1]), *fields[-1:]])), names


def ask(mover: Who, task: str) -> str:
    """A prompt: "Red: spin.", or for a listener in a seat, "Your turn: spin." or "Ann to spin." """
    return say(_REQUEST, mover=mover, task=task)


def merged(clauses: Iterable[str]) -> list[str]:
    """Neighbours with one template become one: "takes a1", "takes d2" is "takes a1 and d2".

    Only arguments that are lists are joined, and the others must agree.
    """
    kept: list[str] = []
    for clause in clauses:
        last = kept[-1] if kept else None
        if isinstance(last, Sentence) and isinstance(clause, Sentence) and _alike(last, clause):
            joined = {name: items + _lists(clause)[name] for name, items in _lists(last).items()}
            kept[-1] = say(last.template, **{**last.arguments, **joined})
        else:
            kept.append(clause)
    return kept


def _lists(sentence: Sentence) -> dict[str, list[str]]:
    return {name: value for name, value in sentence.arguments.items() if isinstance(value, list)}


def _alike(one: Sentence, other: Sentence) -> bool:
    lists = _lists(one)
    if one.template != other.template or not lists:
        return False
    return all(value == other.arguments[n] for n, value in one.arguments.items() if n not in lists)


def tell(text: str, voice: Voice | None) -> str:
    """A sentence in this voice, as a plain `str`. Other text is left as it is."""
    if not voice or type(text) is not Sentence or text.wordings is None:
        return str(text)
    names, you = voice
    if (told := text.wordings.get(you)) is None:
        told = text.wordings[you] = _fill(text.template, text.arguments, Voice(_BLANKS, you))
    if names is not _BLANKS:
        for seat, name in enumerate(names):
            told = told.replace(_BLANKS[seat], name)
    return told


def listing(words: Sequence[str]) -> str:
    """Red; Red and Blue; Red, Blue and Green."""
    if len(words) == 1:
        return words[0]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _names_someone(values: Iterable[object]) -> bool:
    for value in values:
        if type(value) is Sentence:
            if value.wordings is not None:
                return True
        elif type(value) is Who or (type(value) is list and _names_someone(value)):
            return True
    return False


@lru_cache(maxsize=1024)
def _parsed(template: str) -> list[tuple[str, str, str, bool]]:
    """Each is some text, and then a field's argument, its form and whether it opens a sentence."""
    return [
        (text, (name or "").lower(), form or "", (name or "")[:1].isupper())
        for text, name, form, _ in Formatter().parse(template)
    ]


def _fill(template: str, arguments: Mapping[str, object], voice: Voice | None) -> str:
    told = ""
    if template == _REQUEST:
        template = _request(cast("Who", arguments["mover"]), voice)
    for text, name, form, opens in _parsed(template):
        if not name:
            told += text
        elif type(value := arguments[name]) is Who:
            told += text + _seats(value, form, voice, opens)
        elif form or opens:
            told += text + _field(value, form, voice, opens)
        elif type(value) is Sentence:  # these short ways are for a server, which says a great many
            told += text + (tell(value, voice) if voice else value)
        elif type(value) is str or type(value) is int:
            told += f"{text}{value}"
        else:
            told += text + _field(value, form, voice, opens)
    return told


def _field(value: object, form: str, voice: Voice | None, opens: bool) -> str:
    if "|" in form:
        count = len(value) if isinstance(value, list) else 1 if isinstance(value, str) else value
        return form.split("|")[count != 1].replace("#", str(count))
    if isinstance(value, list):
        text = listing([tell(item, voice) for item in value])
    else:
        text = tell(value, voice) if isinstance(value, str) else format(value, form)
    return text[:1].upper() + text[1:] if opens else text


def _request(mover: Who, voice: Voice | None) -> str:
    if voice is None or voice.you is None:
        return _REQUEST
    return "Your turn: {task}." if voice.you in mover.seats else "{Mover} to {task}."


def _seats(them: Who, form: str, voice: Voice | None, opens: bool) -> str:
    if not form and len(them.names) == len(them.seats) == 1:
        if voice is None:
            return them.names[0]
        if voice.you != them.seats[0]:
            return voice.names[them.seats[0]]
    with_you = voice is not None and voice.you in them.seats
    others = [voice.names[s] for s in them.seats if s != voice.you] if voice else list(them.names)
    if "|" in form:
        return form.split("|")[with_you or len(others) > 1]
    you = "You" if opens else "you"
    if form == "'s":
        return f"{you}r" if with_you else f"{listing(others)}'s"
    return listing([you, *others] if with_you else others)
