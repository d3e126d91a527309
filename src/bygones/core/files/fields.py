"""TOML as people type it, for boards and studies, with the line of any value that is wrong."""

from __future__ import annotations

import json
import re
import tomllib
import unicodedata
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn

from bygones.core.errors import FieldPath, FileError, out_of_range, quoted, unknown
from bygones.core.files.text import clean_text, plain_spaces
from bygones.core.sentences import say

MAX_CHARACTERS = 100_000
MAX_NAME = 60
MAX_DEPTH = 8
_LARGEST = 10**40
_MOST_SEARCHED = 20_000
"""Finding a value's line parses the file some dozens of times, so a larger file gets no line."""

_FIRST_ENTRY = re.compile(r"""^[ \t]*(["'“‘]?[\w.-]+["'”’]?[ \t]*=|\[+[\w. -]+\]+[ \t]*$)""", re.M)
_ENDS_VALUE = r"(?=[ \t]*(?:[,\]}#=]|$))"
_STRING_COMMENT_OR_BOOL = re.compile(
    r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]{0,999}'|#.*|\b(?P<bool>(?i:true|false))\b"""
    rf"""|[“”„«](?P<double>.{{0,200}}?)[“”»"]{_ENDS_VALUE}"""
    rf"""|[‘’](?P<single>.{{0,200}}?)[‘’']{_ENDS_VALUE}""",
    re.M,
)


