"""What the person who runs a server can choose."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from urllib.parse import urlsplit

from bygones.core.errors import OptionError, quoted, unknown
from bygones.core.options import whole_number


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

    @staticmethod
    def of(given: Mapping[str, str]) -> "Limits":
        names = [field.name for field in fields(Limits)]
        for name in given:
            if name not in names:
                raise OptionError(unknown("limit", name, names))
        return Limits(**{k: whole_number(k, v, range(1, 10**9 + 1)) for k, v in given.items()})


@dataclass(frozen=True)
class Settings:
    database: str
    address: str | None = None
    """The URL at which other devices reach the page."""
    keep_days: int | None = None
    limits: Limits = Limits()


def read_public_url(given: str) -> str:
    """The URL with a final slash, so that the page's relative links stay under its path."""
    try:
        url = urlsplit(given.strip())
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable or url.query or url.fragment or url.username:
        raise OptionError(
            f"write the public URL like https://example.org/games/, not {quoted(given)}"
        )
    return f"{url.scheme}://{url.netloc.lower()}{url.path.rstrip('/')}/"
