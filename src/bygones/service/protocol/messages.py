"""What the service sends over a connection."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from bygones.core.drawing.scene import Gesture
from bygones.core.play.standing import Standing
from bygones.service.errors import Problem
from bygones.service.protocol.models import (
    Activity,
    ChatLine,
    Clock,
    Frame,
    LogEntry,
    Step,
    Table,
    Turn,
    You,
)


class State(Struct, tag="state"):
    table: Table
    you: You
    branch: int
    length: int
    start: int
    steps: Sequence[Step]
    """The tokens from `start` to `length`. Drop what you have from `start` on, and append them."""
    log: Sequence[LogEntry]
    """The turns that have changed. Drop yours that stop after `start` or share a start with one."""
    frame: Frame
    turn: Turn | None


class Presence(Struct, tag="presence"):
    connected: Sequence[int]
    spectators: int


class ActivityNews(Struct, tag="activity"):
    lines: Sequence[Activity]
    fresh: bool
    """True: these have just happened, so append them. False: they replace all that you have."""


class ChatNews(Struct, tag="chat"):
    lines: Sequence[ChatLine]
    fresh: bool


class Progress(Struct, tag="progress"):
    id: int | None
    done: int
    total: int


class Changed(Struct, tag="changed"):
    """On the `watch` socket: ask for these tables' summaries again."""

    tables: Sequence[str]


class Refused(Problem, tag="error", kw_only=True):
    id: int | None


class Ok(Struct, tag="ok"):
    id: int | None


class Moment(Ok, tag="ok"):
    """The reply to `frame`."""

    number: int
    frame: Frame
    standing: Sequence[Standing]
    step: Step | None
    gesture: Gesture | None
    played: Gesture | None
    """With `show`: the move that was played there."""


class Log(Ok, tag="ok"):
    steps: Sequence[Step]
    log: Sequence[LogEntry]
    """The turns that those steps touch, each told whole."""


class Preview(Ok, tag="ok"):
    text: str
    """What the proposal would do, and who must agree."""
    waiting: Sequence[int]


class Hint(Ok, tag="ok"):
    number: int
    token: str
    reason: str
    chance: float | None
    gesture: Gesture


class Timed(Ok, tag="ok"):
    clock: Clock | None


class Reviewed(Ok, tag="ok"):
    review: dict[str, Any]


ServerMessage = State | Presence | ActivityNews | ChatNews | Progress | Refused | Ok
