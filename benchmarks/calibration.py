"""Do the chances that a review draws come true? Estimates in bots' games, against the results.

With `--phases`: Red's chance in each phase of two-player Triple Junction, in `strong`'s self-play.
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
from bygones.games.triple_junction.ai.win_rate import PHASES, phase_of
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


def forecasts_by_phase(number):
    """For a random moment of each phase: the phase, Red's estimate, and the share that it got."""
    game, lengths = simulated_game("triple-junction", ["strong"] * 2, number, seed=2), {}
    for length, (position, _, _) in enumerate(game.timeline.steps()):
        lengths.setdefault(phase_of(position), []).append(length)
    point, rng = Reviewer(game).point, random.Random(number)
    lengths[0] = [0]
    return [
        (phase, point(game.copy(rng.choice(choices))).chances[0], point(game).chances[0])
        for phase, choices in lengths.items()
    ]


def over_games(work, games):
    with ThreadPoolExecutor(chosen.jobs) as pool:
        return np.concatenate(list(pool.map(work, range(1, games + 1)))).T


def phase_rows(games):
    phases, said, happened = over_games(forecasts_by_phase, games)
    for phase in np.unique(phases).astype(int):
        given, got = 100 * said[phases == phase], 100 * happened[phases == phase]
        miss = f"{(given - got).mean():+.1f} ± {1.96 * (given - got).std() / len(got) ** 0.5:.1f}"
        yield PHASES[phase], len(got), f"{given.mean():.1f}", f"{got.mean():.1f}", miss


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
    parser.add_argument("--phases", action="store_true")
    parser.add_argument("--jobs", type=int, default=2)
    chosen = parser.parse_args()
    if chosen.phases:
        columns = ["phase", "games", "Red's chance given, %", "its share", "difference"]
        print_table(columns, phase_rows(chosen.games))
        raise SystemExit
    print_table(
        ["game", "players", *(f"{low}–{low + 20}%" for low in FIFTHS[:-1]), "mean error"],
        (
            row(game, players, chosen.level, chosen.games)
            for game in chosen.game or bygones.game_ids()
            for players in find_box(game).about.PLAYERS
        ),
    )
