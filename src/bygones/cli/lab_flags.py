"""What the lab's commands share: their flags, their progress bar and users' own bots."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from bygones.cli.flags import INTERRUPTED
from bygones.core.jit.cores import has_busy_threads

Jobs = Annotated[
    int | None, typer.Option(metavar="N", help="Threads; one for each core by default.")
]
Start = Annotated[
    str | None,
    typer.Option("--position", metavar="TEXT", help="Start every game from this position."),
]
MaxTokens = Annotated[int, typer.Option(metavar="N", help="Cut a game off after N tokens.")]
Restart = Annotated[
    bool, typer.Option("--restart", help="Drop an interrupted run instead of resuming it.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask cluster: tcp://HOST:PORT.")
]


def find_bots_in(*folders: Path) -> None:
    """Let `module:name` name a file in these folders. Installed modules come first."""
    sys.path += [str(folder.resolve()) for folder in folders]


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    """What a user's bot or its libraries print must not spoil JSON or a record."""
    sys.stdout.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(kept, 1)
        os.close(kept)


def _resumable() -> None:
    print("Stopped. The same command, without --restart, goes on from here.", file=sys.stderr)


@contextmanager
def long_run(
    title: str, stopped: Callable[[], None] = _resumable
) -> Iterator[Callable[[int, int], None]]:
    """With a progress bar. Ctrl-C calls `stopped` and leaves, even if a bot hangs."""
    try:
        with progress_bar(title) as show, printing_to_stderr():
            yield show
    except KeyboardInterrupt:
        stopped()
        if has_busy_threads():
            print("A bot was still busy with its move, and was cut short.", file=sys.stderr)
            sys.stdout.flush()
            os._exit(INTERRUPTED)
        raise typer.Exit(INTERRUPTED) from None


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Yields the function to call with the games done and wanted. Only a terminal shows it."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,} games"),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(
        *columns,
        console=console,
        transient=True,
        refresh_per_second=4,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
