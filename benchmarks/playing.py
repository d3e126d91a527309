"""Playing a game out, for the benchmarks and the scripts."""

from collections.abc import Callable, Iterator
from random import Random

from bygones import CHANCE, Game
from bygones.bots.analysis import winning_chances
from bygones.bots.budget import Budget

Choose = Callable[[Game], str]


def decisions(game: Game, dice: Random | None = None) -> Iterator[Game]:
    """The game each time that a seat is to move, until it ends. The caller plays that move."""
    while game.to_move is not None:
        if game.to_move == CHANCE:
            game.spin(dice)
        else:
            yield game


def play_out(
    game: Game,
    choose: Choose,
    dice: Random | None = None,
    until: Callable[[Game], object] = lambda game: False,
) -> Game:
    """To the end, or to the first decision at which `until` holds."""
    for _ in decisions(game, dice):
        if until(game):
            break
        game.play(choose(game))
    return game


def shares_of(game: Game) -> list[float]:
    """Each seat's share of a finished game, or a guess at it."""
    return winning_chances(game, Budget(1, depth=1), 0)


def one_against(seat: int, own: Choose, others: Choose) -> Choose:
    return lambda game: (own if game.to_move == seat else others)(game)


def at_random(rng: Random) -> Choose:
    return lambda game: rng.choice(game.legal_moves())


def random_opening(game: Game, tokens: int, rng: Random) -> Game:
    return play_out(game, at_random(rng), rng, until=lambda game: game.length >= tokens)
