"""A solver's table on disk, as a NumPy `.npz` file that is replaced whole or not at all."""

import hashlib
import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Final

import numpy as np

from bygones.bots.solver import CHANCE_TYPE, Solution, solving
from bygones.core.errors import FileError
from bygones.core.files.atomic import replacing, writing
from bygones.core.files.folders import cache_root, data_root
from bygones.core.files.outputs import Kind
from bygones.core.setup import Setup

FORMAT: Final = 1
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError


def usual_path(setup: Setup) -> Path:
    """A file in the user's data folder, named after the board and the rules.

    One that was made before some option existed has another name, and is found by its subject.
    """
    digest = hashlib.sha256(_subject(setup).encode()).hexdigest()[:12]
    folders = data_root() / "solved", cache_root() / "solved"
    _rescue(*folders)
    path = folders[0] / f"{setup.box.id}-{digest}.npz"
    if not os.path.exists(path):  # noqa: PTH110 - `Path.exists` raises for an unreadable folder
        for folder in folders:
            for other in sorted(folder.glob(f"{setup.box.id}-*.npz")):
                with suppress(OSError, *_DAMAGE), _opened(other) as saved:
                    if _is_for(setup, str(saved["subject"])):
                        return other
    return path


def _rescue(folder: Path, cached: Path) -> None:
    """Release 0.1 kept tables in the cache. One that cannot be copied is used where it is."""
    for table in cached.glob("*.npz"):
        with suppress(OSError, FileError):
            if not (safe := folder / table.name).exists():
                folder.mkdir(parents=True, exist_ok=True)
                try:
                    safe.hardlink_to(table.resolve())  # takes no time and no room
                except OSError:
                    with replacing(safe) as draft:
                        shutil.copyfile(table, draft)


def _is_table(path: Path) -> bool:
    with suppress(*_DAMAGE), _opened(path) as saved:
        return "subject" in saved
    return False


TABLE: Final = Kind("a whole checkpoint from `bygones solve`", _is_table)
"""One is only ever carried on, and `load` refuses that of another set-up."""


def save(solution: Solution, path: Path) -> None:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(
            file,
            format=FORMAT,
            subject=_subject(solution.setup),
            residuals=solution.residuals,
            stage=solution.stage,
            change=solution.change,
            table=solution.table,
        )


def load(setup: Setup, path: Path) -> Solution:
    try:
        with _opened(path) as saved:
            if int(saved["format"]) > FORMAT:
                raise FileError(f"checkpoint format {saved['format']} needs a newer Bygones")
            if not _is_for(setup, str(saved["subject"])):
                raise FileError("this checkpoint is for another board or other rules")
            residuals, stage = [float(r) for r in saved["residuals"]], int(saved["stage"])
            solution = Solution(setup, saved["table"], residuals, stage, float(saved["change"]))
        if not _fits(solution):
            raise ValueError
    except FileError as error:
        raise FileError(error.cause, source=str(path)) from None
    except OSError as error:
        cause = str(error.strerror or error).lower()
        raise FileError(f"cannot be read: {cause}", source=str(path)) from None
    except _DAMAGE:
        cause = "this is not a checkpoint, or it is damaged; remove it or name another file"
        raise FileError(cause, source=str(path)) from None
    return solution


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    with path.open("rb") as file, np.lib.npyio.NpzFile(file) as saved:
        yield saved


def _is_for(setup: Setup, subject: str) -> bool:
    """An option that a table does not name had its default."""
    defaults = {option.name: option.default for option in setup.box.options.OPTIONS}
    with suppress(ValueError, TypeError, KeyError):
        named = json.loads(subject)
        return bool({**named, "rules": defaults | named["rules"]} == json.loads(_subject(setup)))
    return False


def _fits(solution: Solution) -> bool:
    """Compiled code checks no index, and would spread a number that is no chance."""
    setup, table = solution.setup, solution.table
    part = solving(setup)
    return bool(
        table.shape == (part.table_size(setup),)
        and table.dtype == CHANCE_TYPE
        and 0 <= table.min() <= table.max() <= 1
        and 0 <= solution.stage < len(part.stages(setup))
    )


def _subject(setup: Setup) -> str:
    """What a table is the solution of."""
    rules = {**setup.options, "board": setup.board and setup.box.board.write(setup.plan)}
    return json.dumps({"game": setup.box.id, "players": setup.players, "rules": rules})
