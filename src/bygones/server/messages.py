"""What clients send over the WebSocket."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from bygones.server.errors import invalid
from bygones.server.requests import Body, Level, Name, SeatNumber, TokenNumber, Word
from bygones.server.tables.facts import STAND_IN, ProposalKind

Count = Annotated[int, Field(ge=0, le=2**53)]


class _Message(Body):
    id: Count | None = None


class Hello(_Message):
    type: Literal["hello"]
    secret: Word | None = None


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


class Answer(_Message):
    type: Literal["answer"]
    accept: bool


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
    type: Literal["hint", "review", "ping"]


Action = Move | Spin | Propose | Answer | Rename | HandToBot | Reclaim
Message = Action | Hello | Look | AskFrame | AskLog | Explain | Ask
_MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def read_message(text: str | bytes) -> Message:
    try:
        return _MESSAGES.validate_json(text)
    except ValidationError as error:
        raise invalid(error.errors()) from None


def id_of(text: str | bytes) -> int | None:
    """The `id` of a faulty message, if it has one, so that its sender can be answered."""
    try:
        return _Message(id=from_json(text)["id"]).id
    except (ValueError, TypeError, LookupError):
        return None
