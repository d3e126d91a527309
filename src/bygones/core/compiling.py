"""How Python becomes machine code: kernel functions, per-game operations and entry points.

Kernels may not allocate, take slices or recurse (a cached recursive function can crash), so
callers pass buffers in and searches keep their own stacks.
"""

import logging
import threading
from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from importlib.util import find_spec
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from numba.extending import overload

from bygones.core.box import Box
from bygones.core.compile_cache import cache_folder, holds
from bygones.core.structs import home_of

F = TypeVar("F", bound=Callable[..., Any])

log = logging.getLogger("bygones.compiling")

# `_nrt` is private to Numba, hence the upper bound on its version. Reference counts would cost
# a search two thirds of its speed.
_FLAGS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_overload: Any = overload
_config: Any = numba.config
_config_lock = threading.Lock()


def compile_as(function: F, choose: Callable[..., Any], *, inline: bool = True) -> F:
    """In compiled code, replace `function` with what `choose` returns for its argument types."""
    _overload(function, jit_options={**_FLAGS, "forceinline": inline}, strict=False)(choose)
    return function


def kernel(function: F) -> F:
    """Let compiled code call `function`, inlined. Called from Python, it stays plain Python."""
    return compile_as(function, lambda *_: function)


def subroutine(function: F) -> F:
    """Like `kernel`, for a large function with several callers, which compiles faster out of line.

    Not for code that serves several games: its machine-code name could clash between them.
    """
    return compile_as(function, lambda *_: function, inline=False)


def operation(part: str) -> Callable[[F], F]:
    """Declare a function that each game defines under the same name in its module `part`.

    The first argument is the game's rules. The decorated body serves games that define none.
    """

    def declare(default: F) -> F:
        @cache
        def find(rules_dtype: Any) -> Any:
            module = f"{home_of(rules_dtype)}.{part}"
            if find_spec(module) is None:
                return default
            return getattr(import_module(module), default.__name__, default)

        @wraps(default)
        def call(rules: Any, *arguments: Any) -> Any:
            return find(rules.dtype)(rules, *arguments)

        return compile_as(cast("F", call), lambda rules, *_: find(rules.dtype))

    return declare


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
    folder = cache_folder(entry.__module__, box.package)
    if folder is None or not holds(folder, own.__qualname__):
        job = entry.__name__.strip("_").replace("_", " ")
        log.info("Compiling %s (%s). The result is kept for next time.", box.lid.TITLE, job)
    usual, _config.CACHE_DIR = _config.CACHE_DIR, str(folder)
    try:
        return numba.njit(cache=folder is not None, nogil=nogil, **_FLAGS)(own)
    finally:
        _config.CACHE_DIR = usual


def unchecked(entry: F, *example: Any) -> F:
    """A compiled `entry` without its look-up of argument types, which is most of a short call.

    It must only ever be given arguments of the types in `example`.
    """
    if _config.DISABLE_JIT:
        return entry
    return cast("F", cast("Any", entry).compile(tuple(map(numba.typeof, example))))
