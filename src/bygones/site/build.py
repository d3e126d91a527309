"""A whole site. All but three of its files have a hash in their path, and so never change."""

import json
from collections.abc import Iterator
from pathlib import Path

from bygones.core.errors import require_extra
from bygones.core.workshop.drafts import draft_of
from bygones.site import answers, bundles, front
from bygones.site.engine import build_engine
from bygones.site.folder import check_folder, write_site
from bygones.site.wishes import Wishes

_PACKAGE = Path(__file__).parents[1]
_SCRIPTS = "page", "site/static"
_TRANSPORT = b'export * from "../site/static/transport.js";\n'
_WORKER = "site/static/service-worker.js"
_PAGE = "page/index.html"


def build_site(folder: Path, wishes: Wishes) -> int:
    """Returns its size in bytes. Raises `BygonesError`, and then any earlier site is whole."""
    require_extra("site", "ziglang", "resvg_py")
    check_folder(folder)
    files = site_files(wishes)
    write_site(folder, files)
    return sum(map(len, files.values()))


def site_files(wishes: Wishes) -> dict[str, bytes]:
    files: dict[str, bytes] = {}

    def add(name: str, content: bytes) -> str:
        files[path := f"files/{bundles.hashed(name, content)}"] = content
        return path

    engine = {file.name: file.read_bytes() for file in build_engine(wishes.games).iterdir()}
    settings = {
        "engine": add("engine.json", engine.pop("engine.json")),
        "licences": add("licences.txt", engine.pop("licences.txt")),
        "languages": wishes.languages,
        "usual": wishes.usual,
        "boards": {
            _name("site", {"": board.to_toml().encode()}): [board.box.id, draft_of(board)]
            for board in wishes.boards
        },
        "answers": [
            [
                *asked,
                {code: add("answer.bin", bundles.compressed(contents[code])) for code in contents},
            ]
            for *asked, contents in answers.record(wishes)
        ],
    }
    files |= {f"files/{name}": content for name, content in engine.items()}
    scripts = dict(_scripts()) | {"page/transport.js": _TRANSPORT}
    service_worker = scripts.pop(_WORKER)
    base = _name("app", scripts)
    files |= {f"{base}/{path}": content for path, content in scripts.items() if path != _PAGE}
    icons = {size: add(f"icon-{size}.png", image) for size, image in front.icons(scripts).items()}
    files["manifest.webmanifest"] = front.manifest(icons)

    # The page names its own version, which is that of all else, and of its text so far.
    draft = front.index(scripts, base, settings, icons, wishes.languages)
    version = _name("bygones", files | {"index.html": draft, _WORKER: service_worker})
    page = front.index(scripts, base, settings | {"version": version}, icons, wishes.languages)
    kept = {"version": version, "page": page.decode(), "files": sorted(files)}
    files["service-worker.js"] = f"self.site = {json.dumps(kept)};\n".encode() + service_worker
    return files | {"index.html": page}


def _scripts() -> Iterator[tuple[str, bytes]]:
    for top in _SCRIPTS:
        for file in sorted((_PACKAGE / top).rglob("[!.]*.*")):
            if file.is_file() and file.suffix != ".ts":
                yield file.relative_to(_PACKAGE).as_posix(), file.read_bytes()


def _name(stem: str, files: dict[str, bytes]) -> str:
    whole = b"\0".join(part for path in sorted(files) for part in (path.encode(), files[path]))
    return bundles.hashed(f"{stem}.", whole).removesuffix(".")
