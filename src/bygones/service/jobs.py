"""What a runner does for tables."""

import random
from collections.abc import Callable

from bygones.bots.ladder import RungBot
from bygones.bots.levels import QUICK_LEVELS, bot, check_level
from bygones.bots.review import Review, review
from bygones.core.errors import FileError, OptionError
from bygones.core.jit.entries import compiling_in_background
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE
from bygones.core.sentences import say

_LEAST_SECONDS = 0.005


def check_can_play(game: Game, level: str, seconds: float) -> None:
    try:
        check_level(level, game.setup)
    except FileError:  # it names a path of the server's, and is in the log
        raise OptionError(say("The perfect bot cannot play this game here just now.")) from None


def choose(game: Game, level: str, seconds: float, most: float) -> str:
    with compiling_in_background(level in QUICK_LEVELS):
        return bot(level, seconds=max(min(seconds, most), _LEAST_SECONDS)).choose(game)


def choose_on_rung(game: Game, level: str, strength: float, seconds: float) -> str:
    """`level` is the stronger of its two. `seconds` would make a busy server an easier rival."""
    with compiling_in_background(level in QUICK_LEVELS):
        return RungBot(strength).choose(game)


def warm_up(game: Game, level: str, seconds: float) -> None:
    """Load or compile the level's search, by trying it on a new game."""
    trial = game.copy(0)
    while trial.to_move is not None and (trial.to_move == CHANCE or len(trial.legal_moves()) == 1):
        trial.play(random.choice(trial.legal_moves()))
    if trial.to_move is not None:
        with compiling_in_background(level in QUICK_LEVELS):
            bot(level, seconds=seconds, nodes=1).choose(trial)


def reviewed(game: Game, progress: Callable[[int, int], object]) -> Review:
    def in_hundredths(done: int, total: int) -> None:
        if 100 * done // total > 100 * (done - 1) // total:
            progress(done, total)

    return review(game, progress=in_hundredths)
