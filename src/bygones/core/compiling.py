"""Marking the Python functions that compiled code may call.

Kernels may not allocate, take slices or recurse (a cached recursive function can crash), so
callers pass buffers in and searches keep their own stacks.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from numba.extending import overload

F = TypeVar("F", bound=Callable[..., Any])

# `_nrt` is private to Numba, hence the upper bound on its version. Reference counts would cost
# a search two thirds of its speed.
FLAGS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_overload: Any = overload


def compile_as(function: F, choose: Callable[..., Any], *, inline: bool = True) -> F:
    """In compiled code, replace `function` with what `choose` returns for its argument types."""
    _overload(function, jit_options={**FLAGS, "forceinline": inline}, strict=False)(choose)
    return function


def kernel(function: F) -> F:
    """Let compiled code call `function`, inlined. Called from Python, it stays plain Python."""
    return compile_as(function, lambda *_: function)


def subroutine(function: F) -> F:
    """Like `kernel`, for a large function with several callers, which compiles faster out of line.

    Not for code that serves several games: its machine-code name could clash between them.
    """
    return compile_as(function, lambda *_: function, inline=False)
