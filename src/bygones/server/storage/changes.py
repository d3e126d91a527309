"""What is stored of a table: a journal of changes.

These models are a stored format. A new field needs a default, and no field or default may change.
"""

import hashlib
import secrets
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

STAND_IN = "casual"
"""The bot that takes a seat when nobody names one."""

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


class Sitter(_Stored):
    """Who has a seat. With a `holder` and a `level`, a bot is minding a person's seat."""

    holder: str | None = None
    level: str | None = None
    name: str = ""
    resigned: bool = False

    @property
    def kind(self) -> Literal["person", "open", "bot"]:
        return "bot" if self.level else "person" if self.holder else "open"


class Proposal(_Stored):
    kind: ProposalKind
    by: int
    waiting: tuple[int, ...]
    """The seats that have yet to agree."""
    length: int = 0
    """For a take back, how many tokens to keep."""


class Result(_Stored):
    winners: tuple[int, ...]
    text: str
    rule: int | None = None


class Facts(_Stored):
    """All about a table but its tokens."""

    seats: tuple[Sitter, ...]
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


class Change(_Stored):
    """Keep `keep` tokens, replace the facts, then play `tokens`. The first has the `header`."""

    header: str | None = None
    """A record with no tokens: the set-up and the tags."""
    keep: int | None = None
    facts: Facts | None = None
    tokens: tuple[tuple[str, How], ...] = ()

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
