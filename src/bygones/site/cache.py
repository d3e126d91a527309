"""Folders that are slow to make, kept between builds."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from bygones.core.files.folders import cache_root
from bygones.core.files.text import why
from bygones.site.tools import BuildError

_KEPT = 8
"""Of each kind: those that were used last."""


def cached(kind: str, inputs: Iterable[bytes], make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills from these `inputs`. It is there whole or not at all."""
    digest = hashlib.sha256(b"".join(hashlib.sha256(one).digest() for one in inputs)).hexdigest()
    root = cache_root().absolute() / "site"
    folder, draft = root / f"{kind}-{digest[:20]}", root / f"draft-{secrets.token_hex(8)}"
    try:
        if not folder.is_dir():
            draft.mkdir(parents=True)
            make(draft)
            with suppress(OSError):  # another build was quicker
                draft.rename(folder)
        os.utime(folder)
    except OSError as error:
        advice = "Make room there, or set BYGONES_CACHE to another folder"
        raise BuildError(f"cannot build in {root}: {why(error)}. {advice}") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):  # another build may be pruning too
        for old in sorted(root.glob(f"{kind}-*"), key=os.path.getmtime)[:-_KEPT]:
            shutil.rmtree(old.rename(draft))
    return folder
