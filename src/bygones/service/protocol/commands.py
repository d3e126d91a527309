"""What clients send over a connection."""

from typing import Annotated

from msgspec import Meta, Struct

from bygones.core.errors import BygonesError
from bygones.service.changes import STAND_IN, ProposalKind
from bygones.service.encoding import decode
from bygones.service.protocol.requests import (
    MAX_SUMMARIES,
    Name,
    SeatNumber,
    TokenNumber,
    Word,
    clean_chat,
    clean_name,
)

Count = Annotated[int, Meta(ge=0, le=2**53)]


class _Numbered(Struct, kw_only=True):
    id: Count | None = None


class _Message(_Numbered, forbid_unknown_fields=True):
    pass


class Hello(_Numbered, tag="hello"):
    secret: Word | None = None
    language: Word = "en"


class Move(_Message, tag="move"):
    number: TokenNumber
    token: Word
    branch: Count | None = None


class Spin(_Message, tag="spin"):
    number: TokenNumber
    branch: Count | None = None


class Look(_Message, tag="look"):
    seat: SeatNumber | None


class Propose(_Message, tag="propose"):
    kind: ProposalKind
    seat: SeatNumber | None = None
    """One of yours or, to `continue`, the one that is away."""
    branch: Count | None = None
    """With this, a take back that is sent twice happens once."""


class AskPreview(_Message, tag="preview"):
    """What `propose` would do, for a dialog. It changes nothing."""

    kind: ProposalKind
    seat: SeatNumber | None = None


class Answer(_Message, tag="answer"):
    accept: bool
    proposal: Count | None = None
    """Its `number`. With this, an answer that comes twice or too late does nothing."""


class Correct(_Message, tag="correct"):
    """Change one of `You.entries` and keep those after it. It needs consent as a take back does."""

    number: TokenNumber
    token: Word


class Rename(_Message, tag="rename"):
    seat: SeatNumber
    name: Name

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)


class HandToBot(_Message, tag="bot"):
    seat: SeatNumber
    level: Word = STAND_IN


class Reclaim(_Message, tag="reclaim"):
    seat: SeatNumber


class Reopen(_Message, tag="reopen"):
    """Let the invitation take one of your seats."""

    seat: SeatNumber


class Chat(_Message, tag="chat"):
    text: Annotated[str, Meta(max_length=4000)]
    name: Name = ""
    """For a spectator, who may write once the game is over."""

    def __post_init__(self) -> None:
        self.text, self.name = clean_chat(self.text), clean_name(self.name)


class Nudge(_Message, tag="nudge"):
    """Remind those for whom the table is waiting."""


class AskFrame(_Message, tag="frame"):
    number: TokenNumber
    show: Word | None = None


class AskLog(_Message, tag="log"):
    start: TokenNumber
    stop: TokenNumber


class Explain(_Message, tag="explain"):
    picks: Annotated[list[Word], Meta(max_length=8)]


class AskHint(_Message, tag="hint"):
    pass


class AskReview(_Message, tag="review"):
    pass


class AskClock(_Message, tag="clock"):
    pass


class Ping(_Message, tag="ping"):
    pass


class Watch(_Message, tag="watch"):
    """All that is said on the `watch` socket, but for `ping`. Each replaces the last."""

    tables: Annotated[list[Word], Meta(max_length=MAX_SUMMARIES)]


Action = (
    Move | Spin | Propose | Answer | Correct | Rename | HandToBot | Reclaim | Reopen | Chat | Nudge
)
Question = Look | AskPreview | AskFrame | AskLog | Explain | AskHint | AskReview | AskClock | Ping
Message = Action | Question | Hello


def id_of(text: str | bytes) -> int | None:
    """The `id` of a faulty message, if it has one, so that its sender can be answered."""
    try:
        numbered: _Numbered = decode(text, _Numbered)
    except BygonesError:
        return None
    return numbered.id
