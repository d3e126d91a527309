"""Entry points: the functions through which Python calls machine code."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from types import FunctionType
from typing import Any, cast

import numba

from bygones.core.box import Box
from bygones.core.compiling import FLAGS, F
from bygones.core.jit.cache import cache_folder, holds

log = logging.getLogger("bygones.compiling")

_config: Any = numba.config
_config_lock = threading.Lock()
_watcher: ContextVar[Callable[[str], object] | None] = ContextVar("watcher", default=None)


@contextmanager
def watch_compiling(tell: Callable[[str], object]) -> Iterator[None]:
    """Meanwhile, `tell` gets the title of each game that this thread starts to compile."""
    before = _watcher.set(tell)
    try:
        yield
    finally:
        _watcher.reset(before)


def compiled(entry: F, box: Box, *, nogil: bool = True) -> F:
    """`entry` as machine code for one game: compiled by its first call, then kept on disk.

    Pass it arrays and Python numbers of the same types every time, or it compiles again.
    """
    with _config_lock:
        return cast("F", _dispatcher(entry, box, nogil))


@cache
def _dispatcher(entry: Any, box: Box, nogil: bool) -> Any:
    # A copy with a name of its own, so that two games' cached code can share a process.
    own = FunctionType(entry.__code__, entry.__globals__, entry.__name__, entry.__defaults__)
    own.__qualname__ = f"{entry.__name__}_for_{box.package.rpartition('.')[2]}"
    folder = cache_folder(entry.__module__, box)
    if folder is None or not holds(folder, own.__qualname__):
        job = entry.__name__.strip("_").replace("_", " ")
        log.info("Compiling %s (%s). The result is kept for next time.", box.lid.TITLE, job)
        if tell := _watcher.get():
            tell(box.lid.TITLE)
    usual, _config.CACHE_DIR = _config.CACHE_DIR, str(folder)
    try:
        return numba.njit(cache=folder is not None, nogil=nogil, **FLAGS)(own)
    finally:
        _config.CACHE_DIR = usual


def unchecked(entry: F, *example: Any) -> F:
    """A compiled `entry` without its look-up of argument types, which is most of a short call.

    It must only ever be given arguments of the types in `example`.
    """
    if _config.DISABLE_JIT:
        return entry
    return cast("F", cast("Any", entry).compile(tuple(map(numba.typeof, example))))
