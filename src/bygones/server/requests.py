"""The bodies that clients send over HTTP."""

import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from bygones.bots.levels import NAMES, PERFECT
from bygones.core.boards import read_board
from bygones.core.errors import OptionError, unknown
from bygones.core.options import option_name
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import MAX_PLAYERS
from bygones.core.setup import Setup

MAX_NAME = 40
MAX_SUMMARIES = 100
MAX_CHAT = 300
MAX_KEYS = 50
"""So many fit one cookie."""
MAX_ENTRIES = 100
"""In one object of a body."""
# These would reorder the text round a name. Joiners, which scripts and emoji need, may stay.
_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def _one_line(given: str, what: str, most: int) -> str:
    text = " ".join(unicodedata.normalize("NFC", given).split())
    if len(text) > most:
        raise ValueError(f"{what} has at most {most} characters")
    if any(unicodedata.category(sign) == "Cc" or sign in _OVERRIDES for sign in text):
        raise ValueError(f"{what} cannot hold control characters")
    return text


def _clean_name(given: str) -> str:
    return _one_line(given, "a name", MAX_NAME)


def _clean_chat(given: str) -> str:
    if not given.strip():
        raise ValueError("the message is empty")
    return _one_line(given, "a message", MAX_CHAT)


def name_from_record(given: str) -> str:
    """A record's names are cut to fit, not refused."""
    plain = (s for s in given if unicodedata.category(s) != "Cc" and s not in _OVERRIDES)
    return "".join(plain)[:MAX_NAME].strip()


def _known_level(level: str) -> str:
    if level not in (*NAMES, PERFECT):
        raise OptionError(unknown("bot", level, NAMES))
    return level


Word = Annotated[str, Field(max_length=100)]
Name = Annotated[str, Field(max_length=1000), AfterValidator(_clean_name)]
ChatText = Annotated[str, Field(max_length=4000), AfterValidator(_clean_chat)]
Secret = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22,48}$")]
Protocol = Literal[1, 2]
"""With 2, texts use people's names and "you", and a socket sends patches, activity and chat."""
Level = Annotated[Word, AfterValidator(_known_level)]
SeatNumber = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
TokenNumber = Annotated[int, Field(ge=0, le=MAX_TOKENS)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class HttpBody(Body):
    """Unlike a socket's message, it can be large."""

    @model_validator(mode="before")
    @classmethod
    def _has_few_entries(cls, given: object) -> object:
        """Pydantic describes every bad entry, which in a large body can take a gigabyte."""
        for part in (given, *given.values()) if isinstance(given, dict) else ():
            if isinstance(part, dict) and len(part) > MAX_ENTRIES:
                raise ValueError(f"an object has {len(part):,} keys; the limit is {MAX_ENTRIES}")
        return given


class SetupRequest(HttpBody):
    game: Word
    players: int = 2
    rules: dict[Word, Word | int | bool] = {}
    board: str | None = None
    """The text of a board file. A client never names a file."""
    position: str | None = None

    def setup(self) -> Setup:
        options: dict[str, object] = {option_name(k): v for k, v in self.rules.items()}
        if self.board is not None:
            options["board"] = read_board(self.board)
        if self.position is not None:
            options["position"] = self.position
        return Setup.of(self.game, self.players, options)


class SeatRequest(HttpBody):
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


class Join(HttpBody):
    invitation: Word
    name: Name = ""
    seat: SeatNumber | None = None
    """Leave it out to get the first open seat, however many friends ask at once."""
    secret: Secret | None = None
    """A random one, made and kept before asking. Asking again with it gives the same seat."""
    resume: bool = False
    """Move `seat`, which is `resumable` and not connected, to this device. That is logged."""


class Ticket(HttpBody):
    id: Word
    secret: Word | None = None


class Tickets(HttpBody):
    tables: Annotated[list[Ticket], Field(max_length=MAX_SUMMARIES)]
    protocol: Protocol = 1
    """With 2, rematches come too."""


class QrRequest(HttpBody):
    text: Annotated[str, Field(min_length=1, max_length=500)]


class KeptKey(HttpBody):
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{1,20}$")]
    secret: Secret


class KeptKeys(HttpBody):
    tables: Annotated[list[KeptKey], Field(max_length=MAX_KEYS)]


class KitRequest(SetupRequest):
    paper: Literal["a4", "letter"] = "a4"
    ink: bool = False
