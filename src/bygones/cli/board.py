"""`bygones board`: the workshop in a terminal."""

import textwrap
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bygones.cli.flags import GameId, Players, Rules
from bygones.core import workshop
from bygones.core.boards import Board, read_board_file
from bygones.core.errors import FileError, OptionError
from bygones.core.fields import Fields, read_toml
from bygones.core.options import read_pairs
from bygones.core.registry import find_box
from bygones.core.setup import Setup
from bygones.core.text import read_file, write_file

app = typer.Typer(help="Make a board of your own, check it and look at it.", no_args_is_help=True)

BoardFile = Annotated[str, typer.Argument(metavar="FILE", help="A board file.", show_default=False)]


@app.command()
def new(
    game: GameId,
    name: Annotated[str | None, typer.Option(help="What to call the board.")] = None,
    start: Annotated[
        str | None,
        typer.Option("--from", metavar="BOARD", help="The shipped board to start from."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Shuffle the numbers from this seed.")
    ] = None,
    output: Annotated[
        str | None, typer.Option(metavar="FILE", help="A new file; by default it is printed.")
    ] = None,
) -> None:
    """Write a board file to edit: a copy of a shipped board, or a shuffled one."""
    box = find_box(game)
    if seed is not None and start:
        raise OptionError("give --from or --seed, not both")
    if seed is None:
        board = replace(workshop.shipped_as(box, start), name="My board")
    else:
        board = workshop.shuffled(box, seed)
    if name is not None:
        board = replace(board, name=Fields(name, ("--name",), "", "").text())
    text = _guidance(board) + board.to_toml()
    if output is None:
        print(text, end="")
        return
    if Path(output).expanduser().is_file():
        raise FileError("is there already; choose another name, or delete it first", source=output)
    write_file(output, text)
    print(f"Wrote {output}. Edit it, then run: bygones board check {output}")


@app.command()
def check(
    file: BoardFile,
    players: Players = 2,
    rule: Rules = None,
    trial: Annotated[
        bool, typer.Option("--trial", help="Have bots play it, for its length and fairness.")
    ] = False,
) -> None:
    """List a board file's mistakes, each with its line."""
    fields = read_toml(read_file(file), file)
    setup, mistakes = workshop.inspect(fields, players, read_pairs(rule or []))[1:]
    if not setup or not setup.board:
        typer.echo("\n".join(f"bygones: {mistake}" for mistake in mistakes), err=True)
        raise typer.Exit(1)
    print(f"{file}: “{setup.board.name}” is a sound board for {setup.box.lid.TITLE}.")
    if trial:
        _print_trial(setup)


@app.command()
def show(
    file: BoardFile,
    output: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write an SVG picture instead.")
    ] = None,
) -> None:
    """Draw a board."""
    from bygones.cli import screen
    from bygones.core.game import Game

    board = read_board_file(file)
    if output is not None:
        write_file(output, workshop.picture(board))
        return
    console = screen.plain_console()
    console.print(f"{board.name}: a board for {board.box.lid.TITLE}\n")
    console.print(screen.board(Game(workshop.showcase(board)), None))


def _guidance(board: Board) -> str:
    """What the browser's form says, as comments."""
    sections = workshop.form_of(board.box).sections if board.box.has("workshop") else ()
    lines = [line for s in sections if s.help for line in textwrap.wrap(f"{s.title}. {s.help}", 96)]
    return "".join(f"# {line}\n" for line in lines) + "\n"


def _print_trial(setup: Setup) -> None:
    from bygones.core.rulebook_text import edition
    from bygones.lab.trial import trial

    report = trial(setup)
    print(f"\n{edition(setup)}\nLength: {report.length}\nFairness: {report.fairness}")
    for side in report.sides:
        print(f"  {side.name:<6}{side.share:>4.0%} ({side.low:.0%} to {side.high:.0%})")
    print(report.method)
