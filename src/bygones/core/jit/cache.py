"""Where compiled code is kept.

Numba notices an edit only in the file of the function that it cached, not in those that it calls.
So each folder is named by a hash of all the sources that its code can come from.
"""

import hashlib
import os
import pickle
import shutil
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import numba

from bygones.core.box import Box
from bygones.core.files.folders import cache_root
from bygones.core.jit.sources import sources

_KEEP_SECONDS = 30 * 24 * 3600


@cache
def cache_folder(module: str, box: Box) -> Path | None:
    """The cache for `module`'s code on one game; None if it is not writable."""
    digest = hashlib.sha256(numba.__version__.encode())
    for name, source in sorted(sources(module, box).items()):
        digest.update(b"%b\0%b\0" % (name.encode(), source))
    root = cache_root()
    folder = root / f"kernels-{digest.hexdigest()[:20]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        os.utime(folder)
    except OSError:
        return None
    _prune(root)
    return folder


def holds(folder: Path, function: str) -> bool:
    """Whether a function's code is there. Files that a power cut left short are cleared away."""
    files = list(folder.glob(f"*/*.{function}-*.nb[ic]"))
    with suppress(FileNotFoundError):  # another process may be clearing too
        if all(file.read_bytes().endswith(pickle.STOP) for file in files):
            return bool(files)
    for file in files:
        file.unlink(missing_ok=True)
    return False


@cache
def _prune(root: Path) -> None:
    for folder in root.glob("kernels-" + "[0-9a-f]" * 20):
        with suppress(OSError):  # another process may be pruning too
            if folder.stat().st_mtime < time.time() - _KEEP_SECONDS:
                shutil.rmtree(folder)
