"""What clients send over the WebSocket."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from bygones.server.errors import invalid
from bygones.server.requests import (
    MAX_SUMMARIES,
    Body,
    ChatText,
    Level,
    Name,
    Protocol,
    SeatNumber,
    TokenNumber,
    Word,
)
from bygones.server.storage.changes import STAND_IN, ProposalKind

Count = Annotated[int, Field(ge=0, le=2**53)]


class _Message(Body):
    id: Count | None = None


class Hello(_Message):
    type: Literal["hello"]
    secret: Word | None = None
    protocol: Protocol = 1


class Move(_Message):
    type: Literal["move"]
    number: TokenNumber
    branch: Count | None = None
    token: Word


class Spin(_Message):
    type: Literal["spin"]
    number: TokenNumber
    branch: Count | None = None


class Look(_Message):
    type: Literal["look"]
    seat: SeatNumber | None


class Propose(_Message):
    type: Literal["propose"]
    kind: ProposalKind
    seat: SeatNumber | None = None


class AskPreview(_Message):
    """What `propose` would do, for a dialog. It changes nothing."""

    type: Literal["preview"]
    kind: ProposalKind
    seat: SeatNumber | None = None


class Answer(_Message):
    type: Literal["answer"]
    accept: bool
    proposal: Count | None = None
    """Its `number`. With this, an answer that comes twice or too late does nothing."""


class Correct(_Message):
    """Change one of `You.entries` and keep those after it. It needs consent as a take back does."""

    type: Literal["correct"]
    number: TokenNumber
    token: Word


class Rename(_Message):
    type: Literal["rename"]
    seat: SeatNumber
    name: Name


class HandToBot(_Message):
    type: Literal["bot"]
    seat: SeatNumber
    level: Level = STAND_IN


class Reclaim(_Message):
    type: Literal["reclaim"]
    seat: SeatNumber


class Reopen(_Message):
    """Let the invitation take a seat: your own, or one that is not connected."""

    type: Literal["reopen"]
    seat: SeatNumber


class Chat(_Message):
    type: Literal["chat"]
    text: ChatText
    name: Name = ""
    """For a spectator, who may write once the game is over."""


class Nudge(_Message):
    """Remind those for whom the table is waiting."""

    type: Literal["nudge"]


class AskFrame(_Message):
    type: Literal["frame"]
    number: TokenNumber
    show: Word | None = None


class AskLog(_Message):
    type: Literal["log"]
    start: TokenNumber
    stop: TokenNumber


class Explain(_Message):
    type: Literal["explain"]
    picks: Annotated[list[Word], Field(max_length=8)]


class Ask(_Message):
    type: Literal["hint", "review"]


class Ping(_Message):
    type: Literal["ping"]


class Watch(_Message):
    """All that is said on the `watch` socket, but for `ping`. Each replaces the last."""

    type: Literal["watch"]
    tables: Annotated[list[Word], Field(max_length=MAX_SUMMARIES)]


Action = (
    Move | Spin | Propose | Answer | Correct | Rename | HandToBot | Reclaim | Reopen | Chat | Nudge
)
Message = Action | Hello | Look | AskPreview | AskFrame | AskLog | Explain | Ask | Ping
_MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
_WATCHING: TypeAdapter[Watch | Ping] = TypeAdapter(
    Annotated[Watch | Ping, Field(discriminator="type")]
)


def read_message(text: str | bytes) -> Message:
    try:
        return _MESSAGES.validate_json(text)
    except ValidationError as error:
        raise invalid(error.errors()) from None


def read_watch(text: str | bytes) -> Watch | Ping:
    try:
        return _WATCHING.validate_json(text)
    except ValidationError as error:
        raise invalid(error.errors()) from None


def id_of(text: str | bytes) -> int | None:
    """The `id` of a faulty message, if it has one, so that its sender can be answered."""
    try:
        return _Message(id=from_json(text)["id"]).id
    except (ValueError, TypeError, LookupError):
        return None
