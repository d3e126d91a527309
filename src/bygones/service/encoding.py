"""JSON as the service sends and reads it."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import msgspec

from bygones.core.errors import BygonesError, quoted
from bygones.core.languages import Language, spoken
from bygones.core.sentences import Voice, tell_in


def encode(value: object, voice: Voice | None = None) -> bytes:
    """It tells every sentence in `voice` and the spoken language, and takes NumPy's numbers too."""
    return _encoder(voice, spoken())(value)


@lru_cache(maxsize=4096)
def _encoder(voice: Voice | None, language: Language) -> Callable[[object], bytes]:
    def plain(value: Any) -> object:
        return tell_in(language, value, voice) if isinstance(value, str) else value.item()

    return msgspec.json.Encoder(enc_hook=plain).encode


def told(value: object, voice: Voice | None) -> Any:
    """`value` as finished JSON, to stand in a message that has another voice."""
    return msgspec.Raw(encode(value, voice))


@cache
def _decoder(kind: Any) -> Callable[[str | bytes], Any]:
    return msgspec.json.Decoder(kind).decode


def decode(text: str | bytes, kind: Any) -> Any:
    """Read JSON as a `kind`, or raise an error that names the key at fault."""
    try:
        return _decoder(kind)(text)
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, BygonesError):  # one of ours, which is fit for a player
            raise error.__cause__ from None
        cause, _, place = str(error).partition(" - at `")
        place = re.sub(r"\W+", ".", place.rpartition("$")[2]).strip(".")
        cause = cause[:1].lower() + repr(cause[1:200])[1:-1].replace("\\'", "'")
        raise BygonesError(f"{quoted(place)}: {cause}" if place else cause) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BygonesError(f"invalid JSON: {error}") from None
