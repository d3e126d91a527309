"""The solved table that a user has made with `bygones solve`, for bots, analysis and review."""

import logging
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from bygones.bots import checkpoints
from bygones.bots.solver import TOLERANCE, Solution, solving
from bygones.core.errors import FileError, OptionError
from bygones.core.setup import Setup

log = logging.getLogger("bygones.bots")


def require_solution(setup: Setup) -> Solution:
    """Raises `OptionError` with how to make the table, or why there can be none."""
    try:
        solving(setup).table_size(setup)
    except OptionError as error:
        raise OptionError(f"the bot perfect needs a solved table, but {error}") from None
    path = checkpoints.usual_path(setup)
    try:
        stamp = path.stat().st_mtime_ns
    except OSError:
        raise OptionError(_how_to_solve(setup, "there is none yet")) from None
    solution = _loaded(replace(setup, position=None), path, stamp)
    if isinstance(solution, FileError):
        raise solution
    if solution is None:
        raise OptionError(_how_to_solve(setup, "it is not finished"))
    return solution


def solution_for(setup: Setup) -> Solution | None:
    """None if there is no table that can be used."""
    if not setup.box.has("solving"):
        return None
    try:
        return require_solution(setup)
    except (OptionError, FileError):
        return None


@lru_cache(maxsize=1)  # a table can take a gigabyte
def _loaded(setup: Setup, path: Path, stamp: int) -> Solution | FileError | None:
    """Failures are remembered too, so that a large file is read only once."""
    try:
        solution = checkpoints.load(setup, path)
    except FileError as error:
        log.warning("The solved table is not used: %s", error)
        return error
    return solution if solution.residual <= TOLERANCE else None


def _how_to_solve(setup: Setup, cause: str) -> str:
    values = setup.changed_options | ({"board": "FILE"} if setup.custom_board else {})
    rules = "".join(f" --rule {name}={value}" for name, value in values.items())
    return (
        f"the bot perfect needs the solved table for this board and these rules, and {cause}: "
        f"run bygones solve {setup.box.id}{rules}"
    )
