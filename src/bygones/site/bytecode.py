"""Run under Pyodide by `bytecode.mjs`: find the files that each use needs, and make their bytecode.

`/files` holds the standard library, and in `site-packages` the wheels and our own files.
"""

import codecs
import json
import pickle
import py_compile
import sys
import warnings
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

ROOT = Path("/files")
PACKAGES = ROOT / "site-packages"

_CLDR = {
    *("character_order", "languages", "list_patterns", "number_symbols", "plural_form"),
    *("likely_subtags", "parent_exceptions"),
}
"""All of its data that `core/languages.py` needs. The rest is slow to fetch and to read."""


def _uses() -> Iterator[str]:
    """Makes each use, and then names the bundle for what was new in it."""
    ours = (ROOT / "modules.txt").read_text().split()
    for name in ours:
        if not name.startswith("bygones.printing"):
            import_module(name)
    registry = import_module("bygones.core.box.registry")
    for game in registry.game_ids():
        registry.find_box(game)
    import_module("importlib.resources").files("bygones").joinpath("py.typed").read_text("utf-8")
    for encoding in "ascii", "latin-1", "utf-8-sig":
        codecs.lookup(encoding)
    for archive in PACKAGES.glob("bygones/**/*.npz"):
        with import_module("numpy").load(archive) as arrays:
            arrays.get(arrays.files[0])
    for language in import_module("bygones.site.browser.catalogues").install():
        language.listing(["a", "b"])
    yield "libraries"
    import_module("numpy").unique([1])
    yield "masks"
    import_module("chardet").detect("déjà vu à côté".encode("cp1252"))
    yield "chardet"
    import_module("bygones.printing.kit")
    document = import_module("bygones.printing.document").Document("", (210, 297), ink=False)
    document.add_page()
    document.paragraph("Bygones")
    document.output()
    yield "fpdf"


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.append(str(PACKAGES))
    warnings.simplefilter("ignore")
    opened: list[str] = []
    sys.addaudithook(lambda event, about: opened.append(str(about[0])) if event == "open" else None)
    used: dict[Path, str] = {}
    for bundle in _uses():
        specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
        for name in [*opened, *(getattr(spec, "origin", None) or "" for spec in specs)]:
            file = ROOT / name.rpartition(".zip/")[2]
            if file.is_relative_to(ROOT) and file.is_file():
                used.setdefault(file, bundle)
    del used[ROOT / "modules.txt"]
    made = {str(_shipped(file).relative_to(ROOT)): bundle for file, bundle in used.items()}
    (ROOT / "used.json").write_text(json.dumps(made))


def _shipped(file: Path) -> Path:
    if file.suffix == ".dat" and file.is_relative_to(PACKAGES / "babel"):
        data: dict[str, Any] = pickle.loads(file.read_bytes())
        file.write_bytes(pickle.dumps({key: data[key] for key in sorted(_CLDR & data.keys())}))
    return _compiled(file) if file.suffix == ".py" else file


def _compiled(source: Path) -> Path:
    target, shown = source.with_suffix(".pyc"), str(source.relative_to(ROOT))
    timeless = py_compile.PycInvalidationMode.UNCHECKED_HASH
    without_docstrings = 2
    py_compile.compile(str(source), str(target), shown, True, without_docstrings, timeless)
    source.unlink()
    return target


if __name__ == "__main__":
    main()
