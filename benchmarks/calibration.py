"""Do the chances that a review draws come true? Estimates in bots' games, against the results."""

import argparse
import random
from functools import partial

import numpy as np

import bygones
from benchmarks.measure import print_table
from bygones.bots.levels import skill_of
from bygones.bots.review import standing
from bygones.bots.search import Budget, side_by_side
from bygones.core.box.registry import find_box
from bygones.lab import simulated_game

FIFTHS = [0, 20, 40, 60, 80, 100]
POSITIONS_A_GAME = 5
THREADS = 2


def forecasts(name, players, level, numbers):
    """For each seat at some random moments of each game: its estimate, and the share it got."""
    skill = skill_of(find_box(name), "strong")
    budget = Budget(skill.nodes, None, skill.depth)
    pairs = []
    for number in numbers:
        game = simulated_game(name, [level] * players, number, seed=2, opening=players)
        result = standing(game, budget, 0)
        for length in random.Random(number).choices(range(game.length), k=POSITIONS_A_GAME):
            pairs += zip(standing(game.copy(length), budget, 0), result, strict=True)
    return pairs


def row(name, players, level, games):
    play = partial(forecasts, name, players, level)
    parts = side_by_side(lambda thread: play(range(1 + thread, games + 1, THREADS)), THREADS)
    said, happened = 100 * np.concatenate(parts).T
    fifth = np.digitize(said, FIFTHS[1:-1])
    cells, error = [], 0.0
    for inside in (fifth == n for n in range(len(FIFTHS) - 1)):
        if inside.any():
            error += inside.mean() * abs(said[inside].mean() - happened[inside].mean())
            cells.append(f"{said[inside].mean():.0f} → {happened[inside].mean():.0f}")
        else:
            cells.append("")
    return find_box(name).lid.TITLE, players, *cells, f"{error:.1f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=bygones.game_ids())
    parser.add_argument("--level", default="casual", help="who plays the games")
    parser.add_argument("--games", type=int, default=400)
    chosen = parser.parse_args()
    print_table(
        ["game", "players", *(f"{low}–{low + 20}%" for low in FIFTHS[:-1]), "mean error"],
        (
            row(game, players, chosen.level, chosen.games)
            for game in chosen.game or bygones.game_ids()
            for players in find_box(game).lid.PLAYERS
        ),
    )
