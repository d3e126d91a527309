"""The `bygones` command."""

import logging
import os
import sys
from typing import Annotated

import typer

import bygones
from bygones.cli import (
    analyse,
    backup,
    board,
    play,
    printing,
    puzzles,
    replay,
    review,
    rules,
    serve,
    simulate,
    site,
    solve,
    study,
    tournament,
)
from bygones.cli.helping import Command
from bygones.core.errors import BygonesError, MissingExtraError, printable

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(site.site)
app.command()(play.play)
app.command()(replay.replay)
app.command()(review.review)
app.command()(analyse.analyse)
app.command()(puzzles.puzzles)
app.command()(rules.rules)
app.command("print")(printing.print_kit)
app.add_typer(board.app, name="board")
app.command()(simulate.simulate)
app.command()(study.study)
app.command()(tournament.tournament)
app.command()(solve.solve)
app.command()(backup.backup)
app.command()(backup.restore)
for _command in *app.registered_commands, *board.app.registered_commands:
    _command.cls = Command


@app.callback(invoke_without_command=True)
def _bygones(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Three forgotten board games: my-wife-and-i, triple-junction and pa-ka.

    With no command, opens the table in your browser.
    """
    if version:
        print(f"bygones {bygones.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve()


class _Notices(logging.Handler):
    """Looks standard error up each time, since a progress bar puts its own in place."""

    def emit(self, record: logging.LogRecord) -> None:
        print(printable(self.format(record)), file=sys.stderr)


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if hasattr(stream, "reconfigure"):
            # A narrow terminal must not stop a game, nor Windows cut letters out of a record.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    log = logging.getLogger("bygones")
    log.addHandler(_Notices())
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        app(prog_name="bygones")
    except (BygonesError, MissingExtraError) as error:
        sys.exit(printable(f"bygones: {error}"))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
