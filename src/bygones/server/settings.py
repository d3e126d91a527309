"""What the person who runs a server can choose."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from bygones.core.errors import OptionError, quoted
from bygones.service.limits import Limits


@dataclass(frozen=True)
class Settings:
    database: str
    address: str | None = None
    """The URL at which other devices reach the page."""
    keep_days: int | None = None
    limits: Limits = field(default_factory=Limits)
    own_bots: dict[str, str] = field(default_factory=dict)
    """Each `module:name`, by what players call it."""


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
