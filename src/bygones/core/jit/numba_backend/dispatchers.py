"""An entry point's machine code for one game."""

import threading
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

import numba
from numba.extending import overload

from bygones.core.box import Box
from bygones.core.compiling import hand_kernels_to
from bygones.core.jit.dispatch import announce
from bygones.core.jit.numba_backend import instructions  # noqa: F401 - marks them
from bygones.core.jit.numba_backend.cache import CheckedCache, cache_folder

# `_nrt` is private to Numba, hence the upper bound on its version. Reference counts would cost
# a search two thirds of its speed.
FLAGS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}

_overload: Any = overload
_lock = threading.Lock()


def _register(function: Any, choose: Callable[..., Any], inline: bool) -> None:
    _overload(function, jit_options={**FLAGS, "forceinline": inline}, strict=False)(choose)


hand_kernels_to(_register)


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
            announce(box.about.TITLE, job)
            return None

    made: Any = numba.njit(nogil=nogil, **FLAGS)(own)
    made._cache = Announcing(cache_folder(entry.__module__, box), own.__qualname__)
    return made
