"""What is stored of a table: a journal of changes.

These structs are a stored format. A new field needs a default, and no field or default may change.
"""

import hashlib
import secrets
from typing import Annotated, Any, Literal, Self

import msgspec

from bygones.service.encoding import decode

STAND_IN = "casual"
"""The bot that takes a seat when nobody names one."""
MINDERS = STAND_IN, "strong", "expert", "perfect"
"""The bots that are good enough to be given someone else's seat."""

DAY = 24 * 3600 * 1000

How = Literal["played", "forced", "spun", "recorded"]
ProposalKind = Literal["takeback", "draw", "resign", "rematch", "continue"]
ActivityKind = Literal[
    "notice",
    "joined",
    "resumed",
    "renamed",
    "minded",
    "reopened",
    "reclaimed",
    "proposed",
    "agreed",
    "declined",
    "withdrawn",
    "lapsed",
    "taken-back",
    "corrected",
    "resigned",
    "timed-out",
    "drawn",
    "rematch",
    "continued",
    "nudged",
]


Words = str | dict[str, Any]
"""Plain text, or a sentence by `as_data`, which each reader is told in their own language."""


class _Stored(msgspec.Struct, frozen=True, omit_defaults=True):
    def but(self, **changed: Any) -> Self:
        return msgspec.structs.replace(self, **changed)


class Occupant(_Stored, frozen=True):
    """Who has a seat. With a `holder` and a `level`, a bot is minding a person's seat."""

    holder: str | None = None
    level: str | None = None
    name: str = ""
    resigned: bool = False
    reserved: bool = False
    """Whoever plays it now does so only until someone comes with the invitation."""
    handed_by: int | None = None
    """The seat whose player gave this one to a bot."""
    former: tuple["Occupant", ...] = ()
    """Only in what Bygones 0.1 stored; see `upgrades.py`."""
    wins: int = 0
    """In the games of which this one is a rematch."""
    timed_out: bool = False
    """It has `resigned` by running out of time."""

    @property
    def kind(self) -> Literal["person", "open", "bot"]:
        return "bot" if self.level else "person" if self.holder else "open"

    @property
    def is_open(self) -> bool:
        return not self.resigned and (self.reserved or self.kind == "open")


class Proposal(_Stored, frozen=True):
    kind: ProposalKind
    by: int
    waiting: tuple[int, ...]
    """The seats that have yet to agree."""
    length: int = 0
    """For a take back, how many tokens to keep."""
    correction: str | None = None
    """For a take back with own dice: play this next, and then the rest again."""
    number: int = 0
    without: int = 0
    """To continue at a new table: the absent seat."""
    keeping: tuple[int, ...] = ()
    """And the seats that take their hands along, since they were asked."""


class Result(_Stored, frozen=True):
    winners: tuple[int, ...]
    text: str
    rule: int | None = None
    reason: Words = ""
    """As a record gave it. Without one, the result comes of resigning or of an agreed draw."""


class Continuation(_Stored, frozen=True):
    table: str
    holders: tuple[str, ...]
    """Those who have a seat there."""


class TimeControl(_Stored, frozen=True, forbid_unknown_fields=True):
    """`minutes` for the game and an `increment` in seconds for each turn, or `days` a turn."""

    minutes: Annotated[int, msgspec.Meta(ge=0, le=180)] = 0
    increment: Annotated[int, msgspec.Meta(ge=0, le=180)] = 0
    days: Annotated[int, msgspec.Meta(ge=0, le=14)] = 0

    def __post_init__(self) -> None:
        if bool(self.minutes) == bool(self.days) or (self.days and self.increment):
            raise ValueError("a clock has minutes, with or without an increment, or else days")


class Reading(_Stored, frozen=True):
    """The clocks at the moment `at`. All times are in milliseconds."""

    left: tuple[int, ...]
    at: int
    delay: int = 0
    """So much longer the clock on turn waits, for animations and for `passing` a shared device."""
    started: tuple[int, ...] = ()
    """The seats whose clocks run on their turns."""
    passing: bool = False


class Challenge(_Stored, frozen=True):
    """A game against a bot of the ladder."""

    rung: int
    strength: Annotated[float, msgspec.Meta(ge=0, le=4)]
    rated: bool


class Metadata(_Stored, frozen=True):
    """All about a table but its tokens, its activity and its chat."""

    seats: tuple[Occupant, ...]
    host: str
    invitation: str
    seed: str
    own_dice: bool = False
    hints: bool = False
    branch: int = 0
    proposal: Proposal | None = None
    agreed: Result | None = None
    """An ending that the players, not the rules, brought about."""
    rematch: str | None = None
    continued: Continuation | None = None
    displaced: tuple[str, ...] = ()
    """Holders whose seats have passed to others. They can still watch."""
    games: int = 0
    draws: int = 0
    """Among the earlier `games` of which this one is a rematch."""
    same_luck: bool = False
    """After a take back, the same spins come up again. No client can ask for this."""
    clock: TimeControl | None = None
    ladder: Challenge | None = None

    @property
    def rated(self) -> bool:
        """Such a game is played out unaided, or resigned."""
        return bool(self.ladder and self.ladder.rated)


class Activity(_Stored, frozen=True):
    """Something that happened at the table and that no token shows."""

    kind: ActivityKind
    by: int | None = None
    seats: tuple[int, ...] = ()
    proposal: ProposalKind | None = None
    text: Words = ""
    """A notice, an earlier name, or the move that a take back undoes."""
    turns: int = 0
    """How many later turns go with that move."""


class ChatLine(_Stored, frozen=True):
    seat: int | None
    name: Words
    text: str


class Change(_Stored, frozen=True):
    """Keep `keep` tokens, replace the metadata, then play `tokens`. The first has the `header`."""

    header: str | None = None
    """A record with no tokens: the set-up and the tags."""
    keep: int | None = None
    facts: Metadata | None = None
    """The metadata, under the key by which it has always been stored."""
    tokens: tuple[tuple[str, How], ...] = ()
    activity: tuple[Activity, ...] = ()
    chat: ChatLine | None = None
    clock: Reading | None = None
    times: tuple[tuple[int, int], ...] = ()
    """A token's number, and the milliseconds that its seat had left after it."""

    @property
    def alters_state(self) -> bool:
        """False for a line of chat or a nudge, which no board need be drawn again for."""
        return bool(self.tokens or self.facts or self.keep is not None or self.clock)

    def stored(self) -> str:
        return msgspec.json.encode(self).decode()


def read_change(text: str) -> Change:
    change: Change = decode(text, Change)
    return change


def new_id() -> str:
    """For a table or an invitation: 80 bits, safe in a URL and in any letter case."""
    return secrets.token_hex(10)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def holder_of(secret: str) -> str:
    """Only this hash is stored, so that a copy of the database seats nobody."""
    return hashlib.sha256(secret.encode()).hexdigest()
