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
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from string import Formatter
from typing import NamedTuple, Protocol

from bygones.core.seats import Seat


class Who(NamedTuple):
    seats: tuple[int, ...]
    names: tuple[str, ...]
    """By colour, for when no voice gives others."""


class Voice(NamedTuple):
    """Who is listening, and what each seat is called."""

    names: Sequence[str]
    you: int | None = None


class _Request(NamedTuple):
    mover: Who
    task: str


class Sentence(str):
    """Text that names seats by colour, and remembers its template."""

    template: str
    arguments: Mapping[str, object]

    @cached_property
    def names_someone(self) -> bool:
        """If not, it is the same in every voice."""
        return any(map(_names_someone, self.arguments.values()))


class _Seated(Protocol):
    @property
    def seats(self) -> Sequence[Seat]: ...


def who(setup: _Seated, *seats: int, name: str = "") -> Who:
    """Seats as an argument. `name` stands for them all by colour, as "Red" does for a couple."""
    numbers = tuple(map(int, seats))
    return Who(numbers, (name,) if name else tuple(setup.seats[seat].name for seat in numbers))


def say(template: str, /, **arguments: object) -> str:
    sentence = Sentence(_fill(template, arguments, None))
    sentence.template, sentence.arguments = template, arguments
    return sentence


def paragraph(sentences: Iterable[str]) -> str:
    """Sentences one after another, each of which can still be told."""
    named = {f"s{n}": sentence for n, sentence in enumerate(filter(None, sentences))}
    return say(" ".join(f"{{{name}}}" for name in named), **named)


def series(clauses: Sequence[str], joint: str = "and") -> str:
    """Like a list, but with a comma before its "and", since clauses have their own "and"s."""
    fields = [f"{{c{n}}}" for n in range(len(clauses))]
    template = f", {joint} ".join(filter(None, [", ".join(fields[:-1]), *fields[-1:]]))
    return say(template, **{f"c{n}": clause for n, clause in enumerate(clauses)})


def ask(mover: Who, task: str) -> str:
    """A prompt: "Red: spin.", or for a listener in a seat, "Your turn: spin." or "Ann to spin." """
    return say("{request}", request=_Request(mover, task))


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
    if voice and isinstance(text, Sentence) and text.names_someone:
        return _fill(text.template, text.arguments, voice)
    return str(text)


def listing(words: Sequence[str]) -> str:
    """Red; Red and Blue; Red, Blue and Green."""
    if len(words) == 1:
        return words[0]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _names_someone(value: object) -> bool:
    if isinstance(value, list):
        return any(map(_names_someone, value))
    return value.names_someone if isinstance(value, Sentence) else isinstance(value, Who | _Request)


@lru_cache(maxsize=1024)
def _parsed(template: str) -> list[tuple[str, str, str, bool]]:
    """Each is some text, and then a field's argument, its form and whether it opens a sentence."""
    return [
        (text, (name or "").lower(), form or "", (name or "")[:1].isupper())
        for text, name, form, _ in Formatter().parse(template)
    ]


def _fill(template: str, arguments: Mapping[str, object], voice: Voice | None) -> str:
    told = ""
    for text, name, form, opens in _parsed(template):
        value = arguments[name] if name else ""
        if type(value) in (str, int) and not (form or opens):  # most are, and a server says many
            told += f"{text}{value}"
        else:
            told += text + _field(value, form, voice, opens)
    return told


def _field(value: object, form: str, voice: Voice | None, opens: bool) -> str:
    if isinstance(value, Who):
        return _seats(value, form, voice, opens)
    if isinstance(value, _Request):
        return _fill(_address(value.mover, voice), value._asdict(), voice)
    if "|" in form:
        count = len(value) if isinstance(value, list) else 1 if isinstance(value, str) else value
        return form.split("|")[count != 1].replace("#", str(count))
    if isinstance(value, list):
        text = listing([tell(item, voice) for item in value])
    else:
        text = tell(value, voice) if isinstance(value, str) else format(value, form)
    return text[:1].upper() + text[1:] if opens else text


def _address(mover: Who, voice: Voice | None) -> str:
    if voice is None or voice.you is None:
        return "{Mover}: {task}."
    return "Your turn: {task}." if voice.you in mover.seats else "{Mover} to {task}."


def _seats(them: Who, form: str, voice: Voice | None, opens: bool) -> str:
    with_you = voice is not None and voice.you in them.seats
    others = [voice.names[s] for s in them.seats if s != voice.you] if voice else list(them.names)
    if "|" in form:
        return form.split("|")[with_you or len(others) > 1]
    you = "You" if opens else "you"
    if form == "'s":
        return f"{you}r" if with_you else f"{listing(others)}'s"
    return listing([you, *others] if with_you else others)
