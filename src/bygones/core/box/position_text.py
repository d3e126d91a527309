"""The form that positions share: entries such as `red=a7,d7 turn=blue`, on one line."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NoReturn

from bygones.core.errors import OptionError, out_of_range, quoted, unknown
from bygones.core.sentences import say

NONE: Final = "-"
"""An empty list, where leaving the entry out would mean something else."""

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))


def impossible(cause: str) -> NoReturn:
    raise OptionError(say("the position is impossible: {cause}", cause=cause))


def unreadable(cause: str) -> NoReturn:
    raise OptionError(say("cannot read the position: {cause}", cause=cause))


def join_entries(entries: Mapping[str, object]) -> str:
    """A list is joined by commas. An entry that is 0, empty or None is left out."""
    return " ".join(
        f"{key}={','.join(map(str, value)) if isinstance(value, list) else value}"
        for key, value in entries.items()
        if value
    )


def split_entries(text: str) -> dict[str, list[str]]:
    """Each key's words, in lower case. Spaces, commas and semicolons all part words."""
    words = re.findall(r"=|[^=\s,;]+", text.translate(_DASHES).lower())
    entries: dict[str, list[str]] = {}
    value = None
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word != "=" and following == "=":
            key = word.replace("_", "-")
            if key in entries:
                unreadable(say("{key} is given twice", key=quoted(key)))
            value = entries[key] = []
        elif value is None:
            break
        elif word not in ("=", NONE):
            value.append(word)
    if not entries:
        unreadable(say("write entries such as turn=red, not {text}", text=quoted(text)))
    return entries


class Entries:
    """A position's entries. Each getter checks one, and gives a default if it is left out."""

    def __init__(self, text: str, known: Sequence[str]) -> None:
        self._words = split_entries(text)
        for key in self._words:
            if key not in known:
                unreadable(unknown(say("entry"), key, known))

    def __contains__(self, key: str) -> bool:
        return key in self._words

    def words(self, key: str) -> list[str]:
        return self._words.get(key, [])

    def word(self, key: str) -> str:
        words = self.words(key)
        if len(words) > 1:
            unreadable(
                say("{key} takes one value, not {text}", key=key, text=quoted(" ".join(words)))
            )
        return "".join(words)

    def number(self, key: str, low: int, high: int, default: int = 0) -> int:
        return _number(key, self.word(key), low, high) if self.words(key) else default

    def numbers(self, key: str, low: int, high: int) -> list[int]:
        return [_number(key, word, low, high) for word in self.words(key)]

    def one_of(self, key: str, known: Sequence[str], default: int = 0) -> int:
        """An index into `known`."""
        return _index(key, self.word(key), known) if self.words(key) else default

    def some_of(self, key: str, known: Sequence[str], kind: str = "") -> list[int]:
        """Different indexes into `known`. `kind` describes a list too long to show."""
        indexes = [_index(key, word, known, kind) for word in self.words(key)]
        for twice in _repeated(indexes):
            unreadable(say("{key} has {word} twice", key=key, word=known[twice]))
        return indexes


def _number(key: str, word: str, low: int, high: int) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", word) or not low <= int(word) <= high:
        unreadable(out_of_range(key, word, low, high))
    return int(word)


def _index(key: str, word: str, known: Sequence[str], kind: str = "") -> int:
    if word not in known:
        listed = unknown(say("value of {key}", key=key), word, known)
        unreadable(
            say("{key} has {word}, which is not {kind}", key=key, word=quoted(word), kind=kind)
            if kind
            else listed
        )
    return known.index(word)


def _repeated(items: Sequence[int]) -> Iterable[int]:
    return (item for n, item in enumerate(items) if item in items[:n])
