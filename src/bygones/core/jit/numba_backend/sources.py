"""Which source files a piece of machine code can come from."""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple, cast

from bygones.core.box import Box, PartName

# Kernels import these for annotations and plain Python alone, so no machine code depends on them.
_NEVER_COMPILED = tuple(
    f"bygones.core.{name}."
    for name in ("boards", "box", "errors", "events", "files", "play", "sentences", "setup")
)


class _Module(NamedTuple):
    source: bytes
    imports: list[str]
    """Every name that could be an imported module."""
    parts: list[PartName]
    """Those whose operations it declares."""


def sources(module: str, box: Box) -> dict[str, bytes]:
    """The text of `module`, of what it imports, and of the game's parts that their operations name.

    Libraries are left out: only Bygones and the packages of the two arguments are followed.
    """
    ours = {name.partition(".")[0] for name in (__name__, module, box.package)}
    found: dict[str, bytes] = {}
    waiting = [module, box.module_of("kernel"), f"{__package__}.dispatchers"]
    while waiting:
        name = waiting.pop()
        followed = name.partition(".")[0] in ours and not f"{name}.".startswith(_NEVER_COMPILED)
        if followed and name not in found and (read := _read(name)):
            found[name] = read.source
            waiting += [*read.imports, *(box.module_of(p) for p in read.parts if box.has(p))]
    return found


@cache
def _read(module: str) -> _Module | None:
    file = _file_of(module)
    if not file:
        return None
    source = file.read_bytes()
    package = module if file.stem == "__init__" else module.rpartition(".")[0]
    # A kernel can use only its module's globals, so imports inside a function do not matter.
    top = ast.parse(source).body
    return _Module(source, list(_imports(top, package)), list(_parts(top)))


def _imports(statements: list[ast.stmt], package: str) -> Iterator[str]:
    for statement in statements:
        match statement:
            case ast.Import(names=names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module=module, names=names, level=level):
                home = resolve_name("." * level + (module or ""), package)
                yield from (home, *(f"{home}.{alias.name}" for alias in names))


def _parts(statements: list[ast.stmt]) -> Iterator[PartName]:
    for statement in statements:
        for decorator in getattr(statement, "decorator_list", ()):
            match decorator:
                case ast.Call(func=ast.Name(id="operation"), args=[ast.Constant(value=part)]):
                    yield cast("PartName", part)


def _file_of(module: str) -> Path | None:
    """Found without importing it, which might fail or be slow."""
    top, _, rest = module.partition(".")
    if not rest:
        file = getattr(sys.modules.get(top), "__file__", None)
        return Path(file) if file else None
    for root in getattr(sys.modules.get(top), "__path__", ()):
        stem = Path(root, *rest.split("."))
        for file in Path(f"{stem}.py"), stem / "__init__.py":
            if file.is_file():
                return file
    return None
