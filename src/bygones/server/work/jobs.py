"""What workers do for tables."""

import random
from collections.abc import Callable

from bygones.bots.levels import QUICK_LEVELS, bot, check_level, skill_of
from bygones.bots.review import Review, review, standing
from bygones.bots.search import Budget
from bygones.core.errors import FileError, OptionError
from bygones.core.jit.entries import compiling_in_background
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE
from bygones.core.setup import Setup

_DRAW_MARGIN = 0.05
"""How far above an even share a bot must stand to want more than a draw."""


def check_can_play(level: str, setup: Setup) -> None:
    try:
        check_level(level, setup)
    except FileError:  # it names a path of the server's, and is in the log
        raise OptionError("the server's solved table for this game cannot be read") from None


def choose(game: Game, level: str, seconds: float) -> str:
    with compiling_in_background(level in QUICK_LEVELS):
        return bot(level, seconds=seconds).choose(game)


def rehearse(game: Game, level: str, seconds: float) -> None:
    """Load or compile the level's search, by trying it on a new game."""
    trial = game.copy(0)
    while trial.to_move is not None and (trial.to_move == CHANCE or len(trial.legal_moves()) == 1):
        trial.play(random.choice(trial.legal_moves()))
    if trial.to_move is not None:
        with compiling_in_background(level in QUICK_LEVELS):
            bot(level, seconds=seconds, nodes=1).choose(trial)


def standing_better(game: Game, seats: list[int], seconds: float) -> list[int]:
    """Those of the bots' `seats` that would turn down a draw."""
    if game.setup.has_secrets:  # an estimate sees every hand, and the answer would betray them
        return [seat for seat in seats if game.scores[seat] > min(game.scores)]
    skill = skill_of(game.setup.box, "strong")
    chances = standing(game, Budget(skill.nodes, seconds, skill.depth), 0)
    even = 1 / len({seat.side for seat in game.setup.seats})
    return [seat for seat in seats if chances[seat] > even + _DRAW_MARGIN]


def reviewed(game: Game, progress: Callable[[int, int], object]) -> Review:
    def in_hundredths(done: int, total: int) -> None:
        if 100 * done // total > 100 * (done - 1) // total:
            progress(done, total)

    return review(game, progress=in_hundredths)
