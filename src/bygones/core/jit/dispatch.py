"""An entry point's machine code for one game, and news of its being compiled."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from types import FunctionType
from typing import Any

import numba

from bygones.core.box import Box
from bygones.core.compiling import FLAGS
from bygones.core.jit.cache import CheckedCache, cache_folder

log = logging.getLogger("bygones.compiling")

_lock = threading.Lock()
_watcher: ContextVar[Callable[[str], object] | None] = ContextVar("watcher", default=None)


@contextmanager
def watch_compiling(tell: Callable[[str], object]) -> Iterator[None]:
    """Meanwhile, `tell` gets the title of each game that this thread starts to compile."""
    before = _watcher.set(tell)
    try:
        yield
    finally:
        _watcher.reset(before)


def dispatcher(entry: Any, box: Box, nogil: bool) -> Any:
    """Numba's object that compiles or loads `entry` for the types that it is called with."""
    with _lock:
        return _dispatcher(entry, box, nogil)


@cache
def _dispatcher(entry: Any, box: Box, nogil: bool) -> Any:
    # A copy with a name of its own, so that two games' cached code can share a process.
    own = FunctionType(entry.__code__, entry.__globals__, entry.__name__, entry.__defaults__)
    own.__qualname__ = f"{entry.__name__}_for_{box.package.rpartition('.')[2]}"
    job = entry.__name__.strip("_").replace("_", " ")

    class Announcing(CheckedCache):
        def load_overload(self, sig: Any, target_context: Any) -> Any:
            if loaded := super().load_overload(sig, target_context):
                return loaded
            log.info("Compiling %s (%s).", box.about.TITLE, job)
            if tell := _watcher.get():
                tell(box.about.TITLE)
            return None

    made: Any = numba.njit(nogil=nogil, **FLAGS)(own)
    made._cache = Announcing(cache_folder(entry.__module__, box), own.__qualname__)
    return made
