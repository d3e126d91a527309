"""Running a study: from its file to a folder of results."""

import math
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from bygones.core.errors import FileError, OptionError, require_extra
from bygones.core.files.atomic import write_file
from bygones.core.options import whole_number
from bygones.core.play.game import Game
from bygones.lab.pools import open_pool
from bygones.lab.studies import checkpoint
from bygones.lab.studies.measures import game_of
from bygones.lab.studies.plan import MAX_GAMES, Study, read_study
from bygones.lab.studies.totals import Totals, add_up
from bygones.lab.workers import Workers, in_batches

_MAX_BATCH = 5000
"""Deals; it bounds the memory of a worker."""
_SAVE_SECONDS = 5
_FIRST_STAGE = 100
_STAGE_GROWTH = 1.2

Progress = Callable[[int, int], object]


def run_study(
    file: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    restart: bool = False,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Run a study, write its results and report into the folder `output`, and return the JSON.

    If that folder holds an interrupted run, it goes on from there unless told to `restart`.
    `progress` is given the games played in each variant, and how many it expects in all.
    """
    require_extra("lab", "jinja2", "matplotlib", "scipy")
    from bygones.lab.studies import figures, files, report  # these need the extra

    study, folder = read_study(file), Path(output).expanduser()
    totals = [] if restart else checkpoint.load(folder, study)
    if _done(totals) > study.games:
        raise OptionError(f"{folder} holds more games than the study asks for; use --restart")
    _prepare(folder)
    with open_pool(jobs, scheduler, alone=study.has_shared_bot) as workers:
        totals = _play(study, folder, totals, workers, progress)
    results = figures.results_of(study, totals)
    stored = files.as_json(results)
    write_file(folder / "results.json", files.json_text(stored))
    write_file(folder / "results.csv", files.csv_text(stored))
    write_file(folder / "report.html", report.page(results))
    (folder / checkpoint.NAME).unlink(missing_ok=True)
    return stored


def studied_game(
    file: str | os.PathLike[str], variant: int, number: int, *, skill: bool = False
) -> Game:
    """A game of a study, by its variant's number and its own, both from 1.

    With `skill`, the game on that deal between the stronger bot and the weaker.
    """
    study = read_study(file)
    index = whole_number("the variant", variant, range(1, len(study.variants) + 1)) - 1
    deal = whole_number("a game's number", number, range(1, MAX_GAMES + 1)) - 1
    if skill and not study.weaker:
        raise OptionError("this study has no weaker bot, and so no games of skill")
    return game_of(study, study.variants[index], deal, skill=skill)


def _prepare(folder: Path) -> None:
    """Find out now, and not after an hour's play, if the results cannot be written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, ValueError) as error:
        cause = str(getattr(error, "strerror", None) or error).lower()
        raise FileError(f"cannot be a folder of results: {cause}", source=str(folder)) from None


def _done(totals: list[Totals]) -> int:
    return totals[0].games if totals else 0


def _stages(study: Study) -> list[int]:
    """Where the precision is looked at. They are fixed, so that every run stops at the same one."""
    stages = [study.games if study.precision is None else _FIRST_STAGE]
    while stages[-1] < study.games:
        stages.append(math.ceil(stages[-1] * _STAGE_GROWTH))
    return [*stages[:-1], study.games]


def _games_needed(study: Study, totals: list[Totals]) -> int:
    """As far as can be told from the games so far."""
    from bygones.lab.studies.figures import results_of

    if study.precision is None:
        return study.games
    excess = results_of(study, totals).precision / study.precision
    return min(math.ceil(_done(totals) * excess**2), study.games)


def _play(
    study: Study, folder: Path, totals: list[Totals], workers: Workers, progress: Progress | None
) -> list[Totals]:
    """Add games to `totals` until there are enough. Save them now and then, and however it ends."""
    stages, saved = _stages(study), time.monotonic()
    needed = _games_needed(study, totals) if totals else stages[0]
    batches = in_batches(workers, partial(add_up, study), _done(totals), stages, _MAX_BATCH)
    try:
        while _done(totals) not in stages or _done(totals) < needed:
            done, batch = next(batches)
            totals = [a + b for a, b in zip(totals, batch, strict=True)] if totals else batch
            if done in stages:
                needed = _games_needed(study, totals)
            if time.monotonic() > saved + _SAVE_SECONDS:
                checkpoint.save(folder, study, totals)
                saved = time.monotonic()
            if progress:
                progress(done, max(needed, done))
    finally:
        if totals:
            checkpoint.save(folder, study, totals)
    return totals
