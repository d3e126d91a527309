"""The analysis board's requests and answers. The service keeps nothing between them."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from bygones.core.box.controls import Controls
from bygones.core.drawing.scene import Gesture, Panel, Scene
from bygones.core.events import Event
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import MAX_PLAYERS
from bygones.service.protocol.models import Frame
from bygones.service.protocol.requests import Name, SetupRequest, TokenNumber, Word, clean_name

MAX_LINES = 5
MAX_SECONDS = 10


class VariationRequest(SetupRequest, kw_only=True):
    tokens: Annotated[tuple[Word, ...], Meta(max_length=MAX_TOKENS)] = ()
    names: Annotated[tuple[Name, ...], Meta(max_length=MAX_PLAYERS)] = ()
    """What sentences call the seats; "" for the game's own word."""

    def __post_init__(self) -> None:
        self.names = tuple(map(clean_name, self.names))


class StageRequest(VariationRequest, kw_only=True):
    since: TokenNumber = 0
    """Where the `plies` of the answer begin."""
    spin: bool = False
    """Add one spin at random. Draws that need no button are always added."""


class LinesRequest(VariationRequest, kw_only=True):
    lines: Annotated[int, Meta(ge=1, le=MAX_LINES)] = 3
    seconds: Annotated[float, Meta(gt=0, le=MAX_SECONDS)] = 1


class EditRequest(SetupRequest, kw_only=True):
    text: str | None = None
    """A position that may be impossible. Without it, the opening."""
    control: Word | None = None
    """A tool's id or a field's key."""
    value: Annotated[str, Meta(max_length=2000)] = ""
    """The spot for that tool, or the value for that field."""


class Ply(Struct):
    """A move or a spin, with any draws that follow by themselves."""

    tokens: list[str]
    seat: int
    number: int
    """Of its turn, as in a record."""
    label: str


class Stage(Struct):
    """The end of a variation, as the seat on turn sees it."""

    plies: list[Ply]
    """The first is nobody's move: it holds the draws before the others, and is usually empty."""
    frame: Frame
    events: list[Event]
    """What the last ply did."""
    gestures: list[Gesture]
    """The legal moves, or the outcomes of a spin."""
    spin: str | None
    """At a spin, the label of its button."""
    position: str | None
    """Null for a game that has no text for its positions."""


class BestLine(Struct):
    gesture: Gesture
    chance: float
    """For the seat on turn."""
    label: str
    """Such as "63%" or "wins in 4"."""
    proved: bool
    plies: list[Ply]


class Evaluation(Struct):
    chances: list[float]
    """By seat. Partners have the same."""
    lines: list[BestLine]
    """The best first. None at a spin, or once the game is over."""


class Recorded(Struct):
    """A record as the analysis board takes it."""

    position: str | None
    tokens: list[str]
    notices: list[str]


class Drawn(Struct):
    title: str
    """The game's, or that of the variant whose rules these are."""
    panels: Sequence[Panel]
    controls: Controls | None
    """The editor's; null for a game that has no text for its positions."""


class Edited(Struct):
    text: str
    scene: Scene | None
    values: dict[str, str]
    """By the key of each field."""
    position: str | None
    """Null while the draft is impossible."""
    problem: str
