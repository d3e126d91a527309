"""The engine: Python, its libraries, Bygones and the games' kernels, as files for a Web Worker."""

import json
import re
import shutil
import sys
import zipfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from bygones.core.box import Box
from bygones.core.box.registry import find_box, game_ids
from bygones.core.errors import require_extra
from bygones.core.jit.cores import usable_cores
from bygones.core.jit.wasm_backend import LIBRARIES
from bygones.site import bundles, downloads
from bygones.site.cache import cached
from bygones.site.licences import notices
from bygones.site.sources import own_files
from bygones.site.tools import find, run

_HERE = Path(__file__).parent
_RECIPE = "bundles.py", "bytecode.*", "downloads.py", "engine.py", "licences.py", "wheels.txt"
_KERNEL_RECIPE = "entry_points.py", "kernels.py", "../core/jit/numba_backend/*.py"
"""With the files that it holds, these are all that an engine depends on."""
_NO_KERNELS = tuple(f"bygones/{name}" for name in ("locales", "printing", "service", "site"))
_EMPTY_ZIP = b"PK\5\6" + bytes(18)


def build_engine(games: Sequence[str]) -> Path:
    """The engine's folder in the cache. `static/python.js` starts it from its `engine.json`.

    The first build takes a minute or two, and needs the network.
    """
    require_extra("site", "ziglang")
    boxes = [find_box(game) for game in game_ids() if game in games]
    ours = own_files(boxes)
    return cached("engine", _inputs(_RECIPE + _KERNEL_RECIPE, ours), partial(_build, boxes, ours))


def _inputs(recipe: Sequence[str], ours: dict[str, bytes]) -> list[bytes]:
    tools = [file.read_bytes() for one in recipe for file in sorted(_HERE.glob(one))]
    return [version("numba").encode(), *tools, *map(str.encode, ours), *ours.values()]


def _build(boxes: Sequence[Box], ours: dict[str, bytes], folder: Path) -> None:
    node = find("node", "install Node.js 20 or later")
    pyodide, wheels = downloads.pyodide(), downloads.wheels()
    with TemporaryDirectory(dir=folder) as name, ThreadPoolExecutor(usable_cores()) as pool:
        root = Path(name)
        libraries = pool.map(_library, boxes)
        _lay_out(root, pyodide, wheels, boxes, ours)
        run("making bytecode", [node, _HERE / "bytecode.mjs", pyodide, root])
        for library in libraries:
            shutil.copy(library, root / "site-packages" / LIBRARIES)
        used = json.loads((root / "used.json").read_bytes())
        sorted_files = bundles.sort_files(root, used, boxes)
        _write(folder, root, pyodide, sorted_files)
    (folder / "licences.txt").write_text(notices(wheels), encoding="utf-8")


def _library(box: Box) -> Path:
    def make(folder: Path) -> None:
        program = [sys.executable, "-P", "-m", "bygones.site.kernels", box.id, box.package]
        run(f"compiling {box.about.TITLE}", [*program, folder / f"{box.id}.so"])

    files = {k: v for k, v in own_files([box]).items() if not k.startswith(_NO_KERNELS)}
    return cached(f"kernels.{box.id}", _inputs(_KERNEL_RECIPE, files), make) / f"{box.id}.so"


def _lay_out(
    root: Path, pyodide: Path, wheels: Path, boxes: Sequence[Box], ours: dict[str, bytes]
) -> None:
    """As Python's folder will be in the browser."""
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as library:
        library.extractall(root)
    packages = shutil.copytree(wheels, root / "site-packages", dirs_exist_ok=True)
    for path, content in ours.items():
        (packages / path).parent.mkdir(parents=True, exist_ok=True)
        (packages / path).write_bytes(content)
    # NumPy always imports its LAPACK, which is a third of its size and which we never call.
    (lapack,) = packages.glob("numpy/linalg/_umath_linalg.*.so")
    lapack.replace(lapack.with_name("_umath_linalg.py")).write_bytes(b"")
    (packages / LIBRARIES).mkdir()
    # A game's `box` is run without its imports.
    modules = set(bundles.modules_in(ours)) - {f"{box.package}.box" for box in boxes}
    (root / "modules.txt").write_text(" ".join(sorted(modules)), encoding="utf-8")


def _write(folder: Path, root: Path, pyodide: Path, sorted_files: dict[str, list[str]]) -> None:
    def write(name: str, content: bytes) -> dict[str, object]:
        file = bundles.hashed(name, content)
        return {"file": file, "size": (folder / file).write_bytes(content)}

    def squeezed(name: str, content: bytes) -> dict[str, object]:
        return write(f"{name}.bin", bundles.compressed(content))

    def bundle(name: str) -> dict[str, object]:
        return squeezed(name, bundles.packed(root, sorted_files[name]))

    def alone(file: Path) -> dict[str, object]:
        content = file.read_bytes()
        return squeezed(re.sub(r"\W", "-", file.stem), content) | {"length": len(content)}

    later = [name for name in sorted_files if name not in (*bundles.FIRST, bundles.ALONE)]
    manifest = {
        "home": f"/lib/python{downloads.PYTHON}",
        # Not every host knows `.mjs`.
        "loader": write("pyodide.js", (pyodide / "pyodide.mjs").read_bytes()),
        "runtime": write("runtime.js", (pyodide / "pyodide.asm.mjs").read_bytes()),
        "python": squeezed("python", (pyodide / "pyodide.asm.wasm").read_bytes()),
        "empty": write("empty.zip", _EMPTY_ZIP),
        "lock": json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}},
        "first": [bundle(name) for name in bundles.FIRST],
        "later": {name: bundle(name) for name in later},
        "modules": {name: list(bundles.modules_in(sorted_files[name])) for name in later},
        "alone": {path: alone(root / path) for path in sorted_files[bundles.ALONE]},
    }
    (folder / "engine.json").write_text(json.dumps(manifest), encoding="utf-8")
