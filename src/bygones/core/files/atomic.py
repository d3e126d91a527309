"""Writing a file whole or not at all, so that a crash or a full disk leaves the old one."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bygones.core.errors import FileError
from bygones.core.files.text import why


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """An empty draft, which takes the place of `path` if the block ends well."""
    with _writing(path):
        target = Path(path).expanduser().resolve()
        # Not by `tempfile`: on Windows its files are their owner's alone, and it hangs in a
        # folder that cannot be written.
        draft = target.with_name(f".bygones-{secrets.token_hex(8)}")
        draft.touch(exist_ok=False)
    try:
        try:
            if target.exists():
                shutil.copymode(target, draft)
            yield draft
            with draft.open("ab") as file:
                os.fsync(file.fileno())
            draft.replace(target)
        except OSError as error:
            raise _unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    with _writing(path):
        target = Path(path).expanduser()
        if target.exists() and not target.is_file():  # a pipe or a device cannot be replaced
            target.write_bytes(data)
            return
    with replacing(path) as draft:
        draft.write_bytes(data)


@contextmanager
def _writing(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:
        raise _unwritable(path, error) from None


def _unwritable(path: str | os.PathLike[str], error: Exception) -> FileError:
    return FileError(f"cannot be written: {why(error)}", source=str(path))
