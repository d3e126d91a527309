"""`bygones play`."""

import secrets
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from bygones.cli import flags
from bygones.core.errors import OptionError

if TYPE_CHECKING:
    from bygones.core.play.game import Game

_OPPONENT = "casual"


class Dice(StrEnum):
    AUTO = "auto"
    MANUAL = "manual"


def play(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help=flags.GAME_HELP, show_default=False)
    ] = None,
    seats: Annotated[
        str | None,
        typer.Option(
            metavar="SEAT,SEAT",
            help="For each seat: human, a level from random to expert, or module:name. "
            f"Default: human,{_OPPONENT}.",
        ),
    ] = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    dice: Annotated[
        Dice | None,
        typer.Option(
            metavar="auto|manual",
            case_sensitive=False,
            help="manual: type what you spin or draw.",
        ),
    ] = None,
    save: Annotated[str | None, typer.Option(metavar="FILE", help="Keep the record here.")] = None,
    resume: Annotated[str | None, typer.Option(metavar="FILE", help="Go on from a record.")] = None,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="The most that a bot thinks about a move. Default: 1."),
    ] = None,
    position: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Start from this position.")
    ] = None,
    number: flags.GameNumber = None,
    language: flags.LanguageCode = None,
) -> None:
    """Play in this terminal. The game is saved as you go."""
    from bygones.cli.saving import SaveFile
    from bygones.cli.seating import seat_bot
    from bygones.cli.terminal_table import TerminalTable
    from bygones.core.jit.entries import compiling_in_background
    from bygones.core.play.game import Game
    from bygones.core.play.seating import HUMAN

    with flags.in_language(language):
        kinds = [] if seats is None else flags.read_seats(seats)
        rules = [*(rules or []), *([f"position={position}"] if position else [])]
        with compiling_in_background():
            if resume:
                playing = _resumed(resume, game, rules, number)
            elif game:
                playing = Game(flags.read_setup(game, len(kinds) or 2, rules))
            else:
                raise OptionError(f"give --resume FILE, or name a game: {flags.GAME_HELP}")
        # One game of several must not be saved over the rest.
        file = SaveFile(playing, save or (None if number else resume))
        kinds = _seat(playing, kinds)
        saved_dice, saved_seed = _take_tag(playing, "Dice"), _take_tag(playing, "Seed")
        own_dice = (dice or saved_dice) == Dice.MANUAL
        bots = [
            None
            if kind == HUMAN
            else seat_bot(playing, kind, None if seed is None else seed + seat, seconds)
            for seat, kind in enumerate(kinds)
        ]
        if seed is None:
            seed = int(saved_seed) if saved_seed.isdecimal() else secrets.randbits(62)
        if own_dice:
            playing.tags["Dice"] = Dice.MANUAL
        elif playing.setup.box.about.HAS_CHANCE:
            playing.tags["Seed"] = str(seed)
        if TerminalTable(playing, bots, seed, own_dice, file).run():
            raise typer.Exit(flags.INTERRUPTED)


def _resumed(path: str, game: str | None, rules: list[str], number: int | None) -> "Game":
    saved = flags.read_game(path, game, number)
    if rules and flags.read_setup(game or saved.id, saved.players, rules) != saved.setup:
        raise OptionError(f"a game keeps its rules, and {path} has others: leave out --rule")
    return saved


def _seat(game: "Game", given: list[str]) -> list[str]:
    """The kind of each seat, from the flag or else the record, which then remembers them."""
    from bygones.cli.seating import is_own_bot
    from bygones.core.play.seating import HUMAN, players_in, with_players

    players = players_in(game.tags, game.players)
    if given and len(given) != game.players:
        raise OptionError(f"the game has {game.players} seats, but --seats names {len(given)}")
    recorded = [player.kind for player in players]
    if not {"seats", "seat1"} & {name.lower() for name in game.tags}:
        recorded = [HUMAN] + [_OPPONENT] * (game.players - 1)
    if not given and any(map(is_own_bot, recorded)):  # opening a file must never run code
        raise OptionError(f"the record seats a user's own bot: give --seats {','.join(recorded)}")
    kinds = [kind if is_own_bot(kind) else kind.lower() for kind in given or recorded]
    seated = [player._replace(kind=kind) for player, kind in zip(players, kinds, strict=True)]
    game.tags = with_players(game.tags, seated)
    return kinds


def _take_tag(game: "Game", name: str) -> str:
    """Remove a tag, however it was spelt, and give its value in lower case."""
    spelt = next((tag for tag in game.tags if tag.lower() == name.lower()), name)
    return game.tags.pop(spelt, "").lower()
