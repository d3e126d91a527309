"""Packing Python's files into a few downloads.

A bundle is gzip of a line of JSON, which has each file's path and size, and then their contents.
We compress it ourselves, since a host may not, and `static/python.js` unpacks it.
"""

import gzip
import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path

from bygones.core.box import Box

FIRST = "libraries", "bygones"
"""The bundles that every start needs. An import fetches any other."""
ALONE = "alone"
"""Not a bundle: each of these files is fetched when it is first opened."""

_MOST_DATA_BYTES = 24_000
_WHOLE = "chardet", "fpdf"
"""Packages that import or open more of themselves as they work."""
_USELESS = (
    "*/tests/*",
    "*/testing/*",
    *(f"site-packages/{name}/*" for name in ("babel", "bin", "fontTools")),
    *(f"site-packages/numpy/{name}/*" for name in ("f2py", "fft", "random", "_pyinstaller")),
    *(f"{name}/*" for name in ("_pyrepl", "multiprocessing", "unittest", "wsgiref", "xmlrpc")),
)


def sort_files(root: Path, used: Mapping[str, str], boxes: Collection[Box]) -> dict[str, list[str]]:
    """The paths in each bundle.

    `used` has the bundle of each file that `bytecode.py` saw in use, and any other source goes into
    `rest`.
    """
    bundles: dict[str, list[str]] = defaultdict(list)
    ours = {f"site-packages/{box.package.replace('.', '/')}/": box.id for box in boxes}
    ours["site-packages/bygones/"] = "bygones"
    for file in sorted(filter(Path.is_file, root.rglob("*"))):
        path = file.relative_to(root).as_posix()
        package = path.removeprefix("site-packages/").partition("/")[0]
        is_data = file.suffix not in (".py", ".pyc")
        is_large = is_data and file.stat().st_size > _MOST_DATA_BYTES
        if owner := next((ours[top] for top in ours if path.startswith(top)), None):
            waits = is_large or path.startswith("site-packages/bygones/locales/")
            bundles[ALONE if waits else owner].append(path)
        elif bundle := used.get(path) or (package in _WHOLE and package):
            bundles[bundle].append(path)
        elif not is_data and not any(fnmatchcase(path, one) for one in _USELESS):
            bundles["rest"].append(path)
    return bundles


def modules_in(paths: Collection[str]) -> Iterator[str]:
    for path in paths:
        stem, _, suffix = path.removeprefix("site-packages/").partition(".")
        if suffix in ("py", "pyc"):
            yield stem.removesuffix("/__init__").replace("/", ".")


def packed(root: Path, paths: Collection[str]) -> bytes:
    contents = [(root / path).read_bytes() for path in paths]
    index = json.dumps(dict(zip(paths, map(len, contents), strict=True)))
    return b"".join([index.encode(), b"\n", *contents])


def compressed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def hashed(name: str, content: bytes) -> str:
    """A name that changes with the content, so that no cache can mix two versions."""
    stem, suffix = name.rsplit(".", 1)
    return f"{stem}-{hashlib.sha256(content).hexdigest()[:12]}.{suffix}"
