"""Running a study: from its file to a folder of results."""

import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import bygones
from bygones.core.errors import FileError, OptionError, require_extra
from bygones.core.files.outputs import check_output, sealed, write_output
from bygones.core.files.text import why
from bygones.core.options import whole_number
from bygones.core.play.game import Game
from bygones.lab.arguments import check_callback, read_path, read_switch
from bygones.lab.checkpoints import SAVE_SECONDS, begun_by, drop
from bygones.lab.pools import open_pool
from bygones.lab.studies import checkpoint
from bygones.lab.studies.measures import game_of
from bygones.lab.studies.plan import MAX_GAMES, Study, read_study
from bygones.lab.studies.totals import Progress, add_up
from bygones.lab.workers import Workers, in_batches

_MAX_BATCH = 5000
"""Deals; it bounds the memory of a worker."""

Callback = Callable[[int, int], object]


def run_study(
    file: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    restart: bool = False,
    progress: Callback | None = None,
) -> dict[str, Any]:
    """Run a study, write its results and report into the folder `output`, and return the JSON.

    If that folder holds an interrupted run, it goes on from there unless told to `restart`.
    `progress` is given the games played in each variant that is still in the running, and how many
    it expects in all.
    """
    require_extra("lab", "jinja2", "matplotlib", "scipy")
    from bygones.lab.studies import files, report  # these need the extra
    from bygones.lab.studies.results import results_of

    check_callback(progress)
    study, folder = read_study(file), read_path("output", output)
    if os.path.isdir(folder):  # noqa: PTH112 - `Path.is_dir` raises for a name that is too long
        for name, kind in files.KINDS.items():
            check_output(folder / name, kind)
    if read_switch("restart", restart):
        drop(folder / checkpoint.NAME, checkpoint.KIND)
    played = checkpoint.load(folder, study)
    if (played.totals and played.totals[0].games > study.games) or (
        study.race and played.final and played.final[0].games > study.race.confirm
    ):
        raise OptionError(f"{folder} holds more games than the study asks for; use --restart")
    with open_pool(jobs, scheduler, alone=study.has_shared_bot) as workers:
        _prepare(folder, study, played)
        played = play_study(study, folder, played, workers, progress)
    results = results_of(study, played)
    stored, note = files.as_json(results), ""
    if (first := begun_by(folder / checkpoint.NAME)) != bygones.__version__:
        note = f"Bygones {first} played the first games, so another run may give other figures."
        stored["notes"].append(note)
    texts = files.json_text(stored), files.csv_text(stored), sealed(report.page(results, note))
    for (name, kind), text in zip(files.KINDS.items(), texts, strict=True):
        write_output(folder / name, kind, text)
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
    deal = whole_number("a game's number", number, range(1, 2 * MAX_GAMES + 1)) - 1
    if read_switch("skill", skill) and not study.weaker:
        raise OptionError("this study has no weaker bot, and so no games of skill")
    return game_of(study, study.variants[index], deal, skill=skill)


def _prepare(folder: Path, study: Study, played: Progress) -> None:
    """Find out now, and not after an hour's play, if the results cannot be written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise FileError(
            f"cannot be a folder of results: {why(error)}", source=str(folder)
        ) from None
    checkpoint.save(folder, study, played)
    if not played.totals:  # or a study that fails at once would be in the way of its correction
        (folder / checkpoint.NAME).unlink()


def play_study(
    study: Study, folder: Path, played: Progress, workers: Workers, progress: Callback | None
) -> Progress:
    """Add games until there are enough. Save them in `folder` now and then, and however it ends."""
    from bygones.lab.studies.schedule import next_round, race_rounds

    saved, first_round = time.monotonic(), study.race and min(race_rounds(study, study.race))
    try:
        while now := next_round(study, played):
            task, part = partial(add_up, study, now.variants), "final" if now.is_final else "totals"
            for done, batch in in_batches(workers, task, now.deals, _MAX_BATCH):
                before = getattr(played, part)
                after = before | {i: before[i] + new if before else new for i, new in batch.items()}
                # In one step, so that Ctrl-C finds a batch either counted or not.
                played = played._replace(
                    first_round=after if done == first_round else played.first_round,
                    **{part: after},
                )
                if time.monotonic() > saved + SAVE_SECONDS:
                    checkpoint.save(folder, study, played)
                    saved = time.monotonic()
                if progress:
                    progress(done, now.expected)
    finally:
        if played.totals:
            checkpoint.save(folder, study, played)
    return played
