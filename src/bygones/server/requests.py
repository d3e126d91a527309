"""The bodies that clients send over HTTP."""

import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from bygones.bots.levels import NAMES
from bygones.core.boards import read_board
from bygones.core.errors import OptionError, unknown
from bygones.core.options import option_name
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import MAX_PLAYERS
from bygones.core.setup import Setup

MAX_NAME = 40
MAX_SUMMARIES = 100
# These would reorder the text round a name. Joiners, which scripts and emoji need, may stay.
_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def _clean_name(given: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", given).split())
    if len(name) > MAX_NAME:
        raise ValueError(f"a name has at most {MAX_NAME} characters")
    if any(unicodedata.category(sign) == "Cc" or sign in _OVERRIDES for sign in name):
        raise ValueError("a name cannot hold control characters")
    return name


def _known_level(level: str) -> str:
    if level not in NAMES:
        raise OptionError(unknown("bot", level, NAMES))
    return level


Word = Annotated[str, Field(max_length=100)]
Name = Annotated[str, Field(max_length=1000), AfterValidator(_clean_name)]
Level = Annotated[Word, AfterValidator(_known_level)]
SeatNumber = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
TokenNumber = Annotated[int, Field(ge=0, le=MAX_TOKENS)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class SetupRequest(Body):
    game: Word
    players: int = 2
    rules: Annotated[dict[Word, Word | int | bool], Field(max_length=100)] = {}
    board: str | None = None
    """The text of a board file. A client never names a file."""

    def setup(self) -> Setup:
        options: dict[str, object] = {option_name(k): v for k, v in self.rules.items()}
        if self.board is not None:
            options["board"] = read_board(self.board)
        return Setup.of(self.game, self.players, options)


class SeatRequest(Body):
    kind: Literal["here", "link", "bot"]
    name: Name = ""
    level: Level | None = None


class NewTable(SetupRequest):
    game: Word = ""
    record: str | None = None
    length: TokenNumber | None = None
    seats: Annotated[list[SeatRequest], Field(max_length=MAX_PLAYERS)] | None = None
    own_dice: bool = False
    hints: bool = False


class Join(Body):
    invitation: Word
    name: Name = ""
    seat: SeatNumber | None = None


class Ticket(Body):
    id: Word
    secret: Word | None = None


class Tickets(Body):
    tables: Annotated[list[Ticket], Field(max_length=MAX_SUMMARIES)]


class KitRequest(SetupRequest):
    paper: Literal["a4", "letter"] = "a4"
    ink: bool = False
