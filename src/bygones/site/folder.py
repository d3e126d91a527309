"""Putting a site in a folder, by the rule for outputs: only what a build wrote is ever replaced."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from bygones.core.files.atomic import write_file, writing
from bygones.core.files.outputs import Kind, check_output, contents_of, write_output

FORMAT = 1
LIST = "bygones-site.json"
"""For each file that was written, the hashes that it may have."""
TOP = "manifest.webmanifest", "service-worker.js", "index.html"
"""The names that every version has. They are written last, when all that they name is there."""


def check_folder(folder: Path) -> None:
    """Raises `FileError` if a site cannot or may not be put there. Ask before the work."""
    with writing(folder):
        if folder.exists() and not folder.is_dir():
            raise OSError("it is not a folder")
    if folder.exists():
        earlier = _earlier(folder)
        for path in TOP:
            check_output(folder / path, _built(earlier.get(path, [])))


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """A build that is cut short leaves the earlier site whole, and can be run again."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    earlier, hashes = _earlier(folder), {path: [_hash(files[path])] for path in files}
    either = {path: earlier.get(path, []) + hashes.get(path, []) for path in earlier | hashes}
    for path in files:
        if (folder / path).exists():
            check_output(folder / path, _built(either[path]))
    _note(folder, either)
    for path in sorted(files, key=lambda path: TOP.index(path) if path in TOP else -1):
        with writing(folder / path):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            if not _built(hashes[path]).is_replaceable(folder / path):
                write_file(folder / path, files[path])
    for path in earlier.keys() - files.keys():
        with suppress(OSError):  # as soon as a folder holds anything else
            if _built(earlier[path]).is_replaceable(folder / path):
                (folder / path).unlink()
                for parent in PurePosixPath(path).parents[:-1]:
                    (folder / parent).rmdir()
    _note(folder, hashes)


def _earlier(folder: Path) -> dict[str, list[str]]:
    check_output(folder / LIST, _LISTED)
    with writing(folder / LIST):
        has_list = (folder / LIST).is_file() and (folder / LIST).stat().st_size
        return _read_list(folder / LIST)["files"] if has_list else {}


def _read_list(file: Path) -> dict[str, dict[str, list[str]]]:
    match json.loads(contents_of(file)):
        case {"format": 1, "files": dict(files)} if all(
            isinstance(hashes, list) and _is_inside(path) for path, hashes in files.items()
        ):
            return {"files": files}
    raise ValueError("another kind of file")


def _is_inside(path: str) -> bool:
    return not Path(path).anchor and ".." not in Path(path).parts


_LISTED = Kind("the list of a site from this Bygones or an earlier one", _read_list)


def _note(folder: Path, hashes: Mapping[str, list[str]]) -> None:
    write_output(folder / LIST, _LISTED, json.dumps({"format": FORMAT, "files": hashes}, indent=1))


def _built(hashes: list[str]) -> Kind:
    return Kind(
        "an unedited file from `bygones site`",
        lambda file: file.is_file() and _hash(contents_of(file)) in hashes,
    )


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]
