"""`bygones print`: a paper kit, a hand-out or a sheet of puzzles as a PDF file."""

import sys
from typing import Annotated

import typer

from bygones.cli.flags import GameId, LanguageCode, Players, Rules, Seed, read_language, read_setup
from bygones.core.errors import OptionError
from bygones.core.files.outputs import check_output, write_output
from bygones.core.languages import speaking
from bygones.core.sentences import say, tell


def print_kit(
    game: GameId,
    output: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The PDF to write: GAME.pdf, or GAME-handout.pdf etc."),
    ] = None,
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The size of the pages.")] = "a4",
    players: Players = 2,
    rules: Rules = None,
    ink: Annotated[bool, typer.Option("--ink", help="Save ink: black and white.")] = False,
    handout: Annotated[
        bool, typer.Option("--handout", help="One sheet with the story and the rules in brief.")
    ] = False,
    url: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="For a QR code on the hand-out.")
    ] = None,
    puzzles: Annotated[
        bool, typer.Option("--puzzles", help="One sheet of puzzles, with the answers overleaf.")
    ] = False,
    seed: Seed = None,
    language: LanguageCode = None,
) -> None:
    """Make a kit to print, with the board, the pieces and the rules; a hand-out; or puzzles."""
    from bygones.printing.document import PRINTED
    from bygones.printing.handout import make_handout
    from bygones.printing.kit import make_kit
    from bygones.printing.puzzles import make_puzzle_sheet

    if url is not None and not handout:
        raise OptionError("--url is for a hand-out: give --handout too")
    if (handout and puzzles) or (seed is not None and not puzzles):
        raise OptionError("--puzzles cannot go with --handout, and --seed goes only with it")
    setup = read_setup(game, players, rules)
    if output is None:
        output = f"{setup.named.id}{'-handout' * handout}{'-puzzles' * puzzles}.pdf"
    check_output(output, PRINTED)
    with speaking(read_language(language)):
        if puzzles:
            kit = make_puzzle_sheet(setup, paper, ink, seed)
        else:
            kit = make_handout(setup, paper, ink, url) if handout else make_kit(setup, paper, ink)
        write_output(output, PRINTED, kit.pdf)
        wrote = say(
            "Wrote the hand-out to {file}."
            if handout
            else "Wrote {pages} pages to {file}. Print them at 100% size.",
            file=output,
            pages=kit.pages,
        )
        for line in filter(None, [wrote, kit.warning]):
            print(tell(line), file=sys.stderr)
