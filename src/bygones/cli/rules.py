"""`bygones rules`."""

from typing import Annotated

import typer

from bygones.cli.flags import GAME_HELP, LanguageCode, Players, Rules, in_language, read_setup
from bygones.core.errors import OptionError


def rules(
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", help=f"{GAME_HELP} Leave it out to list the games."),
    ] = None,
    players: Players = 2,
    rule: Rules = None,
    evidence: Annotated[
        bool, typer.Option("--evidence", help="Show what is history and what is ours.")
    ] = False,
    language: LanguageCode = None,
) -> None:
    """Print a game's rulebook and its options, for the players and house rules chosen."""
    from bygones.cli import rule_pages

    if game is None and rule:
        raise OptionError("name the game that --rule is for, as in: bygones rules pa-ka --rule …")
    with in_language(language):
        if game is None:
            pages = rule_pages.shelf()
        else:
            pages = rule_pages.book(read_setup(game, players, rule), evidence=evidence)
        rule_pages.show(pages)
