"""What a game says about itself: events, refusals, outcomes and views."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that a token caused, as a plain English sentence with the rule behind it."""

    kind: str
    """A short lower-case name, such as `capture`. The last event of a game is an `end`."""
    text: str
    rule: int
    seat: int | None = None
    """The seat that it is about."""
    piece: str = ""
    """The piece of the drawing that travels `path`."""
    path: tuple[str, ...] = ()
    """The spots of the drawing that `piece` visits or, with no piece, those to point out."""
    gist: str | None = field(default=None, compare=False, repr=False)
    """Its part in a turn's summary: what `seat` did, in a short whole sentence.

    With "" the event is a mere detail, and with None its whole `text` is told.
    """


class Outcome(NamedTuple):
    winners: tuple[int, ...]
    """Sorted seats; empty in a draw."""
    reason: str
    """Why the game ended, with the rule's number."""


class Ending(NamedTuple):
    """One way in which a game can end."""

    name: str
    rule: int
    reason: str
    """A clause that can follow "Red wins:" or "The game is drawn:"."""


class Refusal(NamedTuple):
    rule: int
    reason: str
    """A clause that can follow "d2 is not allowed:"."""


class View(TypedDict):
    """What a viewer knows in any game. Each game adds its own keys, all fit for JSON."""

    game: str
    players: int
    seat: int | None
    to_move: int | None
    turn: int
    """The seat whose turn it is: at a chance step, the one that spins or draws."""
    scores: list[int]
    winners: list[int] | None
    """None until the game is over."""
