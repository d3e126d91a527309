"""A game's kernels as one library of WebAssembly.

Run as a program, since it needs a process of its own: `GAME PACKAGE LIBRARY`.
"""

import sys
from pathlib import Path

from bygones.core.box import Box
from bygones.core.box.registry import find_box, register_game
from bygones.core.errors import BygonesError
from bygones.site.entry_points import calls_of
from bygones.site.tools import run

_LINKER = "-m", "ziglang", "wasm-ld", "-shared", "--experimental-pic", "--strip-all"


def build(box: Box, library: Path) -> None:
    from bygones.core.jit.numba_backend.webassembly import object_file

    calls = calls_of(box)
    objects = [object_file(entry, box, example, name) for name, (entry, example) in calls.items()]
    exports = [f"--export={name}" for name in calls]
    imports = "--unresolved-symbols=import-dynamic"  # from Python, and its C library
    run("linking", [sys.executable, *_LINKER, imports, *exports, *objects, "-o", library])


if __name__ == "__main__":
    _game, _package, _library = sys.argv[1:]
    register_game(_game, _package)
    try:
        build(find_box(_game), Path(_library))
    except BygonesError as error:
        sys.exit(str(error))
