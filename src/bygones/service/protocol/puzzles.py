"""Puzzles' requests and answers. The service keeps nothing between them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bygones.bots.puzzles import Goal, Puzzle
from bygones.core.drawing.scene import Gesture
from bygones.core.events import Event
from bygones.service.protocol.analysis import VariationRequest
from bygones.service.protocol.models import Frame
from bygones.service.protocol.requests import TokenNumber, Word

MAX_ANSWER = 100


class PuzzleSet(Struct):
    id: str
    game: str
    title: str


class PuzzleSets(Struct):
    sets: Sequence[PuzzleSet]


class Puzzles(PuzzleSet):
    puzzles: Sequence[Puzzle]


class AttemptRequest(VariationRequest, kw_only=True):
    """The puzzle begins after `tokens`."""

    answer: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=MAX_ANSWER)]
    then: Annotated[tuple[Word, ...], Meta(max_length=MAX_ANSWER)] = ()
    goal: Goal = "better"
    turns: TokenNumber = 0
    theme: Word = ""
    at: TokenNumber = 0
    """How much of the answer has been played."""
    token: Word | None = None
    """What the solver tries there."""


class Play(Struct):
    frame: Frame
    events: Sequence[Event]


class Attempt(Struct):
    seat: int
    task: str
    theme: str
    verdict: Literal["open", "wrong", "solved"]
    text: str
    plays: Sequence[Play]
    """The token that was tried, and the reply or the refutation."""
    at: int
    frame: Frame
    """Where the solver goes on, or tries again."""
    gestures: Sequence[Gesture]
    hint: Gesture | None
