"""Where compiled code is kept.

Numba notices an edit only in the file of the function that it cached, not in those that it calls.
So each folder is named by a hash of all the sources that its code can come from.
"""

import hashlib
import os
import pickle
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import numba
from platformdirs import user_cache_path

_KEEP_SECONDS = 30 * 24 * 3600

# A kernel can use only its module's globals, so indented imports do not matter.
_IMPORT = re.compile(r"^(?:from ([\w.]+) )?import (\([^)]*|.*)", re.M)
_OPERATION = re.compile(r"""^@operation\(["'](\w+)""", re.M)


@cache
def cache_folder(module: str, game: str) -> Path | None:
    """The cache for `module`'s code on the game in package `game`; None if it is not writable."""
    digest = hashlib.sha256(numba.__version__.encode())
    for name, source in sorted(_sources(module, game).items()):
        digest.update(f"{name}\0{source}\0".encode())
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


def holds(folder: Path, function: str) -> bool:
    """Whether a function's code is there. Files that a power cut left short are cleared away."""
    files = list(folder.glob(f"*/*.{function}-*.nb[ic]"))
    with suppress(FileNotFoundError):  # another process may be clearing too
        if all(file.read_bytes().endswith(pickle.STOP) for file in files):
            return bool(files)
    for file in files:
        file.unlink(missing_ok=True)
    return False


def _sources(module: str, game: str) -> dict[str, str]:
    """The text of `module`, of what it imports, and of the game's parts that their operations name.

    Libraries are left out: only Bygones and the packages of the two arguments are followed.
    """
    ours = {name.partition(".")[0] for name in (__name__, module, game)}
    sources: dict[str, str] = {}
    waiting = [module, f"{game}.kernel"]
    while waiting:
        name = waiting.pop()
        if name not in sources and name.partition(".")[0] in ours and (file := _file_of(name)):
            sources[name] = text = file.read_text("utf-8", "replace")
            package = name if file.stem == "__init__" else name.rpartition(".")[0]
            waiting += _imports(text, package)
            waiting += [f"{game}.{part}" for part in _OPERATION.findall(text)]
    return sources


def _imports(text: str, package: str) -> Iterator[str]:
    """Every name that could be an imported module."""
    for parent, listed in _IMPORT.findall(text):
        names = re.findall(r"[\w.]+", listed)
        if parent:
            home = resolve_name(parent, package)
            names = [home, *(f"{home}.{name}" for name in names)]
        yield from names


@cache
def _file_of(module: str) -> Path | None:
    """Found without importing it, which might fail or be slow."""
    top, _, rest = module.partition(".")
    if not rest:
        file = getattr(sys.modules.get(top), "__file__", None)
        return Path(file) if file else None
    for root in getattr(sys.modules.get(top), "__path__", ()):
        stem = Path(root, *rest.split("."))
        for file in Path(f"{stem}.py"), stem / "__init__.py":
            if file.is_file():
                return file
    return None


@cache
def _prune(root: Path) -> None:
    for folder in root.glob("kernels-" + "[0-9a-f]" * 20):
        with suppress(OSError):  # another process may be pruning too
            if folder.stat().st_mtime < time.time() - _KEEP_SECONDS:
                shutil.rmtree(folder)
