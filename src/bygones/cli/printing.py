"""`bygones print`: a paper kit as a PDF file."""

import sys
from typing import Annotated

import typer

from bygones.cli.flags import GameId, Players, Rules, read_setup
from bygones.core.files.outputs import check_output, write_output


def print_kit(
    game: GameId,
    output: Annotated[
        str, typer.Option(metavar="FILE", help="The PDF to write.", show_default=False)
    ],
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The size of the pages.")] = "a4",
    players: Players = 2,
    rules: Rules = None,
    ink: Annotated[bool, typer.Option("--ink", help="Save ink: black and white.")] = False,
) -> None:
    """Make a kit to print: the board, the pieces and the rules."""
    from bygones.printing.document import PRINTED
    from bygones.printing.kit import make_kit

    setup = read_setup(game, players, rules)
    check_output(output, PRINTED)
    kit = make_kit(setup, paper, ink)
    write_output(output, PRINTED, kit.pdf)
    print(f"Wrote {kit.pages} pages to {output}. Print them at 100% size.", file=sys.stderr)
    if kit.warning:
        print(kit.warning, file=sys.stderr)
