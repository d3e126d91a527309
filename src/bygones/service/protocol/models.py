"""What the service says about a table, in answers and in messages.

A text here may be a `Sentence`, which is told in the client's own voice when it is encoded.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from bygones.core.drawing.scene import Gesture, Scene
from bygones.core.events import View
from bygones.service.changes import ActivityKind, Challenge, How, ProposalKind

Action = Literal[
    "takeback",
    "draw",
    "resign",
    "rematch",
    "answer",
    "withdraw",
    "hint",
    "review",
    "analyse",
    "chat",
    "nudge",
]


class Setup(Struct):
    game: str
    players: int
    rules: Mapping[str, str | int]
    board: str | None
    """The text of a custom board."""
    position: str | None
    """Where the game starts, if not at its opening. Null too while it would show hidden tiles."""


class CheckedSetup(Setup):
    board_name: str
    """Empty for a game with only one board."""
    house_rules: Sequence[str]
    """A few words for each option that is not the usual one."""
    warnings: Sequence[str]
    """What is known to be lopsided about the set-up."""


class Seat(Struct):
    title: str
    """The game's word for the seat, such as "Red"."""
    colour: str
    side: int
    kind: Literal["person", "open", "bot"]
    """Who plays it now."""
    name: str
    """As it was typed, or ""."""
    label: str
    """What sentences call it: the name, "Casual bot" or the title. No two seats share one."""
    level: str | None
    resigned: bool
    timed_out: bool
    """That is how it resigned."""
    standing: Literal["in", "out", "resigned"]
    minded: bool
    """A bot is playing for a person, who is away or has yet to come."""
    open: bool
    """The invitation can take it, even from a bot that minds it."""


class Proposal(Struct):
    number: int
    kind: ProposalKind
    by: int
    waiting: Sequence[int]
    text: str
    """Who asks for what. For a take back it says what will go."""


class Result(Struct):
    winners: Sequence[int]
    text: str
    rule: int | None


class Score(Struct):
    """Over a table and its rematches, this game included once it is over."""

    games: int
    draws: int
    wins: Sequence[int]
    """By the seats of this table."""
    text: str
    """Such as "Ann 2, Bob 1"."""


class Clock(Struct):
    """The time control, and the clocks as this message left the service, in milliseconds."""

    minutes: int
    increment: int
    days: int
    left: Sequence[int]
    running: int | None
    """The seat whose time is going down, once `delay` has passed."""
    delay: int


class Table(CheckedSetup):
    id: str
    title: str
    own_dice: bool
    hints: bool
    secrets: bool
    commitment: str
    created: int
    updated: int
    seats: Sequence[Seat]
    waiting: bool
    """The waiting room: a seat is empty, and no person has moved."""
    proposal: Proposal | None
    result: Result | None
    rematch: str | None
    score: Score | None
    """Null at a table that is not a rematch."""
    clock: Clock | None
    ladder: Challenge | None


class DiceEntry(Struct):
    """A spin or a tile that was lately typed in, at a table with its own dice."""

    number: int
    label: str
    choices: Sequence[Gesture]


class You(Struct):
    seats: Sequence[int]
    host: bool
    viewer: int | None
    handover: int | None
    invitation: str | None
    """For players, while a seat is open."""
    can: Sequence[Action]
    reclaim: Sequence[int]
    """Your seats that a bot minds, or that you have reopened."""
    notice: str | None
    """What became of those seats, and who did it."""
    hand_over: Sequence[int]
    """The seats that you may hand to a bot: your own, and others while they are not connected."""
    reopen: Sequence[int]
    """Your own seats, which you may let the invitation take."""
    continue_without: Sequence[int]
    """The seats that you may propose to `continue` without, while they are not connected."""
    next_table: str | None
    """Where you have gone on with this game. Your secret holds there."""
    entries: Sequence[DiceEntry]
    """What `correct` can change."""


class GameEvent(Struct):
    """A `bygones.core.events.Event`."""

    kind: str
    text: str
    rule: int
    seat: int | None
    piece: str
    path: Sequence[str]


class Step(Struct):
    """One token."""

    number: int
    seat: int
    token: str
    how: How
    events: Sequence[GameEvent]
    scene: Scene | Literal["frame"] | None = None
    """What it leads to, if it is to be animated. "frame" stands for the state's own scene."""


class LogEntry(Struct):
    """One turn of the log. Its details are the events of the steps from `start` to `stop`."""

    number: int
    """As in the record."""
    seat: int
    start: int
    stop: int
    text: str


class Frame(Struct):
    view: View
    scene: Scene | None
    prompt: str


class Turn(Struct):
    """What you can do now."""

    seat: int
    gestures: Sequence[Gesture]
    spin: str | None


class Activity(Struct):
    """A line of the table's own log: an offer, a take back, a change of seat or a nudge."""

    number: int
    at: int
    length: int
    """It belongs before the first entry of the log that starts here or later, or else last."""
    kind: ActivityKind
    by: int | None
    seats: Sequence[int]
    """Those whom it concerns, such as the seats that were nudged."""
    text: str


class ChatLine(Struct):
    number: int
    at: int
    seat: int | None
    """Null for a spectator."""
    name: str
    text: str
    """Plain text, never markup."""
