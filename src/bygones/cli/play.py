"""`bygones play`."""

import secrets
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from bygones.cli.flags import GAME_HELP, Rules, Seed, read_game, read_seats, read_setup
from bygones.core.box.registry import find_box
from bygones.core.errors import OptionError, unknown

if TYPE_CHECKING:
    from bygones.bots.levels import Bot
    from bygones.core.play.game import Game

_HUMAN = "human"
_OPPONENT = "casual"
_INTERRUPTED = 130


class Dice(StrEnum):
    AUTO = "auto"
    MANUAL = "manual"


def play(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help=GAME_HELP, show_default=False)
    ] = None,
    seats: Annotated[
        str | None,
        typer.Option(
            metavar="SEAT,SEAT",
            help="For each seat: human, random, beginner, casual, strong or expert.",
            show_default=f"{_HUMAN},{_OPPONENT}",
        ),
    ] = None,
    rules: Rules = None,
    seed: Seed = None,
    dice: Annotated[
        Dice | None,
        typer.Option(case_sensitive=False, help="manual: type what you spin or draw at a table."),
    ] = None,
    save: Annotated[str | None, typer.Option(metavar="FILE", help="Keep the record here.")] = None,
    resume: Annotated[str | None, typer.Option(metavar="FILE", help="Go on from a record.")] = None,
    seconds: Annotated[
        float | None,
        typer.Option(help="The most that a bot thinks about a move.", show_default="1"),
    ] = None,
) -> None:
    """Play in this terminal. The game is saved as you go."""
    from bygones.cli.saving import SaveFile
    from bygones.cli.terminal_table import TerminalTable
    from bygones.core.play.game import Game

    names = [] if seats is None else read_seats(seats.lower())
    if resume:
        playing = _resumed(resume, game, rules)
    elif game:
        playing = Game(read_setup(game, len(names) or 2, rules))
    else:
        raise OptionError(f"give --resume FILE, or name a game: {GAME_HELP}")
    file = SaveFile(playing, save or resume)

    saved_seats, saved_dice = _take_tag(playing, "Seats"), _take_tag(playing, "Dice")
    if not names and saved_seats:
        names = read_seats(saved_seats)
    names = names or [_HUMAN] + [_OPPONENT] * (playing.players - 1)
    if len(names) != playing.players:
        raise OptionError(f"the game has {playing.players} seats, but --seats names {len(names)}")
    playing.tags["Seats"] = ",".join(names)
    own_dice = (dice or saved_dice) == Dice.MANUAL
    if own_dice:
        playing.tags["Dice"] = Dice.MANUAL

    bots = [_bot(playing, name, seat, seed, seconds) for seat, name in enumerate(names)]
    seed = secrets.randbits(62) if seed is None else seed
    if TerminalTable(playing, bots, seed, own_dice, file).run():
        raise typer.Exit(_INTERRUPTED)


def _resumed(path: str, game: str | None, rules: list[str] | None) -> "Game":
    saved = read_game(path)
    if game and find_box(game) != saved.setup.box:
        raise OptionError(f"{path} holds a game of {saved.setup.box.lid.TITLE}, not {game}")
    if rules and read_setup(saved.id, saved.players, rules) != saved.setup:
        raise OptionError(f"a game keeps its rules, and {path} has others: leave out --rule")
    return saved


def _take_tag(game: "Game", name: str) -> str:
    """Remove a tag, however it was spelt, and give its value in lower case."""
    spelt = next((tag for tag in game.tags if tag.lower() == name.lower()), name)
    return game.tags.pop(spelt, "").lower()


def _bot(
    game: "Game", name: str, seat: int, seed: int | None, seconds: float | None
) -> "Bot | None":
    from bygones.bots.levels import NAMES, bot, skill_of

    if name == _HUMAN:
        return None
    if name not in NAMES:
        raise OptionError(unknown("seat", name, (_HUMAN, *NAMES)))
    if seed is None:
        return bot(name, seconds=seconds)
    # A clock would not repeat, so a seeded bot counts nodes unless it is given a time.
    nodes = None if seconds or name == "random" else skill_of(game.setup.box, name).nodes
    return bot(name, seconds=seconds, nodes=nodes, seed=seed + seat)
