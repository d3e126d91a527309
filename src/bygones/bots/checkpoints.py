"""A solver's table on disk, as a NumPy `.npz` file that is replaced whole or not at all."""

import hashlib
import json
import zipfile
import zlib
from pathlib import Path
from typing import Final

import numpy as np

from bygones.bots.solver import CHANCE_TYPE, Solution, solving
from bygones.core.errors import FileError
from bygones.core.files.atomic import replacing
from bygones.core.files.folders import cache_root
from bygones.core.setup import Setup

FORMAT: Final = 1


def usual_path(setup: Setup) -> Path:
    """A file in the user's cache, named after the board and the rules."""
    digest = hashlib.sha256(_subject(setup).encode()).hexdigest()[:12]
    return cache_root() / "solved" / f"{setup.box.id}-{digest}.npz"


def save(solution: Solution, path: Path) -> None:
    try:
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
    except OSError as error:
        cause = str(error.strerror or error).lower()
        raise FileError(f"cannot be written: {cause}", source=str(path)) from None


def load(setup: Setup, path: Path) -> Solution:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as saved:
            if int(saved["format"]) > FORMAT:
                raise FileError(f"checkpoint format {saved['format']} needs a newer Bygones")
            if str(saved["subject"]) != _subject(setup):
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
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError):
        cause = "this is not a checkpoint, or it is damaged; remove it or name another file"
        raise FileError(cause, source=str(path)) from None
    return solution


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
