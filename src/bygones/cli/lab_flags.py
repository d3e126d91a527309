"""What the lab's commands share: their flags, their progress bar and users' own bots."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

INTERRUPTED = 130
RESUMABLE = "Stopped. The same command, without --restart, goes on from here."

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
