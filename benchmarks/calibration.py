"""Do the chances that a review draws come true? Estimates in bots' games, against the results.

`balances` asks the same of Triple Junction's odd positions.
"""

import argparse
import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

import bygones
from benchmarks.measure import print_table
from bygones.bots.review import Reviewer
from bygones.core.box.registry import find_box
from bygones.lab import simulated_game

FIFTHS = [0, 20, 40, 60, 80, 100]
POSITIONS_A_GAME = 5


def forecasts(name, players, level, number):
    """For each seat at some random moments of each game: its estimate, and the share it got."""
    game = simulated_game(name, [level] * players, number, seed=2, opening=players)
    point, pairs = Reviewer(game).point, []
    for length in random.Random(number).choices(range(game.length), k=POSITIONS_A_GAME):
        pairs += zip(point(game.copy(length)).chances, point(game).chances, strict=True)
    return pairs


def over_games(work, games):
    with ThreadPoolExecutor(chosen.jobs) as pool:
        return np.concatenate(list(pool.map(work, range(1, games + 1)))).T


def row(name, players, level, games):
    said, happened = 100 * over_games(partial(forecasts, name, players, level), games)
    fifth = np.digitize(said, FIFTHS[1:-1])
    cells, error = [], 0.0
    for inside in (fifth == n for n in range(len(FIFTHS) - 1)):
        if inside.any():
            error += inside.mean() * abs(said[inside].mean() - happened[inside].mean())
            cells.append(f"{said[inside].mean():.0f} → {happened[inside].mean():.0f}")
        else:
            cells.append("")
    return find_box(name).about.TITLE, players, *cells, f"{error:.1f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=bygones.game_ids())
    parser.add_argument("--level", default="casual", help="who plays the games")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--jobs", type=int, default=2)
    chosen = parser.parse_args()
    print_table(
        ["game", "players", *(f"{low}–{low + 20}%" for low in FIFTHS[:-1]), "mean error"],
        (
            row(game, players, chosen.level, chosen.games)
            for game in chosen.game or bygones.game_ids()
            for players in find_box(game).about.PLAYERS
        ),
    )
