"""Sentences: whole templates with named arguments, so that they can be told to anyone.

`say("{Mover} {mover:wins|win}.", mover=who(setup, 0))` is the English text "Red wins.", and `tell`
makes it "Ann wins.", "You win." or "Du gewinnst." `docs/languages.md` lists the forms of a field.

All that a player reads is made by `say`, and is told in the language that is spoken when it is
shown. `+`, an f-string or a method of `str` gives plain English, so join sentences by `paragraph`.

A server says the same things at table after table. So a sentence is made once and kept, with its
wording for each listener, and telling it only puts in the names.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from bygones.core.languages import ENGLISH, Language, spoken
from bygones.core.templates import Field, parsed

_MOST_KEPT = 20_000
_BLANKS = tuple(chr(0xD800 + seat) for seat in range(4))
"""Where the four seats' names go. These are surrogates, which no valid text holds."""


class Who(NamedTuple):
    seats: tuple[int, ...]
    names: tuple[str, ...]
    """By colour, for when no voice gives others."""


class Voice(NamedTuple):
    """Who is listening, and what each seat is called."""

    names: Sequence[str]
    you: int | None = None


class Sentence(str):
    """English text that names seats by colour, and remembers its template."""

    __slots__ = ("arguments", "names_someone", "template", "wordings")
    template: str
    arguments: Mapping[str, object]
    names_someone: bool
    wordings: dict[Language | tuple[Language, int | None], str]
    """By language or, with blanks for the names, by that and the seat that is "you"."""


_kept: dict[Hashable, Sentence] = {}


_PLAIN = {str, int, Who}


class _Seat(Hashable, Protocol):
    @property
    def name(self) -> str: ...


class _Seated(Protocol):
    @property
    def seats(self) -> Sequence[_Seat]: ...


def who(setup: _Seated, *seats: int, name: str = "") -> Who:
    """Seats as an argument. `name` stands for them all by colour, as "Red" does for a couple."""
    return _who(tuple(setup.seats), seats, name)


@lru_cache(maxsize=1024)
def _who(places: tuple[_Seat, ...], seats: tuple[int, ...], name: str) -> Who:
    numbers = tuple(map(int, seats))
    return Who(numbers, (name,) if name else tuple(places[seat].name for seat in numbers))


def template(text: str) -> str:
    """Marks a template for the catalogues, where it is not written inside the call of `say`."""
    return text


def say(template: str, /, **arguments: object) -> str:
    key = template, *arguments, *_identities(arguments.values())
    if (sentence := _kept.get(key)) is None:
        sentence = Sentence(_fill(template, arguments, None, ENGLISH))
        sentence.template, sentence.arguments, sentence.wordings = template, arguments, {}
        sentence.names_someone = _names_someone(arguments.values())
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
    return joined(sentences, " ")


def joined(parts: Iterable[str], sign: str) -> str:
    """`sign.join` of those that are not empty, each of which can still be told."""
    kept = [part for part in parts if part]
    template, names = _joining(len(kept), sign)
    return say(template, **dict(zip(names, kept, strict=True)))


@lru_cache(maxsize=256)
def _joining(count: int, sign: str) -> tuple[str, list[str]]:
    """A template for so many parts, and their names in it."""
    names = [f"p{n}" for n in range(count)]
    return sign.join(f"{{{name}}}" for name in names), names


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


def as_data(value: Any) -> Any:
    """A sentence as JSON, so that it can be stored and told later in any language."""
    if type(value) is Sentence:
        return {"say": value.template, "with": {k: as_data(v) for k, v in value.arguments.items()}}
    if type(value) is Who:
        return {"seats": list(value.seats), "names": as_data(list(value.names))}
    if type(value) is list:
        return list(map(as_data, value))
    return value if isinstance(value, str | float) else int(value)


def from_data(data: Any) -> Any:
    match data:
        case {"say": text, "with": arguments}:
            return say(text, **{name: from_data(one) for name, one in arguments.items()})
        case {"seats": seats, "names": names}:
            return Who(tuple(seats), tuple(from_data(names)))
    return list(map(from_data, data)) if isinstance(data, list) else data


def tell(text: str, voice: Voice | None = None) -> str:
    """A sentence in this voice and the spoken language, as a plain `str`. Other text stays."""
    return tell_in(spoken(), text, voice)


def tell_in(language: Language, text: str, voice: Voice | None) -> str:
    if type(text) is not Sentence:
        return str(text)
    if not (voice and text.names_someone):
        return text.wordings.get(language) or _word(text, language, None)
    told = text.wordings.get((language, voice.you)) or _word(text, language, voice)
    for blank, name in zip(_BLANKS, voice.names, strict=False):
        told = told.replace(blank, name)
    return told


def _word(text: Sentence, language: Language, voice: Voice | None) -> str:
    wording = language.messages.get(text.template, text.template)
    told = _fill(wording, text.arguments, voice and Voice(_BLANKS, voice.you), language)
    text.wordings[(language, voice.you) if voice else language] = told
    return told


def _names_someone(values: Iterable[object]) -> bool:
    return any(
        type(value) is Who
        or (type(value) is Sentence and value.names_someone)
        or (type(value) is list and _names_someone(value))
        for value in values
    )


def _fill(
    template: str,
    arguments: Mapping[str, object],
    voice: Voice | None,
    language: Language,
    shown: str | None = None,
) -> str:
    """In a form, `shown` stands for `#`."""
    told = ""
    for text, field in parsed(template):
        told += text if shown is None else text.replace("#", shown)
        if not field:
            continue
        value = arguments[field.name]
        if type(value) is Who:
            keys, words = _seats(value, field, voice, language)
        else:
            keys, words = _value(value, field, voice, language)
        if field.forms:
            form = next(field.forms[key] for key in (*keys, "other") if key in field.forms)
            words = _fill(form, arguments, voice, language, words)
        told += words[:1].upper() + words[1:] if field.opens else words
    return told


def _value(
    value: object, field: Field, voice: Voice | None, language: Language
) -> tuple[Sequence[str], str]:
    """The keys of the forms that fit, the best first, and the value in words."""
    if isinstance(value, str):
        return (value, "one"), tell_in(language, value, voice)
    if isinstance(value, list) and not field.forms:
        words = [tell_in(language, item, voice) for item in value]
        return (), language.listing(words, "or" if field.spec == "or" else "standard")
    if not field.forms:
        return (), language.number(value, field.spec) if field.spec else str(value)
    count: Any = len(value) if isinstance(value, list) else value
    return (str(count), language.locale.plural_form(int(count))), str(count)


def _seats(
    them: Who, field: Field, voice: Voice | None, language: Language
) -> tuple[Sequence[str], str]:
    if voice:
        others = [voice.names[seat] for seat in them.seats if seat != voice.you]
    else:
        others = [tell_in(language, name, None) for name in them.names]
    if not voice or voice.you not in them.seats:
        names = language.listing(others)
        return ["one"] * (len(others) == 1), f"{names}'s" if field.spec == "'s" else names
    if field.spec == "'s":
        return (), "your"
    if others and "you-and" in field.forms:
        return ("you-and",), language.listing(others)
    you = language.messages.get(_YOU, _YOU)
    return ["you"] * (not others), language.listing([you, *others])


_YOU = template("you")
