"""Why the server turns a request down, and how it says so."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from bygones.core.errors import BygonesError, FileError, IllegalTokenError, quoted
from bygones.server.storage.database import DatabaseError

log = logging.getLogger("bygones.server")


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


def describe(error: BygonesError) -> tuple[int, dict[str, Any]]:
    """An HTTP status, and the error as a client gets it."""
    if isinstance(error, DatabaseError):
        log.error("A request failed, as %s", error)
        error = UnavailableError("The server cannot use its store just now. Please try again.")
    status, told = 400, dict[str, Any](code="invalid", message=str(error))
    if isinstance(error, RefusedError):
        status, told["code"] = error.status, error.code
    elif isinstance(error, IllegalTokenError):
        status, told["code"], told["rule"] = 409, "illegal", error.rule
    elif isinstance(error, FileError):
        told |= {"line": error.line, "field": error.field}
    return status, told


def invalid(faults: Sequence[Mapping[str, Any]]) -> BygonesError:
    """The first of pydantic's complaints, without the input, which may hold a secret."""
    place = ".".join(str(key) for key in faults[0]["loc"] if key != "body")
    cause = faults[0]["msg"].removeprefix("Value error, ")[:300]
    cause = (cause[:1].lower() + cause[1:]).encode(errors="replace").decode()
    return BygonesError(f"{quoted(place)}: {cause}" if place else cause)
