"""The notices that go with what the engine ships."""

import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from bygones.site.downloads import PYODIDE, PYTHON

_PYODIDE = f"""\
Under the Mozilla Public License 2.0, which is at https://mozilla.org/MPL/2.0/
Its source, with the notices of the libraries built into it, is at
https://github.com/pyodide/pyodide/tree/{PYODIDE}"""

_PYTHON = f"""\
Copyright (c) 2001 Python Software Foundation. Under the licence at
https://docs.python.org/{PYTHON}/license.html
Much of its library is shipped as bytecode without docstrings, and some is left out."""

_GLICKO = """\
Under the MIT licence, as its wheel says. The wheel has no copy of the notice; its source is at
https://github.com/whanyu1212/glicko-arena"""


_WHEELS = """\
The libraries below are shipped in part, and mostly as bytecode. The source of each is on the Python
Package Index, under the name and version given."""


def notices(wheels: Path) -> str:
    texts = {f"Pyodide {PYODIDE}": _PYODIDE, f"Python {PYTHON}": _PYTHON}
    texts["glicko2-py"] = _GLICKO
    for file in Path(sysconfig.get_path("stdlib")).glob("LICENSE.txt"):
        texts["Python's licence"] = file.read_text(encoding="utf-8")
    for own in distribution("bygones").files or ():
        if own.name == "LICENSE":
            texts["Bygones"] = own.read_text(encoding="utf-8")
    texts["Libraries"] = _WHEELS
    for file in sorted(wheels.glob("*.dist-info/**/*LICENSE*")):
        name = file.relative_to(wheels).as_posix().replace(".dist-info", "")
        texts[name] = file.read_text(encoding="utf-8")
    return "\n\n".join(f"{name}\n{'=' * len(name)}\n{text}" for name, text in texts.items())
