"""Where compiled code is kept.

Numba notices an edit only in the file of the function that it cached, not in those that it calls.
So each folder is named by a hash of all the sources that its code can come from.
"""

import hashlib
import os
import shutil
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import numba
from platformdirs import user_cache_path

_KEEP_SECONDS = 30 * 24 * 3600


@cache
def cache_folder(*sources: Path) -> Path | None:
    """The cache for code from these source folders; None if nothing there is writable."""
    digest = hashlib.sha256(numba.__version__.encode())
    for source in sources:
        digest.update(_fingerprint(source))
    root = Path(os.environ.get("BYGONES_CACHE") or user_cache_path("bygones", appauthor=False))
    folder = root / f"kernels-{digest.hexdigest()[:20]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        os.utime(folder)
    except OSError:
        return None
    _prune(root)
    return folder


@cache
def _fingerprint(source: Path) -> bytes:
    return hashlib.sha256(b"".join(f.read_bytes() for f in sorted(source.glob("*.py")))).digest()


@cache
def _prune(root: Path) -> None:
    for folder in root.glob("kernels-" + "[0-9a-f]" * 20):
        with suppress(OSError):  # another process may be pruning too
            if folder.stat().st_mtime < time.time() - _KEEP_SECONDS:
                shutil.rmtree(folder)
