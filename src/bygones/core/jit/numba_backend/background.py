"""Compiling in another process, while the same function serves as plain Python.

Both give the same results. A thread would not do, since compiling holds the interpreter lock.
Run as a program, this module compiles what its standard input describes into the cache.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba

from bygones.core.box import Box
from bygones.core.jit.numba_backend.dispatchers import dispatcher

_PATIENCE_SECONDS = 180
"""After this long, whoever claimed a job is taken to have died."""
_NICENESS = 10


class PlainUntilCompiled:
    """Calls `entry` as plain Python until its machine code is in the cache."""

    def __init__(self, entry: Any, box: Box, nogil: bool) -> None:
        self._job = entry, box, nogil
        self._claim: Path | None = None
        self._ready = False

    def __call__(self, *arguments: Any) -> Any:
        if not self._ready:
            self._claim = self._claim or self._begin(tuple(map(numba.typeof, arguments)))
            if self._claim and _is_held(self._claim):
                return self._job[0](*arguments)
            self._compiled, self._ready = dispatcher(*self._job), True
        return self._compiled(*arguments)

    def _begin(self, signature: tuple[Any, ...]) -> Path | None:
        """The file that stands while some process compiles. None if there is no need or no way."""
        made = dispatcher(*self._job)
        cache, codegen = made._cache, made.targetctx.codegen()
        if signature in made.overloads or cache.read(signature, codegen):
            return None
        claim: Path = cache.file(signature, codegen).with_suffix(".compiling")
        if not _is_held(claim):
            try:
                claim.touch()
            except OSError:
                return None
            job = pickle.dumps((*self._job, signature))
            threading.Thread(target=_run_compiler, args=(job, claim), daemon=True).start()
        return claim


def _is_held(claim: Path) -> bool:
    try:
        return abs(time.time() - claim.stat().st_mtime) < _PATIENCE_SECONDS
    except OSError:
        return False


def _run_compiler(job: bytes, claim: Path) -> None:
    """If it fails, the next call compiles in this process and so shows why."""
    with suppress(OSError):
        subprocess.run(
            [sys.executable, "-P", "-m", __name__, claim],
            input=job,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,  # its work is worth keeping after a Ctrl-C
            check=False,
        )
    claim.unlink(missing_ok=True)


if __name__ == "__main__":
    try:
        if hasattr(os, "nice"):
            os.nice(_NICENESS)
        *_job, _signature = pickle.load(sys.stdin.buffer)
        dispatcher(*_job).compile(_signature)
    finally:
        Path(sys.argv[1]).unlink(missing_ok=True)
