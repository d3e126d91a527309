"""Writing a file whole or not at all, so that a crash or a full disk leaves the old one.

The new file is first a hidden draft beside it, which its writer keeps locked. So a draft with no
lock is that of a writer that was killed, and the next write into that folder removes it.
"""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bygones.core.errors import FileError
from bygones.core.files.text import why

_DRAFTS = ".bygones-" + "[0-9a-f]" * 16
_RETRY_SECONDS = (0.01, 0.03, 0.1, 0.3, 0.6, 1, 1)
_ABANDONED_SECONDS = 60

if sys.platform == "win32" or sys.platform == "emscripten":

    @contextmanager
    def _new_draft(folder: Path, mode: int) -> Iterator[Path]:
        """Windows has no `flock`, and does not rename a file that is open."""
        draft = _draft_in(folder)
        draft.touch(mode, exist_ok=False)
        yield draft

    def _remove_if_abandoned(draft: Path) -> None:
        if draft.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
            draft.unlink()  # fails while its writer has it open

else:
    import fcntl

    @contextmanager
    def _new_draft(folder: Path, mode: int) -> Iterator[Path]:
        while True:
            draft = _draft_in(folder)
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as held:
                with suppress(OSError):  # where there are no locks, nobody removes drafts either
                    fcntl.flock(held, fcntl.LOCK_EX)
                if draft.exists():  # or it was taken for abandoned just before the lock
                    yield draft
                    return

    def _remove_if_abandoned(draft: Path) -> None:
        with draft.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            draft.unlink()


@contextmanager
def replacing(path: str | os.PathLike[str], *, private: bool = False) -> Iterator[Path]:
    """An empty draft, which takes the place of `path` if the block ends well."""
    with writing(path):
        target = expanded(path).resolve()
        if target.exists() and not target.is_file():
            raise OSError("it is not an ordinary file")
    try:
        for left in target.parent.glob(_DRAFTS):
            with suppress(OSError):
                _remove_if_abandoned(left)
        with _new_draft(target.parent, 0o600 if private else 0o666) as draft:
            try:
                if target.exists() and not private:
                    shutil.copymode(target, draft)
                yield draft
                with draft.open("ab") as file:
                    os.fsync(file.fileno())
                _rename(draft, target)
            finally:
                with suppress(OSError):
                    draft.unlink()
    except OSError as error:
        raise _unwritable(path, error) from None


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    """For a file of our own. One that a user names must pass `outputs.check_output` first."""
    data = content.encode() if isinstance(content, str) else content
    with writing(path):
        target = expanded(path)
        if target.exists() and not target.is_file():  # a pipe or a device cannot be replaced
            target.write_bytes(data)
            return
    with replacing(path) as draft:
        draft.write_bytes(data)


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turns the system's errors into ours."""
    try:
        yield
    except FileError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        raise _unwritable(path, error) from None


def expanded(path: str | os.PathLike[str]) -> Path:
    """With the home folder that `~` stands for."""
    try:
        return Path(path).expanduser()
    except RuntimeError:
        cause = "~ stands for a home folder, and there is none of that name; did you mean ~/ ?"
        raise FileError(cause, source=str(path)) from None


def _draft_in(folder: Path) -> Path:
    # Not by `tempfile`: on Windows its files are their owner's alone, and it hangs in a folder
    # that cannot be written.
    return folder / f".bygones-{secrets.token_hex(8)}"


def _rename(draft: Path, target: Path) -> None:
    """On Windows it fails for as long as a virus scanner or an indexer has either file open."""
    for seconds in _RETRY_SECONDS:
        try:
            draft.replace(target)
            return
        except PermissionError:
            time.sleep(seconds)
    draft.replace(target)


def _unwritable(path: str | os.PathLike[str], error: Exception) -> FileError:
    return FileError(f"cannot be written: {why(error)}", source=str(path))
