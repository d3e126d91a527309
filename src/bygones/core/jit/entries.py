"""Entry points: the functions through which Python calls machine code."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, cast

import numba

from bygones.core.box import Box
from bygones.core.compiling import F
from bygones.core.jit.background import Interim
from bygones.core.jit.dispatch import dispatcher

_config: Any = numba.config
_in_background = ContextVar("in_background", default=False)
_interim = cache(Interim)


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
    if _config.DISABLE_JIT:
        return entry
    return cast("F", (_interim if _in_background.get() else dispatcher)(entry, box, nogil))


def unchecked(entry: F, *example: Any) -> F:
    """A compiled `entry` without its look-up of argument types, which is most of a short call.

    It must only ever be given arguments of the types in `example`.
    """
    if _config.DISABLE_JIT or isinstance(entry, Interim):
        return entry
    return cast("F", cast("Any", entry).compile(tuple(map(numba.typeof, example))))
