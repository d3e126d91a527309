"""Files as people save them. Every format that we read is decoded here."""

import os
import re
from pathlib import Path

from bygones.core.errors import FileError
from bygones.core.sentences import say

MAX_BYTES = 1_000_000

_ENCODINGS = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"
_FENCE = re.compile(r"^```\w* *$", re.M)  # comes along with text copied from a chat
_SPACES = str.maketrans(
    {"\u00a0": " ", "\u202f": " ", "\ufeff": None, "\u200b": None, "\x1a": None}
)


def read_file(path: str | os.PathLike[str], most: int = MAX_BYTES) -> str:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise FileError(say("cannot be read: {why}", why=why(error)), source=str(path)) from None
    return clean_text(data, str(path), most)


def clean_text(data: str | bytes, source: str = "", most: int = MAX_BYTES) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with plain spaces and line ends."""
    if len(data) > most:
        raise FileError(
            say("the file is over the limit of {most:,} bytes", most=most), source=source
        )
    try:
        text = data if isinstance(data, str) else data.decode(encoding_of(data))
    except UnicodeDecodeError:
        text = None
    if text is None or re.search(r"[\0\ud800-\udfff]", text):
        raise FileError(say("this is not a text file; save it as plain text"), source=source)
    return _FENCE.sub("", plain_spaces(re.sub(r"\r{0,2}\n|\r", "\n", text)))


def plain_spaces(text: str) -> str:
    return text.translate(_SPACES)


def encoding_of(data: bytes) -> str:
    """The encoding of a file, or of its start. UTF-8 unless the bytes speak against it."""
    import chardet  # slow to import, and text that we wrote ourselves never needs it

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found)


def why(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
