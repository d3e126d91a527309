"""The errors that bad input causes. Each message names the cause and, for a file, the place."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from importlib.util import find_spec

from bygones.core.sentences import joined, say

FieldPath = tuple[str | int, ...]


class BygonesError(ValueError):
    """Any mistake in what a user gave us. Front ends show the message and no traceback.

    If the message was made by `say`, then `str(error)` is that sentence, and can still be told.
    """

    def __str__(self) -> str:
        message = self.args[0] if len(self.args) == 1 else None
        return message if isinstance(message, str) else super().__str__()


class MalformedTokenError(BygonesError):
    """The text is not a token of this game."""


class IllegalTokenError(BygonesError):
    """The token breaks the rule numbered `rule`. The game is unchanged."""

    def __init__(self, token: str, rule: int, reason: str) -> None:
        super().__init__(token, rule, reason)
        self.token, self.rule, self.reason = token, rule, reason

    def __str__(self) -> str:
        facts = {"token": self.token, "reason": self.reason, "rule": self.rule}
        return say("{token} is not allowed: {reason} (rule {rule})", **facts)


class OptionError(BygonesError):
    """A game, player count, option or bot that does not exist or does not fit."""


class FileError(BygonesError):
    """A record, board or study that cannot be read. `field` leads to the value at fault."""

    def __init__(
        self, cause: str, line: int | None = None, source: str = "", field: FieldPath = ()
    ) -> None:
        super().__init__(cause, line, source, field)
        self.cause, self.line, self.source, self.field = cause, line, source, field

    def __str__(self) -> str:
        line = say("line {line}", line=self.line) if self.line else ""
        return joined([joined([self.source, line], ", "), self.cause], ": ")


class UnnamedGameError(FileError):
    """A record that does not say which game it is of. `choices` has each likely id and title."""

    def __init__(
        self, cause: str, line: int | None, source: str, choices: tuple[tuple[str, str], ...]
    ) -> None:
        super().__init__(cause, line, source)
        self.args, self.choices = (cause, line, source, choices), choices


class MissingExtraError(ImportError):
    """A feature needs an optional extra that is not installed."""


def require_extra(extra: str, *modules: str) -> None:
    """Say how to install `extra` unless all of its top-level `modules` can be imported."""
    if not all(find_spec(module) for module in modules):
        raise MissingExtraError(
            f'this needs the {extra} extra: in the Bygones folder, run pip install ".[{extra}]"'
        )


def printable(text: str) -> str:
    """Without the control characters that a terminal would obey. Line ends and tabs stay."""
    return re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "\ufffd", text)


def one_line(text: str) -> str:
    """A user's words, such as a name, fit to stand in a sentence of ours."""
    return printable(" ".join(text.split()))


def quoted(text: object) -> str:
    """A user's text as a message shows it: in quotes, short, and free of control characters."""
    shown = str(text)
    return repr(shown if len(shown) <= 40 else shown[:40] + "…")


def out_of_range(name: str, given: object, low: int, high: int) -> str:
    facts = {"name": name, "low": low, "high": high, "given": quoted(given)}
    return say("{name} must be a whole number from {low} to {high}, not {given}", **facts)


def unknown(kind: str, given: object, known: Iterable[str]) -> str:
    """The message for a name that is not among the `known` ones."""
    names = list(known)
    close = get_close_matches(str(given)[:40].lower(), names, n=1)
    facts = {"kind": kind, "given": quoted(given), "guess": "".join(close)}
    cause = say(
        "unknown {kind} {given} (did you mean {guess}?)" if close else "unknown {kind} {given}",
        **facts,
    )
    choice = say("choose from {names}" if names else "there are none", names=joined(names, ", "))
    return joined([cause, choice], "; ")
