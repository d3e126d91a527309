"""`bygones board`: the workshop in a terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

import typer
from rich.table import Table

from bygones.cli.flags import GameId, Players, Rules
from bygones.core.boards import Board, read_board_file
from bygones.core.box.forms import Listing, Section
from bygones.core.box.registry import find_box
from bygones.core.errors import OptionError
from bygones.core.files.fields import Fields, read_toml
from bygones.core.files.outputs import Kind, contents_of, is_sealed, sealed, write_output
from bygones.core.files.text import read_file
from bygones.core.options import read_pairs
from bygones.core.setup import Setup
from bygones.core.workshop import drafts as workshop

app = typer.Typer(help="Make a board of your own, check it and look at it.", no_args_is_help=True)

_PICTURE = Kind("an unedited picture from `bygones board show`", is_sealed)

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
        int | None,
        typer.Option(
            min=0, max=workshop.SEEDS[-1], metavar="N", help="Shuffle the numbers from this seed."
        ),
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
        typed = name.encode(errors="replace").decode()  # a shell may pass bytes that are no letter
        board = replace(board, name=Fields(typed, ("--name",), "", "").text())
    text = _guidance(board) + board.to_toml()
    if output is None:
        typer.echo(text.encode(), nl=False)  # as UTF-8, whatever the terminal's encoding
        return
    # A board is there to be edited, so only its own copy can be made again.
    same = Kind("this very board", lambda file: contents_of(file) == text.encode())
    write_output(output, same, text)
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
    print(f"{file}: “{setup.board.name}” is a sound board for {setup.box.about.TITLE}.")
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
    from bygones.core.play.game import Game

    board = read_board_file(file)
    if output is not None:
        write_output(output, _PICTURE, sealed(workshop.picture(board)))
        return
    console = screen.plain_console()
    console.print(f"{board.name}: a board for {board.box.about.TITLE}\n")
    console.print(screen.board(Game(workshop.showcase(board)), None))
    for table in _lists(board):
        console.print("", table)


def _sections(board: Board) -> Sequence[Section]:
    return workshop.form_of(board.box).sections if board.box.has("workshop") else ()


def _lists(board: Board) -> Iterator[Table]:
    """Its shops and the like, whose names a terminal's picture has no room for."""
    draft = workshop.draft_of(board)
    for section in _sections(board):
        for listing in (c for c in section.controls if isinstance(c, Listing)):
            entries = draft[str(listing.path[0])]
            if entries and isinstance(entries, list):
                table = Table(*(c.label for c in listing.columns), box=None, title_justify="left")
                table.title = section.title
                for entry in entries:
                    table.add_row(*(str(entry.get(c.path[0], "")) for c in listing.columns))
                yield table


def _guidance(board: Board) -> str:
    """What the browser's form says, as comments."""
    notes = [f"{section.title}. {section.help}" for section in _sections(board) if section.help]
    lines = [line for note in notes for line in textwrap.wrap(note, 96)]
    return "".join(f"# {line}\n" for line in lines) + "\n"


def _print_trial(setup: Setup) -> None:
    from bygones.core.rulebook.manuscript import edition
    from bygones.lab.trial import trial

    print(f"\nA quick trial. {edition(setup)}", flush=True)
    report = trial(setup)
    print(f"Length: {report.length}\nFairness: {report.fairness}")
    for side in report.sides:
        print(f"  {side.name:<6}{side.share:>4.0%} ({side.low:.0%} to {side.high:.0%})")
    print(report.method)
