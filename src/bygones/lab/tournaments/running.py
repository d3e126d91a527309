"""`tournament`: from its arguments to its result."""

import logging
import math
import os
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from bygones.core.errors import OptionError, quoted, require_extra, unknown
from bygones.core.files.outputs import check_output
from bygones.core.options import whole_number
from bygones.core.records.reading import MAX_TOKENS
from bygones.lab import arguments
from bygones.lab.checkpoints import SAVE_SECONDS, drop
from bygones.lab.entrants import Player, distinct
from bygones.lab.pools import open_pool
from bygones.lab.tournaments import checkpoint as files
from bygones.lab.tournaments.checkpoint import State, Written
from bygones.lab.tournaments.playing import Batch, Schedule, Totals
from bygones.lab.tournaments.result import Tournament, result_of
from bygones.lab.tournaments.sprt import Bounds, read_bounds
from bygones.lab.tournaments.sprt import sprt as run_test
from bygones.lab.workers import Workers, in_batches

log = logging.getLogger("bygones.lab")

USUAL_GAMES, USUAL_GAMES_OF_TEST, MAX_GAMES = 100, 100_000, 10**9
MAX_RATING = 100_000
_MAX_BATCH = 500
"""Tables; it bounds the memory of a worker."""


def tournament(
    game: str,
    entrants: Sequence[Player],
    games: int | None = None,
    *,
    players: int = 2,
    rules: arguments.Rules = None,
    position: str | None = None,
    seed: int | None = None,
    opening: int | None = None,
    max_tokens: int = MAX_TOKENS,
    sprt: Sequence[float] | str | None = None,
    records: str | os.PathLike[str] | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    restart: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    anchor: tuple[str, float] | str | None = None,
) -> Tournament:
    """Rate two or more bots, named as for `simulate`, with seats rotated and chance paired.

    `games` counts them all, and is rounded up until the entrants have had the same seats. It is 100
    by default; with `sprt=(elo0, elo1)`, which stops as soon as the first entrant's lead over the
    second is shown to be the one or the other, it is at most 100,000. The first `opening` tokens
    are random: by default one for each seat in a game without chance, or bots would repeat it.

    `sprt` may have two more numbers, the error rates. `anchor=(name, elo)` pins one rating.

    The file `records` gets every game. The file `checkpoint` lets a later call with the same
    arguments, or with more `games`, go on from there unless told to `restart`. `progress` is given
    the games played and wanted, and may raise to stop the run.
    """
    require_extra("lab", "choix", "scipy")
    bots = arguments.read_entrants("entrants", entrants)
    if len(bots) < 2 or (sprt is not None and len(bots) > 2):
        needs = (
            "a tournament needs two entrants or more"
            if sprt is None
            else "sprt is for two entrants"
        )
        raise OptionError(f"{needs}, not {len(bots)}")
    bounds = None if sprt is None else read_bounds(sprt)
    names = distinct(bot.name for bot in bots)
    pinned = None if anchor is None else _read_anchor(anchor, names)
    if games is None:
        games = USUAL_GAMES_OF_TEST if bounds else USUAL_GAMES
    games = whole_number("games", games, range(1, MAX_GAMES + 1))
    setup = arguments.read_setup(game, players, rules, position)
    if opening is None:
        opening = 0 if setup.box.about.HAS_CHANCE else setup.players
    match = arguments.read_match(setup, bots, seed, False, opening, max_tokens)
    record_file, state_file = _outputs(records, checkpoint)
    arguments.check_callback(progress)
    for bot in bots:
        bot.make(setup.box, 0)  # a bot that cannot be made is a mistake, not a run of forfeits
    schedule, state = Schedule(match, names, bool(record_file)), State(Totals(), Written())
    if arguments.read_switch("restart", restart) and state_file:
        drop(state_file, files.KIND)
    if state_file and (loaded := files.load(state_file, schedule, any_seed=seed is None)):
        schedule, state = loaded
    sides, cycle = len(schedule.sides), schedule.pairings.cycle
    tables = -(-games // (sides * cycle)) * cycle
    if state.totals.tables > tables:
        raise OptionError(f"{state_file} holds more games than are asked for; use --restart")
    if state.totals.tables:
        log.info("Going on from the %d games in %s.", state.totals.tables * sides, state_file)
    with open_pool(jobs, scheduler, alone=match.has_shared_bot) as workers:
        if record_file:
            files.begin_records(record_file, state.written)
        save, saved = partial(_save, schedule, state_file, record_file), time.monotonic()
        save(state)
        try:
            batches = _batches(schedule, range(state.totals.tables, tables), bounds, workers)
            while not _is_decided(schedule, state.totals, bounds) and (
                batch := next(batches, None)
            ):
                written = state.written
                if record_file:
                    written = files.add_records(record_file, written, batch.records)
                state = State(state.totals + batch.totals, written)
                if time.monotonic() > saved + SAVE_SECONDS:
                    save(state)
                    saved = time.monotonic()
                if progress:
                    progress(state.totals.tables * sides, tables * sides)
        finally:
            save(state)
    return result_of(schedule, state.totals, bounds, pinned)


def _read_anchor(given: Any, names: Sequence[str]) -> tuple[str, float]:
    try:
        name, written = given.rsplit("=", 1) if isinstance(given, str) else given
        name, elo = name.strip(), float(written)
    except (AttributeError, TypeError, ValueError, OverflowError):
        name, elo = "", math.nan
    if not abs(elo) <= MAX_RATING:
        raise OptionError(
            f"anchor is an entrant and its rating, up to {MAX_RATING:,}, "
            f"such as casual=1000; not {quoted(given)}"
        )
    if name not in names and (name := name.lower()) not in names:
        raise OptionError(unknown("entrant", name, names))
    return name, elo


def _outputs(records: object, checkpoint: object) -> tuple[Path | None, Path | None]:
    record_file = None if records is None else arguments.read_path("records", records)
    state_file = None if checkpoint is None else arguments.read_path("checkpoint", checkpoint)
    if record_file:
        check_output(record_file, files.RECORDS)
        if state_file and os.path.realpath(record_file) == os.path.realpath(state_file):
            raise OptionError("records and checkpoint must be two files")
    return record_file, state_file


def _batches(
    schedule: Schedule, tables: range, bounds: object, workers: Workers
) -> Iterator[Batch]:
    """A test looks after every cycle, however the workers' batches are cut."""
    task = partial(schedule.play, step=schedule.pairings.cycle if bounds else MAX_GAMES)
    for _, parts in in_batches(workers, task, tables, _MAX_BATCH):
        yield from parts


def _is_decided(schedule: Schedule, totals: Totals, bounds: Bounds | None) -> bool:
    if not bounds or totals.tables % schedule.pairings.cycle:
        return False
    return run_test(totals.scores, *bounds).accepted is not None


def _save(
    schedule: Schedule, state_file: Path | None, record_file: Path | None, state: State
) -> None:
    if state_file:
        if record_file:
            files.sync_records(record_file)
        files.save(state_file, schedule, state)
