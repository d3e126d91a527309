"""The ladder's requests and answers. `LadderProgress` is a stored format: the device keeps it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bygones.service.protocol.requests import Body, Name, Word, clean_name

MAX_RATING = 4000
RECENT = 10

RungNumber = Annotated[int, Meta(ge=1, le=100)]
Amount = Annotated[float, Meta(ge=0, le=10**6)]


class Rating(Struct, frozen=True):
    """By Glicko-2."""

    value: Annotated[float, Meta(ge=0, le=MAX_RATING)]
    deviation: Annotated[float, Meta(ge=1, le=500)] = 350
    volatility: Annotated[float, Meta(ge=0.001, le=1)] = 0.06


class OpenGame(Struct, frozen=True):
    id: Word
    secret: Word
    rung: RungNumber


class CountedGame(Struct, frozen=True):
    id: Word
    rung: RungNumber
    result: Literal["won", "drawn", "lost", "resigned"]
    beaten: bool
    value: int | None
    """The change of rating or, where choices are judged, the score: null if there was no choice."""
    choices: tuple[Amount, Amount] = (0, 0)
    """The winning chances that the player took, and that were on offer."""


class LadderProgress(Struct, frozen=True):
    version: Literal[1] = 1
    games: Annotated[int, Meta(ge=0, le=10**9)] = 0
    rating: Rating | None = None
    beaten: Annotated[tuple[RungNumber, ...], Meta(max_length=100)] = ()
    playing: OpenGame | None = None
    """No other game that counts can begin until this one has been counted."""
    recent: Annotated[tuple[CountedGame, ...], Meta(max_length=RECENT)] = ()
    """The latest first."""


class LadderRequest(Body):
    progress: LadderProgress | None = None
    resign: bool = False
    """Give up the game that is open."""


class NewChallenge(Body):
    rung: RungNumber
    progress: LadderProgress | None = None
    rated: bool = True
    name: Name = ""

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)


class LadderReport(Struct):
    judged_by: Literal["results", "choices"]
    rungs: Sequence[int]
    """Each bot's rating or score, from rung 1 up."""
    value: int | None
    """The player's, once there is one."""
    provisional: bool
    progress: LadderProgress


class Challenged(Struct):
    id: str
    secret: str
    progress: LadderProgress
