"""How much `expert` could gain on `strong` at My Wife and I, where matches are drowned by luck.

Strong bots play, and the expert marks each of their choices. Its own errors flatter it, so the
true gap is if anything smaller.
"""

import argparse
from statistics import fmean, stdev

import bygones
from benchmarks.measure import print_table
from bygones.bots.levels import skill_of
from bygones.bots.search import EVERY, Budget, search_for
from bygones.lab import simulated_game


def points_lost(players, number):
    """By one couple, in a whole game."""
    game = simulated_game("my-wife-and-i", ["strong"] * players, number, seed=1)
    box, walker, lost = game.setup.box, game.copy(0), 0.0
    budget = Budget(skill_of(box, "expert").nodes)
    for token in game.history:
        if walker.to_move != bygones.CHANCE and len(walker.legal_moves()) > 1:
            chances = search_for(box).search(walker, budget, 0, lines=EVERY).chances
            lost += max(chances.values()) - chances[token]
        walker.play(token)
    return 100 * lost / 2


def row(players, games):
    lost = [points_lost(players, number) for number in range(1, games + 1)]
    return players, games, f"{fmean(lost):.2f} ± {1.96 * stdev(lost) / games**0.5:.2f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    print_table(["players", "games", "points that strong loses"], (row(n, games) for n in (2, 4)))