_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^\\]|\\[\s\S])*?(?:"{3,5}|\\?\Z)|"(?:[^"\\\n]|\\.)*+"?|#.*|'''
    r"""'''[\s\S]*?(?:'{3,5}|\Z)|'[^'\n]*+'?"""
)
_BRACKET_OR_LONG_KEY = re.compile(rf"[\[\]{{}}]|\.(?:[ \t]*+[\w-]++[ \t]*+\.){{{MAX_DEPTH - 1}}}")


@dataclass(frozen=True)
class Fields:
    """One value of a file, often a table. Each getter checks it and fails with its line."""

    value: Any
    path: FieldPath
    document: str
    source: str
    labels: Mapping[str, str] = field(default_factory=dict)
    """What a form calls the keys, for mistakes that were made there and not in a file."""

    def fail(self, cause: str) -> NoReturn:
        raise FileError(cause, self.line, self.source, self.path)

    @property
    def line(self) -> int | None:
        return _line_of(self.document, self.path)

    @property
    def label(self) -> str:
        key = next((key for key in reversed(self.path) if isinstance(key, str)), say("the file"))
        return self.labels.get(key, key)

    def keys(self) -> list[str]:
        """A table's keys, in lower case."""
        if not isinstance(self.value, dict):
            self.fail(say("{key} must be a table of key = value pairs", key=self.label))
        return list(self.value)

    def only(self, *known: str) -> None:
        for key in self.keys():
            if key not in known:
                self[key].fail(unknown(say("key"), key, known))

    def __contains__(self, key: str) -> bool:
        return key in self.keys()

    def __getitem__(self, key: str) -> Fields:
        if key not in self:
            cause = say("{key} is missing", key=self.labels.get(key, key))
            raise FileError(cause, self.line, self.source, (*self.path, key))
        return self.get(key, None)

    def get(self, key: str, default: object) -> Fields:
        value = self.value[key] if key in self else default
        return replace(self, value=value, path=(*self.path, key))

    def without(self, *keys: str) -> Fields:
        return replace(self, value={k: self.value[k] for k in self.keys() if k not in keys})

    def items(self, most: int) -> list[Fields]:
        """A list's items."""
        if not isinstance(self.value, list):
            self.fail(say("{key} must be a list in [square brackets]", key=self.label))
        if len(self.value) > most:
            self.fail(
                say(
                    "{key} has {count} entries; the limit is {most}",
                    key=self.label,
                    count=len(self.value),
                    most=most,
                )
            )
        return [replace(self, value=v, path=(*self.path, n)) for n, v in enumerate(self.value)]

    def number(self, low: int, high: int) -> int:
        """A whole number, which may be written `40`, `40.0` or `"40"`."""
        whole = re.fullmatch(r"\s*([-+]?[0-9]{1,19})(\.0+)?\s*", str(self.value))
        if not whole or not low <= int(whole[1]) <= high:
            self.fail(out_of_range(self.label, self.value, low, high))
        return int(whole[1])

    def text(self, most: int = MAX_NAME) -> str:
        """One line of text."""
        if not isinstance(self.value, str):
            self.fail(say('{key} must be text in "quotes"', key=self.label))
        text = unicodedata.normalize("NFC", plain_spaces(self.value)).strip()
        if len(text) > most:
            self.fail(
                say(
                    "{key} has {count} characters; the limit is {most}",
                    key=self.label,
                    count=len(text),
                    most=most,
                )
            )
        if re.search(r"[\0-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]", text):
            self.fail(
                say("{key} must be one line, without tabs or control characters", key=self.label)
            )
        return text

    def choice(self, *known: str) -> str:
        word = unicodedata.normalize("NFKC", self.text()).lower()
        if word not in known:
            self.fail(unknown(self.label, word, known))
        return word


def read_toml(data: str | bytes, source: str = "", first_line: int = 1) -> Fields:
    """Read TOML, ignoring a title on top, the letter case of keys and the style of quotes."""
    text = clean_text(data, source)
    if len(text) > MAX_CHARACTERS:
        raise FileError(
            say("the file is over the limit of {most:,} characters", most=MAX_CHARACTERS),
            None,
            source,
        )
    entry = _FIRST_ENTRY.search(text)
    if not entry:
        raise FileError(say("found no line of the form key = value"), first_line, source)
    skipped = first_line - 1 + text.count("\n", 0, entry.start())
    document = "\n" * skipped + _STRING_COMMENT_OR_BOOL.sub(_straighten, text[entry.start() :])
    _check_depth(document, source)
    try:
        return Fields(_parse(document), (), document, source)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        number = re.match(r"line (\d+)", place)
        line = int(number[1]) if number else document.rstrip().count("\n") + 1
        near = quoted(document.split("\n")[line - 1].strip())
        cause = cause[:1].lower() + cause[1:80]  # tomllib's own English
        raise FileError(say("{cause}, in {text}", cause=cause, text=near), line, source) from None
    except FileError as error:
        raise FileError(error.cause, None, source) from None
    except (RecursionError, ValueError):
        raise FileError(say("a value is far too long or too deeply nested"), None, source) from None


def toml_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _straighten(found: re.Match[str]) -> str:
    if found.lastgroup == "bool":
        return found[0].lower()
    return toml_string(found[found.lastgroup]) if found.lastgroup else found[0]


def _check_depth(document: str, source: str) -> None:
    """Before parsing, since tomllib's memory grows with the square of a dotted key's length."""
    bare = _STRING_OR_COMMENT.sub(lambda found: "s" + "\n" * found[0].count("\n"), document)
    depth = 0
    for found in _BRACKET_OR_LONG_KEY.finditer(bare):
        depth = max(depth + (found[0] in "[{") - (found[0] in "]}"), 0)
        if depth > MAX_DEPTH or found[0][0] == ".":
            cause = say(
                "a key or a value is nested past the limit of {most} levels", most=MAX_DEPTH
            )
            raise FileError(cause, 1 + bare.count("\n", 0, found.start()), source)


def _parse(document: str) -> Any:
    return _lower_keys(tomllib.loads(document))


def _lower_keys(value: Any) -> Any:
    if isinstance(value, list):
        return [_lower_keys(item) for item in value]
    if isinstance(value, int) and abs(value) > _LARGEST:  # Python could not even print it
        raise FileError(say("a number is over the limit of 40 digits"))
    if not isinstance(value, dict):
        return value
    table: dict[str, Any] = {}
    for key, item in value.items():
        if key.lower() in table:
            raise FileError(
                say("the key {key} is given twice, in different letter case", key=quoted(key))
            )
        table[key.lower()] = _lower_keys(item)
    return table


def _line_of(document: str, path: FieldPath) -> int | None:
    """tomllib keeps no positions, so find the shortest run of first lines that holds `path`."""
    lines = document.lstrip("\n").split("\n")
    if len(document.lstrip()) > _MOST_SEARCHED:
        return None

    def holds(count: int) -> bool:
        for closing in ("", "]", "]]", "}]"):
            try:
                value = _parse("\n".join([*lines[:count], closing]))
                for key in path:
                    value = value[key]
            except tomllib.TOMLDecodeError:
                continue
            except (LookupError, TypeError):
                return False
            return True
        return False

    line = bisect_left(range(len(lines) + 1), True, key=holds)
    above = document.count("\n") + 1 - len(lines)
    return above + line if 0 < line <= len(lines) else None
