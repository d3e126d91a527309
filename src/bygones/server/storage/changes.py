"""What is stored of a table: a journal of changes.

These models are a stored format. A new field needs a default, and no field or default may change.
"""

import hashlib
import secrets
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, FailFast

STAND_IN = "casual"
"""The bot that takes a seat when nobody names one."""

T = TypeVar("T")
Many = Annotated[tuple[T, ...], FailFast()]
"""Pydantic would else describe every bad item, in a kilobyte for each two bytes of a backup."""

How = Literal["played", "forced", "spun", "recorded"]
ProposalKind = Literal["takeback", "draw", "resign", "rematch"]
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
    "drawn",
    "rematch",
    "nudged",
]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True)

    def but(self, **changed: Any) -> Self:
        return self.model_copy(update=changed)


class Occupant(_Stored):
    """Who has a seat. With a `holder` and a `level`, a bot is minding a person's seat."""

    holder: str | None = None
    level: str | None = None
    name: str = ""
    resigned: bool = False
    reserved: bool = False
    """The bot only stands in until someone comes with the invitation."""
    handed_by: int | None = None
    """The seat whose player gave this one to a bot or reopened it."""
    former: Many["Occupant"] = ()
    """Those who had the seat and can take it back, the earliest first."""
    wins: int = 0
    """In the games of which this one is a rematch."""

    @property
    def kind(self) -> Literal["person", "open", "bot"]:
        return "bot" if self.level else "person" if self.holder else "open"

    @property
    def is_open(self) -> bool:
        return not self.holder and not self.resigned and (self.reserved or not self.level)

    @property
    def is_a_persons(self) -> bool:
        """Whether they are here, away or minded by a bot."""
        return bool(self.holder or self.former)


class Proposal(_Stored):
    kind: ProposalKind
    by: int
    waiting: Many[int]
    """The seats that have yet to agree."""
    length: int = 0
    """For a take back, how many tokens to keep."""
    correction: str | None = None
    """For a take back with own dice: play this next, and then the rest again."""
    number: int = 0


class Result(_Stored):
    winners: Many[int]
    text: str
    rule: int | None = None
    reason: str = ""
    """As a record gave it. Without one, the result comes of resigning or of an agreed draw."""


class Metadata(_Stored):
    """All about a table but its tokens, its activity and its chat."""

    seats: Many[Occupant]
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
    displaced: Many[str] = ()
    """Holders who have lost their seats for good. They can still watch."""
    games: int = 0
    draws: int = 0
    """Among the earlier `games` of which this one is a rematch."""


class Activity(_Stored):
    """Something that happened at the table and that no token shows."""

    kind: ActivityKind
    by: int | None = None
    seats: Many[int] = ()
    proposal: ProposalKind | None = None
    text: str = ""
    """A notice, an earlier name, or the move that a take back undoes."""
    turns: int = 0
    """How many later turns go with that move."""


class ChatLine(_Stored):
    seat: int | None
    name: str
    text: str


class Change(_Stored):
    """Keep `keep` tokens, replace the metadata, then play `tokens`. The first has the `header`."""

    header: str | None = None
    """A record with no tokens: the set-up and the tags."""
    keep: int | None = None
    facts: Metadata | None = None
    """The metadata, under the key by which it has always been stored."""
    tokens: Many[tuple[str, How]] = ()
    activity: Many[Activity] = ()
    chat: ChatLine | None = None

    @property
    def alters_state(self) -> bool:
        """False for a line of chat or a nudge, which no board need be drawn again for."""
        return bool(self.tokens or self.facts or self.keep is not None)

    def stored(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


def new_id() -> str:
    """For a table or an invitation: 80 bits, safe in a URL and in any letter case."""
    return secrets.token_hex(10)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def holder_of(secret: str) -> str:
    """Only this hash is stored, so that a copy of the database seats nobody."""
    return hashlib.sha256(secret.encode()).hexdigest()
