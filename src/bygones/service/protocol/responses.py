"""What the service answers to requests."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from bygones.core.drawing.scene import Panel
from bygones.service.errors import Problem
from bygones.service.protocol.models import CheckedSetup, Table


class Failure(Struct):
    error: Problem


class Status(Struct):
    version: str
    compiling: Sequence[str]
    address: str | None
    online: bool
    """Whether other devices can come to its tables."""


class Language(Struct):
    code: str
    name: str
    """In that language."""
    direction: Literal["ltr", "rtl"]


class Languages(Struct):
    languages: Sequence[Language]


class Messages(Struct):
    messages: Mapping[str, str]
    """The page's own texts in the request's `language`, by their English."""


class Place(Struct):
    name: str
    colour: str
    side: int


class OptionChoice(Struct):
    value: str | int
    label: str
    meaning: str
    mark: str


class Option(Struct):
    name: str
    heading: str
    meaning: str
    rule: int
    choices: Sequence[OptionChoice]
    numbers: tuple[int, int] | None
    free: bool


class Preset(Struct):
    id: str
    name: str
    meaning: str
    options: Mapping[str, str | int]
    offered: bool


class Game(Struct):
    id: str
    title: str
    year: int
    story: str
    players: Sequence[int]
    seats: Mapping[int, Sequence[Place]]
    options: Sequence[Option]
    presets: Mapping[int, Sequence[Preset]]
    chance: bool
    parts: Sequence[str]


class Catalogue(Struct):
    games: Sequence[Game]
    variants: Sequence[Game]
    """Such as Morris: a game under another name, less the options which that fixes. Only one with
    a `story` is offered."""
    bots: Sequence[str]
    limits: Mapping[str, int]
    """Among them `name`, `chat` (characters), `chat_lines`, `chat_per_minute`, `nudge_seconds`."""


class RecordedSeat(Struct):
    """Fit for the `seats` of a new table."""

    kind: Literal["here", "bot"]
    name: str
    level: str | None


class RecordedGame(Struct):
    title: str
    names: Sequence[str]
    length: int
    problem: Problem | None
    """Why it cannot be read."""


class OpenedRecord(CheckedSetup):
    record: str
    length: int
    tags: Mapping[str, str]
    over: bool
    """By the rules, by resigning or by agreement."""
    result: str | None
    seats: Sequence[RecordedSeat]
    notices: Sequence[str]
    """What the user should be told, such as that hidden tiles are dealt afresh."""
    index: int
    games: Sequence[RecordedGame]
    """All that the file holds. `?index=` picks one, and `record` is that one alone."""


class Created(Struct):
    id: str
    secret: str
    invitation: str
    notices: Sequence[str]
    """They are in the table's activity too."""


class Joined(Struct):
    id: str
    secret: str
    seat: int


class TableWithPanels(Struct):
    table: Table
    panels: Sequence[Panel]


class Spin(Struct):
    number: int
    branch: int
    token: str
    weights: Sequence[tuple[str, int]]


class Chance(Struct):
    commitment: str
    seed: str | None
    spins: Sequence[Spin]


class Summary(Struct):
    table: Table
    seats: Sequence[int]
    your_turn: bool
    prompt: str
    length: int
    turn: int | None
    """Whose turn it is; null once the game is over."""
    needs: Literal["move", "answer", "reclaim"] | None
    """What waits for you."""
    nudged: bool
    """You have been nudged since the last move."""
    follows: str | None
    """For a next table that you did not ask about: the table whose secret holds here. Keep it."""


class Summaries(Struct):
    tables: Sequence[Summary]
    damaged: Sequence[str]
    """The ids of tables that are stored but cannot be read."""
