"""What compiled code runs in place of each function of `machine`."""

import sys
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from bygones.core.compiling import compile_as
from bygones.core.jit import machine

_intrinsic: Any = intrinsic
_types: Any = types
_cgutils: Any = cgutils
_SLOW_DEPOSIT = "bdver4", "znver1", "znver2"
"""Processors that run PDEP in microcode."""


def _count_bits(_: Any, mask: Any) -> Any:
    return _types.int64(_types.int64), lambda _c, build, _s, args: build.ctpop(args[0])


def _lowest_bit(_: Any, mask: Any) -> Any:
    def emit(_context: Any, build: Any, _signature: Any, args: Any) -> Any:
        return build.cttz(args[0], _cgutils.false_bit)

    return _types.int64(_types.int64), emit


def _nth_bit(_: Any, mask: Any, n: Any) -> Any:
    def emit(context: Any, build: Any, signature: Any, args: Any) -> Any:
        _, processor, features = context.codegen().magic_tuple()
        if "+bmi2" not in features or processor in _SLOW_DEPOSIT:
            return context.compile_internal(build, machine.nth_bit, signature, args)
        word = args[0].type
        kind = ir.FunctionType(word, [word, word])
        deposit = _cgutils.get_or_insert_function(build.module, kind, "llvm.x86.bmi.pdep.64")
        bit = build.call(deposit, [build.shl(word(1), args[1]), args[0]])
        return build.cttz(bit, _cgutils.false_bit)

    return _types.int64(_types.int64, _types.int64), emit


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
    short, long = sorted((source.dtype, target.dtype), key=lambda dtype: len(dtype.names))
    *fields, label = short.names

    def emit(_context: Any, build: Any, _signature: Any, args: Any) -> None:
        _cgutils.raw_memcpy(build, args[1], args[0], _cgutils.intp_t(short.fields[label][1]), 1)

    alike = all(short.fields[name] == long.fields.get(name) for name in fields)
    return (_types.void(source, target), emit) if alike else None


def _clear_struct(_: Any, target: Any) -> Any:
    def emit(_context: Any, build: Any, _signature: Any, args: Any) -> None:
        _cgutils.memset(build, args[0], _cgutils.intp_t(target.size), 0)

    return _types.void(target), emit


def _read_fresh(_: Any, words: Any) -> Any:
    def emit(context: Any, build: Any, _signature: Any, args: Any) -> Any:
        data = context.make_array(words)(context, build, args[0]).data
        return build.load_atomic(data, "monotonic", 8)

    return _types.int64(words), emit


def _read_clock(_: Any) -> Any:
    # Python's own clock is the same on every system, and these two need no interpreter lock.
    def emit(context: Any, build: Any, _signature: Any, _args: Any) -> Any:
        word, triple = ir.IntType(64), context.codegen().magic_tuple()[0]
        if sys.version_info[:2] < (3, 13) and not triple.startswith("wasm"):
            kind, name = ir.FunctionType(word, []), "_PyTime_GetMonotonicClock"
            return build.call(_cgutils.get_or_insert_function(build.module, kind, name), [])
        now = _cgutils.alloca_once(build, word)
        kind, name = ir.FunctionType(_cgutils.int32_t, [now.type]), "PyTime_MonotonicRaw"
        build.call(_cgutils.get_or_insert_function(build.module, kind, name), [now])
        return build.load(now)

    return _types.int64(), emit


def _prefetch(_: Any, words: Any, index: Any) -> Any:
    def emit(context: Any, build: Any, _signature: Any, args: Any) -> None:
        address = build.gep(context.make_array(words)(context, build, args[0]).data, [args[1]])
        flags = [_cgutils.int32_t(flag) for flag in (0, 3, 1)]  # to read, keep close, data
        kind = ir.FunctionType(ir.VoidType(), [address.type, *(flag.type for flag in flags)])
        instruction = _cgutils.get_or_insert_function(build.module, kind, "llvm.prefetch.p0")
        build.call(instruction, [address, *flags])

    return _types.void(words, _types.int64), emit


def _row(context: Any, build: Any, kind: Any, rows: Any, index: Any) -> Any:
    """Its address as a vector, which LLVM cuts to the registers of any processor or browser."""
    width, data = kind.shape[1], context.make_array(kind)(context, build, rows).data
    address = build.gep(data, [build.mul(index, index.type(width))])
    return build.bitcast(address, ir.VectorType(ir.IntType(16), width).as_pointer())


def _add_rows(_: Any, rows: Any, target: Any, start: Any, first: Any, amounts: Any) -> Any:
    def emit(context: Any, build: Any, _signature: Any, args: Any) -> None:
        row = partial(_row, context, build, rows, args[0])
        total = build.load(row(args[2]), align=2)
        blank, lanes = total.type(None), ir.VectorType(_cgutils.int32_t, total.type.count)(None)
        for i, amount in enumerate(_cgutils.unpack_tuple(build, args[4])):
            amount = context.cast(build, amount, amounts[i], _types.int16)
            one = build.insert_element(blank, amount, _cgutils.int32_t(0))
            weights = build.load(row(build.add(args[3], args[3].type(i))), align=2)
            total = build.add(total, build.mul(build.shuffle_vector(one, blank, lanes), weights))
        build.store(total, row(args[1]), align=2)

    return _types.void(rows, _types.int64, _types.int64, _types.int64, amounts), emit


def _rectified_dot(_: Any, rows: Any, one: Any, other: Any) -> Any:
    def emit(context: Any, build: Any, _signature: Any, args: Any) -> Any:
        a, b = (build.load(_row(context, build, rows, args[0], at), align=2) for at in args[1:])
        zero, wide = a.type(None), ir.VectorType(_cgutils.int32_t, a.type.count)
        a = build.select(build.icmp_signed(">", a, zero), a, zero)
        products = build.mul(build.sext(a, wide), build.sext(b, wide))
        kind, name = (
            ir.FunctionType(wide.element, [wide]),
            f"llvm.vector.reduce.add.v{wide.count}i32",
        )
        total = build.call(_cgutils.get_or_insert_function(build.module, kind, name), [products])
        return build.sext(total, args[1].type)

    return _types.int64(rows, _types.int64, _types.int64), emit


def _pair(twin: Any, typer: Any) -> None:
    instruction = _intrinsic(typer)

    def call(*arguments: Any) -> Any:
        return instruction(*arguments)

    call.__qualname__ = twin.__name__  # machine code is linked by name
    compile_as(twin, lambda *_: call)


_pair(machine.count_bits, _count_bits)
_pair(machine.lowest_bit, _lowest_bit)
_pair(machine.nth_bit, _nth_bit)
_pair(machine.scramble, _scramble)
_pair(machine.copy_struct, _copy_struct)
_pair(machine.clear_struct, _clear_struct)
_pair(machine.read_fresh, _read_fresh)
_pair(machine.read_clock, _read_clock)
_pair(machine.prefetch, _prefetch)
_pair(machine.add_rows, _add_rows)
_pair(machine.rectified_dot, _rectified_dot)
