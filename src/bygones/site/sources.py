"""Which of our own files a browser gets."""

import json
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from importlib import import_module
from pathlib import Path

from bygones.core.box import Box
from bygones.core.languages import languages

_LEFT_OUT = (
    *(f"bygones/{package}/*" for package in ("adapters", "cli", "lab", "locales", "page")),
    *(f"bygones/{package}/*" for package in ("server", "site", "games", "core/jit/numba_backend")),
    "bygones/__main__.py",
    "bygones/printing/handout.py",
)
_KEPT = (
    *(f"bygones/lab/{name}.py" for name in ("entrants", "estimates", "loops", "match", "trial")),
    "bygones/lab/__init__.py",
    "bygones/site/__init__.py",
    "bygones/site/browser/*",
)


def own_files(boxes: Sequence[Box]) -> dict[str, bytes]:
    """By path, from where packages are installed. No other game is registered there."""
    files = {path: file for path, file in _files_of("bygones") if _is_shipped(path)}
    for box in boxes:
        files |= _files_of(box.package)
        if box.has("terminal"):  # it needs Rich
            files.pop(box.module_of("terminal").replace(".", "/") + ".py", None)
    registry = ["from bygones.core.box.registry import register_game"]
    registry += (f"register_game({box.id!r}, {box.package!r})" for box in boxes)
    contents = {path: file.read_bytes() for path, file in sorted(files.items())}
    for code, language in languages().items():
        if language.messages or language.page_messages:
            contents[f"bygones/locales/{code}.json"] = json.dumps(language.messages).encode()
    return contents | {"bygones/games/__init__.py": "\n".join(registry).encode()}


def _is_shipped(path: str) -> bool:
    return _matches(path, _KEPT) or not _matches(path, _LEFT_OUT)


def _matches(path: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(path, pattern) for pattern in patterns)


def _files_of(package: str) -> Iterator[tuple[str, Path]]:
    folder = Path(import_module(package).__path__[0])
    for file in folder.rglob("[!.]*"):
        if file.is_file() and file.parent.name != "__pycache__":
            yield "/".join([*package.split("."), *file.relative_to(folder).parts]), file
