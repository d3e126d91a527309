"""Why the service turns a request down, and how it says so."""

import logging
from collections.abc import Sequence

from msgspec import Struct

from bygones.core.errors import BygonesError, FileError, IllegalTokenError, UnnamedGameError
from bygones.core.sentences import say

log = logging.getLogger("bygones.server")


class Problem(Struct, omit_defaults=True):
    """An error as a client gets it."""

    code: str
    message: str
    rule: int | None = None
    line: int | None = None
    field: Sequence[str | int] | None = None
    choices: Sequence[tuple[str, str]] | None = None
    """The id and title of each game that a list of moves could be."""


class DatabaseError(BygonesError):
    """The database is out of reach, full or damaged. The message holds no password or row."""


class RefusedError(BygonesError):
    """The request makes sense, but not at this table now."""

    code, status = "refused", 409


class StaleError(RefusedError):
    code = "stale"


class ForbiddenError(RefusedError):
    code, status = "forbidden", 403


class MissingError(RefusedError):
    code, status = "missing", 404


class TooLargeError(RefusedError):
    code, status = "too-large", 413


class TooFastError(RefusedError):
    code, status = "too-fast", 429


class UnavailableError(RefusedError):
    """The fault is the server's, and the same request may work later."""

    code, status = "unavailable", 503


class DamagedError(RefusedError):
    """A stored table that does not replay."""

    code, status = "damaged", 500


def describe(error: BygonesError) -> tuple[int, Problem]:
    """An HTTP status, and the error as a client gets it."""
    if isinstance(error, DatabaseError):
        log.error("A request failed, as %s", error)
        error = UnavailableError(say("Games cannot be stored or read just now. Please try again."))
    if isinstance(error, RefusedError):
        return error.status, Problem(error.code, str(error))
    if isinstance(error, IllegalTokenError):
        return 409, Problem("illegal", say("{Reason}.", reason=error.reason), rule=error.rule)
    if isinstance(error, FileError):
        choices = error.choices if isinstance(error, UnnamedGameError) else None
        return 400, Problem("invalid", str(error), None, error.line, error.field, choices)
    return 400, Problem("invalid", str(error))
