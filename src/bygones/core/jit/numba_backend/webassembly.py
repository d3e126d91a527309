"""Compiling an entry point to WebAssembly, as a built-in function of Pyodide's Python.

Numba lowers the kernels to LLVM's IR as usual. That is kept before any optimisation, which would
fit it to this machine, and handed to LLVM's WebAssembly target.

Importing this stops Numba from making machine code, so it takes a process of its own.
"""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core import cgutils, codegen, registry, runtime, types
from numba.np import arrayobj

from bygones.core.box import Box
from bygones.core.errors import BygonesError
from bygones.core.files.atomic import write_file
from bygones.core.jit.numba_backend.cache import cache_folder
from bygones.core.jit.numba_backend.dispatchers import FLAGS

TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,+mutable-globals"
_METH_FASTCALL = 0x80
_ARRAY_DATA, _ARRAY_SHAPE, _ARRAY_STRIDES = 2, 4, 5
"""Where these pointers are in NumPy's `PyArrayObject`, counted in pointers."""

_numba: Any = numba
_cgutils: Any = cgutils
_arrays: Any = arrayobj
_types: Any = types
_context: Any = registry.cpu_target.target_context
_INT, _LONG, _DOUBLE = ir.IntType(32), ir.IntType(64), ir.DoubleType()
_POINTER = ir.IntType(8).as_pointer()


class _Unoptimised(codegen.JITCodeLibrary):
    """Only collects what Numba hands it."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)  # type: ignore[no-untyped-call]
        self.texts: list[str] = []

    def add_ir_module(self, module: Any) -> None:
        module.triple, module.data_layout = TRIPLE, str(_machine().target_data)
        self.texts.append(_cgutils.normalize_ir_text(str(module)))

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 1  # never called

    def with_callees(self, seen: set["_Unoptimised"]) -> Iterator[str]:
        if self not in seen:
            seen.add(self)
            yield from self.texts
            for library in self._linking_libraries:
                if isinstance(library, _Unoptimised):
                    yield from library.with_callees(seen)


def _take_over_numba() -> None:
    _context.refresh()
    runtime.rtsys.initialize(_context)  # type: ignore[attr-defined]
    generator = _context.codegen()
    generator._library_class = _Unoptimised
    generator.set_env = lambda *_: None
    generator.magic_tuple = lambda: (TRIPLE, "generic", _FEATURES)


_take_over_numba()


def object_file(entry: Any, box: Box, example: tuple[Any, ...], name: str) -> Path:
    """`entry` for arguments like `example`, as a `PyMethodDef` called `name`. It is cached."""
    recipe = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:8]
    file = cache_folder(entry.__module__, box) / f"{name}-{box.id}-{recipe}.o"
    if not file.exists():
        write_file(file, _machine().emit_object(_optimised(_lowered(entry, example, name), name)))
    return file


@cache
def _machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(TRIPLE)
    return target.create_target_machine("generic", _FEATURES, 3, "pic", "default")


def _lowered(entry: Any, example: tuple[Any, ...], name: str) -> Any:
    signature = tuple(_type_of(entry, argument) for argument in example)
    made = _numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **FLAGS)(entry)
    made.compile(signature)
    result = made.overloads[signature]
    library = _context.codegen().create_library(name)
    library.add_linking_library(result.library)
    library.add_ir_module(_method(result, name))
    whole, *parts = map(llvm.parse_assembly, library.with_callees(set()))
    for part in parts:
        whole.link_in(part)
    return whole


def _type_of(entry: Any, argument: Any) -> Any:
    kind = _numba.typeof(argument)
    if kind in _types.signed_domain:
        return _types.int64
    if kind != _types.float64 and getattr(kind, "layout", None) != "C":
        raise BygonesError(f"in a browser, {entry.__name__} cannot be given a {kind}")
    return kind


def _optimised(module: Any, name: str) -> Any:
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != name:
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = True
    passes = llvm.create_pass_builder(_machine(), tuning)
    passes.getModulePassManager().run(module, passes)
    for value in (*module.functions, *module.global_variables):
        if value.name.startswith(("numba", "NRT")):  # an address or a helper in this process
            raise BygonesError(f"{name} cannot run in a browser, since it needs {value.name}")
    return module


def _method(result: Any, name: str) -> Any:
    """Unpack Python's arguments, whose types the caller has checked, and pack the result."""
    module, signature = ir.Module(name), result.signature
    kind = ir.FunctionType(_POINTER, [_POINTER, _POINTER, _INT])
    function = ir.Function(module, kind, f"call_{name}")
    build = ir.IRBuilder(function.append_basic_block())
    given = [_item(build, function.args[1], at) for at in range(len(signature.args))]
    arguments = [_unpacked(build, *pair) for pair in zip(signature.args, given, strict=True)]
    with build.if_then(_cgutils.is_not_null(build, _call(build, "PyErr_Occurred", _POINTER))):
        build.ret(_POINTER(None))
    callee = _context.declare_function(module, result.fndesc)
    status, value = _context.call_conv.call_function(
        build, callee, signature.return_type, signature.args, arguments
    )
    with build.if_then(status.is_error):
        error = build.load(ir.GlobalVariable(module, _POINTER, "PyExc_RuntimeError"))
        message = _context.insert_const_string(module, f"{name} raised an exception")
        _call(build, "PyErr_SetString", ir.VoidType(), error, message)
        build.ret(_POINTER(None))
    build.ret(_packed(build, signature.return_type, value))
    label = _context.insert_const_string(module, name)
    fields = ir.Constant.literal_struct([label, function, _INT(_METH_FASTCALL), _POINTER(None)])
    ir.GlobalVariable(module, fields.type, name).initializer = fields
    return module


def _unpacked(build: Any, kind: Any, given: Any) -> Any:
    if kind == _types.int64:
        return _call(build, "PyLong_AsLongLong", _LONG, given)
    if kind == _types.float64:
        return _call(build, "PyFloat_AsDouble", _DOUBLE, given)

    def widened(field: int) -> list[Any]:
        numbers = _item(build, given, field)
        return [build.sext(_item(build, numbers, axis, _INT), _LONG) for axis in range(kind.ndim)]

    array = _context.make_array(kind)(_context, build)
    data = build.bitcast(_item(build, given, _ARRAY_DATA), array.data.type)
    size = _arrays.get_itemsize(_context, kind)
    _arrays.populate_array(array, data, widened(_ARRAY_SHAPE), widened(_ARRAY_STRIDES), size, None)
    return array._getvalue()


def _packed(build: Any, kind: Any, value: Any) -> Any:
    if kind == _types.none:
        return _call(build, "Py_GetConstant", _POINTER, _INT(0))
    if isinstance(kind, _types.Float):
        number = _context.cast(build, value, kind, _types.float64)
        return _call(build, "PyFloat_FromDouble", _POINTER, number)
    number = _context.cast(build, value, kind, _types.int64)
    return _call(build, "PyLong_FromLongLong", _POINTER, number)


def _item(build: Any, address: Any, index: int, kind: Any = _POINTER) -> Any:
    return build.load(build.gep(build.bitcast(address, kind.as_pointer()), [_INT(index)]))


def _call(build: Any, name: str, returns: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(returns, [argument.type for argument in arguments])
    return build.call(_cgutils.get_or_insert_function(build.module, kind, name), arguments)
