"""Single machine instructions that kernels need, each with a plain Python twin."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from bygones.core.compiling import compile_as

_intrinsic: Any = intrinsic
_types: Any = types
_cgutils: Any = cgutils
_WORD = 2**64 - 1


def count_bits(mask: int) -> int:
    return (int(mask) & _WORD).bit_count()


def lowest_bit(mask: int) -> int:
    """The index of the lowest set bit; `mask` must not be 0."""
    return (int(mask) & -int(mask)).bit_length() - 1


def scramble(word: int) -> int:
    """SplitMix64's mix of any 64 bits, cut to a non-negative 63."""
    word = (int(word) * 0x9E3779B97F4A7C15) & _WORD
    word = ((word ^ word >> 30) * 0xBF58476D1CE4E5B9) & _WORD
    word = ((word ^ word >> 27) * 0x94D049BB133111EB) & _WORD
    return (word ^ word >> 31) >> 1


def copy_struct(source: Any, target: Any) -> None:
    for name in source.dtype.names:
        target[name] = source[name]


def clear_struct(target: Any) -> None:
    for name in target.dtype.names:
        target[name] = 0


def read_fresh(words: Any) -> int:
    """`words[0]` of an int64 array, read anew each time because another thread may change it."""
    return int(words[0])


def _count_bits(_: Any, mask: Any) -> Any:
    return _types.int64(_types.int64), lambda _c, build, _s, args: build.ctpop(args[0])


def _lowest_bit(_: Any, mask: Any) -> Any:
    def emit(_context: Any, build: Any, _signature: Any, args: Any) -> Any:
        return build.cttz(args[0], _cgutils.false_bit)

    return _types.int64(_types.int64), emit


def _scramble(_: Any, word: Any) -> Any:
    # Written as instructions because Numba lets LLVM assume that a signed product never wraps.
    def emit(_context: Any, build: Any, _signature: Any, args: Any) -> Any:
        word, constant = args[0], args[0].type
        steps = (0x9E3779B97F4A7C15, 30), (0xBF58476D1CE4E5B9, 27), (0x94D049BB133111EB, 31)
        for factor, shift in steps:
            word = build.mul(word, constant(factor))
            word = build.xor(word, build.lshr(word, constant(shift)))
        return build.lshr(word, constant(1))

    return _types.int64(_types.int64), emit


def _copy_struct(_: Any, source: Any, target: Any) -> Any:
    def emit(_context: Any, build: Any, _signature: Any, args: Any) -> None:
        _cgutils.raw_memcpy(build, args[1], args[0], _cgutils.intp_t(source.size), 1)

    return (_types.void(source, target), emit) if source == target else None


def _clear_struct(_: Any, target: Any) -> Any:
    def emit(_context: Any, build: Any, _signature: Any, args: Any) -> None:
        _cgutils.memset(build, args[0], _cgutils.intp_t(target.size), 0)

    return _types.void(target), emit


def _read_fresh(_: Any, words: Any) -> Any:
    def emit(context: Any, build: Any, _signature: Any, args: Any) -> Any:
        data = context.make_array(words)(context, build, args[0]).data
        return build.load_atomic(data, "monotonic", 8)

    return _types.int64(words), emit


def _pair(twin: Any, typer: Any) -> None:
    instruction = _intrinsic(typer)

    def call(*arguments: Any) -> Any:
        return instruction(*arguments)

    call.__qualname__ = twin.__name__  # machine code is linked by name
    compile_as(twin, lambda *_: call)


_pair(count_bits, _count_bits)
_pair(lowest_bit, _lowest_bit)
_pair(scramble, _scramble)
_pair(copy_struct, _copy_struct)
_pair(clear_struct, _clear_struct)
_pair(read_fresh, _read_fresh)
