"""Structs: a class of annotated fields describes a NumPy record that kernels read and write.

Kernels are handed records. Python hands an entry point arrays of one record, which is faster.
"""

from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple, Protocol, get_type_hints

import numpy as np
from numpy.typing import DTypeLike, NDArray

Structs = NDArray[Any]
"""An array of records, often of length one."""


class Ints(Protocol):
    """An array of integers, as far as a kernel may use one."""

    def __getitem__(self, index: int | tuple[int, ...], /) -> int: ...
    def __setitem__(self, index: Any, value: Any, /) -> None: ...
    def __len__(self) -> int: ...
    def tolist(self) -> Any: ...


class Floats(Protocol):
    def __getitem__(self, index: int | tuple[int, ...], /) -> float: ...
    def __setitem__(self, index: Any, value: Any, /) -> None: ...
    def __len__(self) -> int: ...
    def tolist(self) -> Any: ...


class _Array(NamedTuple):
    dtype: DTypeLike
    shape: tuple[int, ...]


def array(*shape: int, dtype: DTypeLike = np.int64) -> Any:
    """Declare an array field. Narrow integers wrap when a kernel runs uncompiled: use `int()`."""
    return _Array(dtype, shape)


class Record(np.void):  # type: ignore[misc]  # NumPy subclasses it in the same way
    """A struct in plain Python. Its fields are properties, far quicker than `np.record`'s."""


def _field(name: str) -> property:
    return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))


class Snapshot:
    """A record that will not change, for Python to read: NumPy's own scalars are slow."""

    def __init__(self, record: Any) -> None:
        self.dtype = record.dtype
        self.__dict__.update(zip(self.dtype.names, record.item(), strict=True))


@cache
def dtype_of(struct: type) -> np.dtype[Any]:
    """The fields in the order declared, a base class's first; `int` is 64 bits wide."""
    scalars = {int: np.int64, float: np.float64, bool: np.bool_}
    fields: list[Any] = [
        (name, *getattr(struct, name)) if hasattr(struct, name) else (name, scalars[hint])
        for name, hint in get_type_hints(struct).items()
    ]
    for name, *_ in fields:
        setattr(Record, name, _field(name))
    # Numba tells records apart by their fields alone, so the last one says whose struct this is.
    fields.append((f"{struct.__module__}:{struct.__name__}", np.int8))
    return np.dtype((Record, np.dtype(fields, align=True)))


def home_of(dtype: np.dtype[Any]) -> str:
    """The module that declared a struct."""
    assert dtype.names
    return dtype.names[-1].partition(":")[0]


def new(struct: type, count: int = 1) -> Structs:
    return np.zeros(count, dtype_of(struct))


def duplicate(structs: Structs, times: int = 1) -> Structs:
    """Copies end to end, made as bytes because NumPy copies records slowly, field by field."""
    return np.frombuffer(bytearray(structs.tobytes() * times), structs.dtype)
