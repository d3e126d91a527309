"""Entry points: the functions through which Python calls machine code."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, cast

from bygones.core.box import Box
from bygones.core.compiling import F

_PLAIN = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")
_in_background = ContextVar("in_background", default=False)

stand_in: ContextVar[Callable[[Any], Any] | None] = ContextVar(
    "stand_in", default=(lambda entry: entry) if _PLAIN else None
)
"""If set, this makes what is called in place of an entry point's machine code."""


@contextmanager
def compiling_in_background(wanted: bool = True) -> Iterator[None]:
    """Meanwhile, nobody waits for the compiler: what is not in the cache runs as plain Python.

    That is hundreds of times slower, so it suits a table and the weak bots, and no long search.
    """
    before = _in_background.set(wanted)
    try:
        yield
    finally:
        _in_background.reset(before)


def compiled(entry: F, box: Box, *, nogil: bool = True) -> F:
    """`entry` as machine code for one game: compiled by its first call, then kept on disk.

    Pass it arrays and Python numbers of the same types every time, or it compiles again.
    """
    if make := stand_in.get():
        return cast("F", make(entry))
    return cast("F", _backend().compiled(entry, box, nogil, _in_background.get()))


def unchecked(entry: F, *example: Any) -> F:
    """A compiled `entry` without its look-up of argument types, which is most of a short call.

    It must only ever be given arguments of the types in `example`.
    """
    return entry if stand_in.get() else cast("F", _backend().unchecked(entry, example))


@cache
def _backend() -> Any:
    if sys.platform == "emscripten":
        from bygones.core.jit import wasm_backend as backend
    else:
        from bygones.core.jit.numba_backend import calls as backend  # slow to import
    return backend
