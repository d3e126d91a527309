"""Files as people save them. Every format that we read is decoded here."""

import os
import re
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from bygones.core.errors import FileError

MAX_BYTES = 1_000_000

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_FENCE = re.compile(r"^```\w* *$", re.M)  # comes along with text copied from a chat
_SPACES = str.maketrans(
    {"\u00a0": " ", "\u202f": " ", "\ufeff": None, "\u200b": None, "\x1a": None}
)


def read_file(path: str | os.PathLike[str], most: int = MAX_BYTES) -> str:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise FileError(f"cannot be read: {why(error)}", source=str(path)) from None
    return clean_text(data, str(path), most)


def clean_text(data: str | bytes, source: str = "", most: int = MAX_BYTES) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with plain spaces and line ends."""
    if len(data) > most:
        raise FileError(f"the file is over the limit of {most:,} bytes", source=source)
    decoded = data if isinstance(data, str) else _decoded(data)
    if decoded is None or re.search(r"[\0\ud800-\udfff]", text := str(decoded)):
        raise FileError("this is not a text file; save it as plain text", source=source)
    return _FENCE.sub("", re.sub(r"\r{0,2}\n|\r", "\n", text).translate(_SPACES))


def encoding_of(start: bytes) -> str:
    """For a file that is too large to read whole, and whose `start` is all ASCII letters."""
    return getattr(_decoded(start), "encoding", "utf_8")


def _decoded(data: bytes) -> CharsetMatch | None:
    # Moves and accented names look like noise to it, so nothing may be ruled out as too messy.
    return from_bytes(data, cp_isolation=_ENCODINGS, threshold=10.0).best()


def why(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
