"""Options as data. Keywords, flags, web forms, record headers and rulebooks all come from it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum

from bygones.core.errors import OptionError, quoted, unknown

Value = str | int


class Mark(Enum):
    """How far the source supports a rule or a reading."""

    STATED = "stated"
    INFERRED = "inferred"
    RULING = "ruling"


@dataclass(frozen=True)
class Choice:
    value: Value
    meaning: str
    mark: Mark = Mark.RULING


@dataclass(frozen=True)
class Option:
    """A point on which a table may choose. The one named `board` also takes a board file."""

    name: str
    meaning: str
    rule: int
    choices: tuple[Choice, ...]
    """The first is the default. With `numbers` or `reader`, these are only the usual values."""
    numbers: range | None = None
    reader: Callable[[str], str] | None = None
    """Turns free text into its one spelling, or raises `OptionError`."""

    @property
    def default(self) -> Value:
        return self.choices[0].value

    def read(self, given: object) -> Value:
        """The value that a user means by `given`, in any letter case; a bool is yes or no."""
        text = ("yes" if given else "no") if isinstance(given, bool) else str(given).strip()
        if self.numbers is not None:
            return whole_number(self.name, text, self.numbers)
        if self.reader:
            return self.reader(text)
        values = [str(choice.value) for choice in self.choices]
        if text.lower() not in values:
            raise OptionError(unknown(f"value of {self.name}", text, values))
        return text.lower()


@dataclass(frozen=True)
class Preset:
    """A named way to play, offered before the single options."""

    id: str
    name: str
    meaning: str
    options: Mapping[str, Value] = field(default_factory=dict)


def whole_number(name: str, given: object, allowed: range) -> int:
    text = str(given).strip()
    if not re.fullmatch(r"-?[0-9]{1,20}", text) or int(text) not in allowed:
        raise OptionError(
            f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}, not {quoted(text)}"
        )
    return int(text)


def option_name(given: str) -> str:
    return given.strip().lower().replace("-", "_")


def read_pairs(pairs: Iterable[str]) -> dict[str, str]:
    """Read `name=value` texts, as in `--rule` flags and the Rules tag of a record."""
    options: dict[str, str] = {}
    for pair in pairs:
        given, equals, value = pair.partition("=")
        name = option_name(given)
        if not (name and equals and value.strip()):
            raise OptionError(f"write a rule as name=value, not {quoted(pair)}")
        if options.setdefault(name, value.strip()) != value.strip():
            raise OptionError(f"the rule {quoted(name)} is given twice, with different values")
    return options
