"""The levels' ratings: a tournament of all five, for each game and player count.

Levels think by their node budgets, so a run repeats exactly.
"""

import argparse

from benchmarks.measure import print_table
from bygones.core.box.registry import find_box
from bygones.lab import tournament

LEVELS = "random", "beginner", "casual", "strong"
PLANS = {
    "my-wife-and-i": ("expert@100000", 1000),
    "triple-junction": ("expert@100000", 120),
    "pa-ka": ("expert", 160),
}
"""The expert's budget, and the games: more where luck counts for more."""


def row(game, players, games):
    expert, usual = PLANS[game]
    result = tournament(game, [*LEVELS, expert], games or usual, players=players, seed=1, jobs=1)
    rated = sorted(result.ratings, key=lambda one: result.entrants.index(one.name))
    cells = [f"{one.rating:+.0f} ± {one.high - one.rating:.0f}" for one in rated]
    return find_box(game).about.TITLE, players, f"{result.games:,}", *cells


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=PLANS)
    parser.add_argument("--players", action="append", type=int)
    parser.add_argument("--games", type=int, help="of each tournament")
    chosen = parser.parse_args()
    print_table(
        ["game", "players", "games", *LEVELS, "expert"],
        (
            row(game, players, chosen.games)
            for game in chosen.game or PLANS
            for players in find_box(game).about.PLAYERS
            if players in (chosen.players or [players])
        ),
    )
