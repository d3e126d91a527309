"""`bygones solve`: the winning chance of every position, by value iteration."""

from __future__ import annotations

import json
import os
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bygones.cli.flags import INTERRUPTED, GameId, Json, Rules, Seed, read_setup
from bygones.core.files.atomic import expanded
from bygones.core.files.outputs import check_output
from bygones.core.jit.cores import usable_cores

if TYPE_CHECKING:
    from rich.console import Console

    from bygones.bots.solver import Solution, Trial

_SAVE_EVERY_SECONDS = 60


def solve(
    game: GameId,
    rule: Rules = None,
    tolerance: Annotated[
        float,
        typer.Option(min=1e-6, max=1, help="Stop when a sweep changes no chance by more."),
    ] = 1e-4,
    checkpoint: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where to keep the table. Default: your data folder."),
    ] = None,
    games: Annotated[
        int, typer.Option(min=1, max=10**7, metavar="N", help="Games that check the result.")
    ] = 100_000,
    seed: Seed = 0,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=1024, metavar="N", help="Threads. Default: all cores.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Work out the winning chance of every two-player position of my-wife-and-i.

    Stop it at any time: the same command goes on from where it was.
    """
    from rich.console import Console

    from bygones.bots import checkpoints, solver

    if not tolerance > 0:
        raise typer.BadParameter("it must be a number", param_hint="--tolerance")
    setup = read_setup(game, 2, rule)
    solver.check_memory(setup)
    path = expanded(checkpoint) if checkpoint else checkpoints.usual_path(setup)
    console = Console(stderr=True, quiet=as_json, markup=False, highlight=False, soft_wrap=True)
    memory = solver.memory_needed(setup)
    console.print(
        f"The table needs {solver.size_in_words(memory)} of memory, and as much in {path}"
    )
    if os.path.exists(path):  # noqa: PTH110 - `Path.exists` raises for a name that is too long
        check_output(path, checkpoints.TABLE)
        solution = checkpoints.load(setup, path)
        console.print(f"Going on after {len(solution.residuals)} whole sweeps.")
    else:
        solution = solver.Solution.blank(setup)
        checkpoints.save(solution, path)  # better to fail now than after the work
    if solution.residual > tolerance:
        _converge(solution, tolerance, jobs or usable_cores(), path, console)
    trial = solution.trial(games, seed or 0)
    print(
        json.dumps(_facts(solution, trial, path), indent=2) if as_json else _words(solution, trial)
    )


def _converge(
    solution: Solution, tolerance: float, jobs: int, path: Path, console: Console
) -> None:
    from rich.progress import Progress

    from bygones.bots.checkpoints import save

    told, saved_at = len(solution.residuals), time.monotonic()
    try:
        with (
            Progress(console=console, transient=True, disable=not console.is_terminal) as bar,
            closing(solution.converge(tolerance, jobs)) as sweeping,
        ):
            task = bar.add_task("Compiling", total=1)
            for done in sweeping:
                if len(solution.residuals) > told:
                    told += 1
                    console.print(f"Sweep {told}: residual {solution.residual:.1e}")
                    bar.reset(task)
                bar.update(task, completed=done, description=f"Sweep {told + 1}")
                if time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                    save(solution, path)
                    saved_at = time.monotonic()
    except KeyboardInterrupt:
        save(solution, path)
        console.print("Stopped and saved. The same command goes on from here.")
        raise typer.Exit(INTERRUPTED) from None
    save(solution, path)


def _facts(solution: Solution, trial: Trial, path: Path) -> dict[str, object]:
    return {
        "game": solution.setup.box.id,
        "rules": dict(solution.setup.options),
        "sweeps": len(solution.residuals),
        "residual": solution.residual,
        "memory": solution.table.nbytes,
        "checkpoint": str(path),
        "first_mover": {**trial._asdict(), "margin": trial.margin},
    }


def _words(solution: Solution, trial: Trial) -> str:
    return (
        f"Solved in {len(solution.residuals)} sweeps, with a residual of {solution.residual:.1e}.\n"
        f"With perfect play, whoever moves first wins {trial.expected:.1%} by the table.\n"
        f"In {trial.games:,} simulated games it won {trial.won:.1%} (±{trial.margin:.1%})."
    )
