"""What `entries` asks of a backend."""

from functools import cache
from typing import Any

import numba

from bygones.core.box import Box
from bygones.core.jit.numba_backend.background import PlainUntilCompiled
from bygones.core.jit.numba_backend.dispatchers import dispatcher

_plain_until_compiled = cache(PlainUntilCompiled)


def compiled(entry: Any, box: Box, nogil: bool, in_background: bool) -> Any:
    return (_plain_until_compiled if in_background else dispatcher)(entry, box, nogil)


def unchecked(entry: Any, example: tuple[Any, ...]) -> Any:
    if isinstance(entry, PlainUntilCompiled):
        return entry
    return entry.compile(tuple(map(numba.typeof, example)))
