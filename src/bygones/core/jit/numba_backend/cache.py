"""Where compiled code is kept, in place of Numba's own cache.

Numba notices an edit only in the file of the function that it cached, not in those that it calls,
and it runs whatever bytes it finds. Here a folder is named by a hash of all the sources that its
code can come from, and each file begins with a hash of the rest.
"""

import hashlib
import logging
import os
import pickle
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, serialize

from bygones.core.box import Box
from bygones.core.errors import FileError
from bygones.core.files.atomic import write_file
from bygones.core.files.folders import cache_root
from bygones.core.jit.numba_backend.sources import sources

log = logging.getLogger("bygones.compiling")

_KEEP_SECONDS = 30 * 24 * 3600
_DIGEST_SIZE = hashlib.sha256().digest_size
_result: Any = compiler.CompileResult
_dumps: Any = serialize.dumps


@cache
def cache_folder(module: str, box: Box) -> Path:
    """The folder for `module`'s code on one game. It may be impossible to make."""
    digest = hashlib.sha256(f"{numba.__version__} {sys.implementation.cache_tag}".encode())
    digest.update(os.environ.get("NUMBA_BOUNDSCHECK", "").encode())
    for name, source in sorted(sources(module, box).items()):
        digest.update(b"%b\0%b\0" % (name.encode(), source))
    folder = cache_root() / f"kernels-{digest.hexdigest()[:20]}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
    _prune(folder.parent)
    return folder


class CheckedCache(caching.NullCache):
    """One function's machine code: a file for each processor and set of argument types."""

    def __init__(self, folder: Path, function: str) -> None:
        self._folder, self._function = folder, function

    def file(self, signature: Any, codegen: Any) -> Path:
        key = hashlib.sha256(f"{signature} {codegen.magic_tuple()}".encode()).hexdigest()
        return self._folder / f"{self._function}-{key[:20]}.code"

    def read(self, signature: Any, codegen: Any) -> bytes | None:
        """None if the code is missing or damaged."""
        try:
            data = self.file(signature, codegen).read_bytes()
        except OSError:
            return None
        digest, code = data[:_DIGEST_SIZE], data[_DIGEST_SIZE:]
        return code if hashlib.sha256(code).digest() == digest else None

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        code = self.read(sig, target_context.codegen())
        return code and _result._rebuild(target_context, *pickle.loads(code))

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not cres.library.has_dynamic_globals:  # those are addresses in this process
            code = _dumps(cres._reduce())
            try:
                write_file(self.file(sig, cres.codegen), hashlib.sha256(code).digest() + code)
            except FileError as error:
                _warn_once(self._folder.parent, error.cause)


@cache
def _warn_once(root: Path, cause: str) -> None:
    log.warning(
        "Compiled code cannot be kept in %s (it %s), so each start compiles anew. "
        "Set BYGONES_CACHE to another folder.",
        root,
        cause,
    )


@cache
def _prune(root: Path) -> None:
    for folder in root.glob("kernels-" + "[0-9a-f]" * 20):
        with suppress(OSError):  # another process may be pruning too
            if folder.stat().st_mtime < time.time() - _KEEP_SECONDS:
                shutil.rmtree(folder)
