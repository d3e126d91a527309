"""Marking the Python functions that compiled code may call.

Kernels may not allocate, take slices or recurse (a cached recursive function can crash), so
callers pass buffers in and searches keep their own stacks.
"""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
Compiler = Callable[[Any, Callable[..., Any], bool], None]

_marked: list[tuple[Any, Callable[..., Any], bool]] = []
_compilers: list[Compiler] = []
_lock = threading.RLock()


def hand_kernels_to(compiler: Compiler) -> None:
    """Call `compiler` with the arguments of every `compile_as`, past and to come."""
    with _lock:
        _compilers.append(compiler)
        for mark in tuple(_marked):
            compiler(*mark)


def compile_as(function: F, choose: Callable[..., Any], *, inline: bool = True) -> F:
    """In compiled code, replace `function` with what `choose` returns for its argument types."""
    with _lock:
        _marked.append((function, choose, inline))
        for compiler in _compilers:
            compiler(function, choose, inline)
    return function


def kernel(function: F) -> F:
    """Let compiled code call `function`, inlined. Called from Python, it stays plain Python."""
    return compile_as(function, lambda *_: function)


def subroutine(function: F) -> F:
    """Like `kernel`, for a large function with several callers, which compiles faster out of line.

    Not for code that serves several games: its machine-code name could clash between them.
    """
    return compile_as(function, lambda *_: function, inline=False)
