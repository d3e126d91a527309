"""Options as data. Keywords, flags, web forms, record headers and rulebooks all come from it."""

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from bygones.core.errors import OptionError, out_of_range, quoted, unknown
from bygones.core.sentences import say

Value = str | int

PLAYS_BEST = say("Plays best")


class Mark(Enum):
    """How far the source supports a rule or a reading."""

    STATED = "stated"
    INFERRED = "inferred"
    RULING = "ruling"


@dataclass(frozen=True)
class Caution:
    """A known flaw of a choice, such as an unfair seat, which players hear of before they start."""

    text: str
    when: Mapping[str, Container[object]] = field(default_factory=dict, hash=False)
    """It holds only if each of these options, or `players`, has one of the values listed."""


@dataclass(frozen=True)
class Choice:
    value: Value
    meaning: str
    """The answer to its option's `meaning`."""
    mark: Mark = Mark.RULING
    label: str = ""
    """A few words that stand alone in a list of house rules: "bent lines", "no flying"."""
    cautions: tuple[Caution, ...] = ()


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
    title: str = ""
    """A word or two for a heading or a form: "Bent lines"."""
    other: str = ""
    """The label of a value whose choice has none, as a template: "play to {value}"."""

    @property
    def default(self) -> Value:
        return self.choices[0].value

    @property
    def heading(self) -> str:
        return self.title or self.name.replace("_", " ").capitalize()

    def label(self, value: Value) -> str:
        """Any value in words for a player, who should never need to read `name=value`."""
        for choice in self.choices:
            if choice.value == value and choice.label:
                return choice.label
        return say(self.other or "{heading}: {value}", heading=self.heading, value=value)

    def read(self, given: object) -> Value:
        """The value that a user means by `given`, in any letter case; a bool is yes or no."""
        text = ("yes" if given else "no") if isinstance(given, bool) else str(given).strip()
        if self.numbers is not None:
            return whole_number(self.name, text, self.numbers)
        if self.reader:
            return self.reader(text)
        values = [str(choice.value) for choice in self.choices]
        if text.lower() not in values:
            raise OptionError(unknown(say("value of {key}", key=self.name), text, values))
        return text.lower()


@dataclass(frozen=True)
class Preset:
    """A named way to play, offered before the single options."""

    id: str
    name: str
    meaning: str
    options: Mapping[str, Value] = field(default_factory=dict)
    offered: bool = True
    """Whether the set-up lists it. The rulebook lists them all."""


@dataclass(frozen=True)
class Variant:
    """A game with a name of its own, which some options play. Its id serves as a game's does."""

    id: str
    name: str
    players: int
    options: Mapping[str, Value]
    story: str = ""
    """For the front page. One without it is known by name, but never offered."""


@dataclass(frozen=True)
class Best:
    """The reading that played best in the studies of `docs/findings.md`, for one player count."""

    options: Mapping[str, Value]
    meaning: str
    """How its rules differ. What the studies measured belongs in the findings."""


def with_best(presets: Sequence[Preset], best: Best | None) -> tuple[Preset, ...]:
    """Offer `best` just after the plainest reading. A preset that is the same gives it its id."""
    if not best:
        return tuple(presets)
    plainest, *others = presets
    same = next((preset.id for preset in others if preset.options == best.options), "best")
    offered = Preset(same, PLAYS_BEST, best.meaning, best.options)
    return plainest, offered, *(preset for preset in others if preset.id != same)


def changes(options: Iterable[Option], values: Mapping[str, object]) -> list[str]:
    """The label of each value that is not its option's default, the board aside."""
    return [
        option.label(option.read(values[option.name]))
        for option in options
        if option.name != "board" and values.get(option.name, option.default) != option.default
    ]


def cautions(options: Iterable[Option], values: Mapping[str, object], players: int) -> list[str]:
    """What is known to be wrong with a set-up, in sentences. `values` has every option."""
    facts = {**values, "players": players}
    return [
        caution.text
        for option in options
        for choice in option.choices
        if choice.value == values[option.name]
        for caution in choice.cautions
        if all(facts[name] in listed for name, listed in caution.when.items())
    ]


def whole_number(name: str, given: object, allowed: range) -> int:
    text = str(given).strip()
    if not re.fullmatch(r"-?[0-9]{1,20}", text) or int(text) not in allowed:
        raise OptionError(out_of_range(name, text, allowed[0], allowed[-1]))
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
            raise OptionError(say("write a rule as name=value, not {pair}", pair=quoted(pair)))
        if options.setdefault(name, value.strip()) != value.strip():
            raise OptionError(
                say("the rule {name} is given twice, with different values", name=quoted(name))
            )
    return options
