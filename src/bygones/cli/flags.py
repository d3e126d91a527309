"""The arguments and flags that several commands share."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bygones.core.errors import BygonesError, FileError, OptionError, quoted, unknown
from bygones.core.languages import ENGLISH, Language, best_language, languages, speaking
from bygones.core.options import read_pairs
from bygones.core.sentences import tell

if TYPE_CHECKING:
    from bygones.core.play.game import Game
    from bygones.core.setup import Setup

INTERRUPTED = 130
GAME_HELP = "my-wife-and-i, triple-junction, pa-ka or morris."

GameId = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP, show_default=False)]
RecordFile = Annotated[str, typer.Argument(metavar="FILE", help="A record.", show_default=False)]
NamedGame = Annotated[
    str | None,
    typer.Option("--game", metavar="GAME", help="What was played, if FILE does not say: morris."),
]
GameNumber = Annotated[
    int | None, typer.Option("--number", min=1, metavar="N", help="Which of FILE's games.")
]
Players = Annotated[int, typer.Option(help="How many play.")]
Rules = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="NAME=VALUE", help="A house rule; see `bygones rules`. Repeats."
    ),
]
Seed = Annotated[
    int | None, typer.Option(min=0, max=2**62, metavar="N", help="Repeat a run exactly.")
]
Json = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
LanguageCode = Annotated[
    str | None,
    typer.Option("--language", metavar="CODE", help="en, de or es. Default: your locale's."),
]


def read_language(code: str | None) -> Language:
    """For `speaking`. With no code it is the locale's, which is looked up as gettext does."""
    if code is None:
        named = filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
        return best_language(next(named, "").split(":")) or ENGLISH
    if language := best_language([code]):
        return language
    raise OptionError(unknown("language", code, languages()))


@contextmanager
def in_language(code: str | None) -> Iterator[None]:
    """An error that ends the command is told in it too."""
    with speaking(read_language(code)):
        try:
            yield
        except BygonesError as error:
            if (told := tell(str(error))) == str(error):
                raise
            raise BygonesError(told) from error


def read_seats(seats: str) -> list[str]:
    names = [name.strip() for name in seats.split(",")]
    if not all(names):
        raise OptionError(f"--seats takes one name for each seat, with commas, not {quoted(seats)}")
    return names


def read_setup(game: str, players: int, rules: list[str] | None) -> "Setup":
    from bygones.core.play.game import local_setup

    return local_setup(game, players, read_pairs(rules or []))


def read_game(path: str, named: str | None = None, number: int | None = None) -> "Game":
    """The reader's notices go to standard error."""
    from bygones.core.records.reading import readers

    unread = list(readers(Path(path), game=named))
    count = len(unread)
    if (number or 1) > count or (count > 1 and number is None):
        games = "one game" if count == 1 else f"{count:,} games"
        raise FileError(f"holds {games}: give --number with 1 to {count}", source=path)
    game = unread[(number or 1) - 1]()
    for notice in game.notices:
        print(tell(notice), file=sys.stderr)
    return game
