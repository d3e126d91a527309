"""Calling kernels in a browser, where nothing can be compiled.

Each game has a library of WebAssembly, built beforehand by `bygones.site.kernels`. A function there
is named by a hash of its entry point and argument types, so other types find nothing to call.
"""

import ctypes
import hashlib
from collections.abc import Callable, Hashable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numpy as np

from bygones.core.box import Box

LIBRARIES = "bygones/kernels"
"""The folder of the libraries, from where packages are installed."""

Signature = tuple[Hashable, ...]


def signature_of(arguments: tuple[Any, ...]) -> Signature:
    return tuple(map(_type_of, arguments))


def _type_of(argument: Any) -> Hashable:
    if type(argument) is np.ndarray:
        flags = argument.flags
        return argument.dtype, argument.ndim, flags.writeable, flags.c_contiguous and flags.aligned
    kind: Any = int if isinstance(argument, np.signedinteger) else type(argument)
    return cast("Hashable", kind)


def symbol(entry: Any, signature: Signature) -> str:
    """The same on any machine."""
    types = [(one[0].descr, *one[1:]) if isinstance(one, tuple) else one for one in signature]
    digest = hashlib.sha256(f"{entry.__module__} {types}".encode()).hexdigest()
    return f"{entry.__name__}_{digest[:20]}"


@cache
def compiled(entry: Any, box: Box, nogil: bool, in_background: bool) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        return _function(entry, box, signature_of(arguments))(*arguments)

    return call


def unchecked(entry: Any, example: tuple[Any, ...]) -> Any:
    """A browser never makes so many calls that the check would matter."""
    return entry


@cache
def _function(entry: Any, box: Box, signature: Signature) -> Any:
    try:
        method = ctypes.c_char.in_dll(_library(box), symbol(entry, signature))
    except ValueError:
        name = f"{entry.__module__}.{entry.__name__}"
        raise TypeError(f"{name} was not built for {box.id} with the types {signature}") from None
    # A built-in function is called far faster than one of ctypes.
    pointer = ctypes.c_void_p
    make = ctypes.PYFUNCTYPE(ctypes.py_object, pointer, pointer, pointer)
    return make(("PyCFunction_NewEx", ctypes.pythonapi))(ctypes.addressof(method), None, None)


@cache
def _library(box: Box) -> ctypes.CDLL:
    return ctypes.CDLL(str(Path(__file__).parents[3] / LIBRARIES / f"{box.id}.so"))
