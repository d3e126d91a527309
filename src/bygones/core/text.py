"""Files as people save them. Every format that we read is decoded here."""

import codecs
import os
import re
import tempfile
from pathlib import Path

from bygones.core.errors import FileError

MAX_BYTES = 1_000_000

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_FENCE = re.compile(r"^```\w* *$", re.M)  # comes along with text copied from a chat
_SPACES = str.maketrans(
    {"\u00a0": " ", "\u202f": " ", "\ufeff": None, "\u200b": None, "\x1a": None}
)


def read_file(path: str | os.PathLike[str]) -> str:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise FileError(f"cannot be read: {_why(error)}", source=str(path)) from None
    return clean_text(data, str(path))


def clean_text(data: str | bytes, source: str = "") -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with plain spaces and line ends."""
    if len(data) > MAX_BYTES:
        raise FileError(f"the file is over the limit of {MAX_BYTES:,} bytes", source=source)
    try:
        text = data if isinstance(data, str) else _decode(data)
    except UnicodeDecodeError:
        text = "\0"
    if re.search(r"[\0\ud800-\udfff]", text):
        raise FileError("this is not a text file; save it as plain text", source=source)
    return _FENCE.sub("", re.sub(r"\r{0,2}\n|\r", "\n", text).translate(_SPACES))


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding)
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace a file whole, so that a crash or a full disk leaves the old one as it was."""
    data = content.encode() if isinstance(content, str) else content
    try:
        target = Path(path).expanduser()
        if target.exists() and not target.is_file():  # a pipe or a device cannot be replaced
            target.write_bytes(data)
            return
        target = target.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".bygones-") as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except (OSError, ValueError, RuntimeError) as error:
        raise FileError(f"cannot be written: {_why(error)}", source=str(path)) from None


def _why(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
