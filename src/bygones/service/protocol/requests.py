"""The bodies of requests, and the types that they share with commands."""

import unicodedata
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from bygones.core.boards import read_board
from bygones.core.errors import BygonesError
from bygones.core.options import option_name
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import MAX_PLAYERS
from bygones.core.sentences import say
from bygones.core.setup import Setup
from bygones.service.changes import TimeControl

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
        raise BygonesError(
            say(
                "{what:name=a name|other=a message} has at most {most} characters",
                what=what,
                most=most,
            )
        )
    if any(unicodedata.category(sign) == "Cc" or sign in _OVERRIDES for sign in text):
        raise BygonesError(
            say("{what:name=a name|other=a message} cannot hold control characters", what=what)
        )
    return text


def clean_name(given: str) -> str:
    return _one_line(given, "name", MAX_NAME)


def clean_chat(given: str) -> str:
    if not given.strip():
        raise BygonesError(say("the message is empty"))
    return _one_line(given, "message", MAX_CHAT)


def name_from_record(given: str) -> str:
    """A record's names are cut to fit, not refused."""
    plain = (s for s in given if unicodedata.category(s) != "Cc" and s not in _OVERRIDES)
    return "".join(plain)[:MAX_NAME].strip()


Word = Annotated[str, Meta(max_length=100)]
Name = Annotated[str, Meta(max_length=1000)]
"""As it was typed: pass it through `clean_name`."""
Secret = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22,48}\Z")]
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
TokenNumber = Annotated[int, Meta(ge=0, le=MAX_TOKENS)]


class Body(Struct, forbid_unknown_fields=True):
    """A misspelt key is refused, since ignoring it would make another table than was meant."""


class SetupRequest(Body, kw_only=True):
    game: Word
    players: int | None = None
    """Two, unless a new table's `seats` say otherwise."""
    rules: Annotated[dict[Word, Word | int | bool], Meta(max_length=MAX_ENTRIES)] = {}
    board: str | None = None
    """The text of a board file. A client never names a file."""
    position: str | None = None

    def setup(self) -> Setup:
        options: dict[str, object] = {option_name(k): v for k, v in self.rules.items()}
        if self.board is not None:
            options["board"] = read_board(self.board)
        if self.position is not None:
            options["position"] = self.position
        return Setup.of(self.game, 2 if self.players is None else self.players, options)


class SeatRequest(Body):
    kind: Literal["here", "link", "bot"]
    name: Name = ""
    level: Word | None = None

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)


class NewTable(SetupRequest, kw_only=True):
    game: Word = ""
    record: str | None = None
    length: TokenNumber | None = None
    seats: Annotated[list[SeatRequest], Meta(max_length=MAX_PLAYERS)] | None = None
    own_dice: bool = False
    hints: bool = False
    clock: TimeControl | None = None


class Join(Body):
    invitation: Word
    name: Name = ""
    seat: SeatNumber | None = None
    """A wish. If that seat is not open, the first that is will do."""
    secret: Secret | None = None
    """A random one, made and kept before asking. Asking again with it gives the same seat."""

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)


class Ticket(Body):
    id: Word
    secret: Word | None = None


class Tickets(Struct):
    tables: Annotated[list[Ticket], Meta(max_length=MAX_SUMMARIES)]


class DraftRequest(SetupRequest, kw_only=True):
    draft: Annotated[dict[Word, Any], Meta(max_length=MAX_ENTRIES)]


class ShuffleRequest(Body):
    game: Word
    seed: Word | int


class QrRequest(Body):
    text: Annotated[str, Meta(min_length=1, max_length=500)]


class Key(Body):
    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{1,20}\Z")]
    secret: Secret


class Keyring(Body):
    tables: Annotated[list[Key], Meta(max_length=MAX_KEYS)]


class KitRequest(SetupRequest, kw_only=True):
    paper: Literal["a4", "letter"] = "a4"
    ink: bool = False
