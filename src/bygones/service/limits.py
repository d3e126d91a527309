"""The limits that a host can set, and what a host can have counted."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

from bygones.core.errors import OptionError, unknown
from bygones.core.options import whole_number

BYTES_A_REQUEST = 10_000
"""A long record or journal costs time and disk, so it counts as many requests."""


@dataclass(frozen=True)
class Limits:
    """`docs/hosting.md` explains each. They are counted in each server process."""

    body_bytes: int = 2_500_000
    message_bytes: int = 4096
    backlog_bytes: int = 4_000_000
    messages_per_second: int = 50
    requests_per_minute: int = 600
    open_tables: int = 5000
    spectators: int = 200
    sockets_per_device: int = 16
    sockets_per_address: int = 500
    waiting_errands: int = 32
    jobs_per_address: int = 4
    own_bot_seconds: int = 30

    @staticmethod
    def of(given: Mapping[str, str]) -> "Limits":
        names = [field.name for field in fields(Limits)]
        for name in given:
            if name not in names:
                raise OptionError(unknown("limit", name, names))
        return Limits(**{k: whole_number(k, v, range(1, 10**9 + 1)) for k, v in given.items()})


class Meter:
    """This one counts nothing."""

    def count_refusal(self, code: str) -> None: ...

    def count_conflict(self) -> None: ...

    def count_change(self, seconds: float) -> None: ...
