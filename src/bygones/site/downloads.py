"""Pyodide and the wheels: fetched once by the user's own tools, and checked by their hashes."""

import base64
import hashlib
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path

from bygones.site.cache import cached
from bygones.site.tools import BuildError, find, run

PYODIDE = "314.0.8"
_PYODIDE_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
PYTHON = "3.14"
_PLATFORM = "pyemscripten_2026_0"
_WHEELS = Path(__file__).with_name("wheels.txt")


def pyodide() -> Path:
    """The folder of the npm package."""
    return cached("pyodide", [_PYODIDE_SHA512.encode()], _fetch_pyodide)


def wheels() -> Path:
    """The folder in which they are installed."""
    return cached("wheels", [_WHEELS.read_bytes()], _fetch_wheels)


def _fetch_pyodide(folder: Path) -> None:
    npm = find("npm", "install Node.js, which brings it")
    run("fetching Pyodide with npm", [npm, "pack", f"pyodide@{PYODIDE}"], folder)
    (archive,) = folder.glob("*.tgz")
    if base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode() != _PYODIDE_SHA512:
        raise BuildError(f"npm gave a Pyodide {PYODIDE} with the wrong hash: check its registry")
    with tarfile.open(archive) as files:
        for member in files:
            if content := files.extractfile(member):
                (folder / Path(member.name).name).write_bytes(content.read())
    archive.unlink()


def _fetch_wheels(folder: Path) -> None:
    if find_spec("pip"):
        tool, platform = [sys.executable, "-m", "pip"], f"--platform={_PLATFORM}_wasm32"
        options = [platform, "--no-compile", "--no-user", "--ignore-requires-python"]
    else:  # as in an environment that uv made
        tool = [find("uv", "install it, or add pip with python -m ensurepip"), "pip"]
        options = [f"--python-platform=wasm32-{_PLATFORM}", f"--python={sys.executable}"]
    options += [
        f"--python-version={PYTHON}",
        "--only-binary=:all:",
        "--no-deps",
        "--require-hashes",
    ]
    run("fetching the wheels", [*tool, "install", *options, "-r", _WHEELS, "--target", folder])
