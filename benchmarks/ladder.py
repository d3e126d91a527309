"""Each level against the one below: one side has the higher level, and all others the lower.

Seats rotate on paired chance, and each seat's first token is random. Levels think by their node
budgets, so a run repeats exactly.
"""

import argparse
from itertools import pairwise

from benchmarks.measure import print_table
from bygones.bots.levels import NAMES
from bygones.core.box.registry import find_box
from bygones.lab import simulate

LEVELS = NAMES[1:]
GAMES = {
    "my-wife-and-i": (10_000, 10_000, 10_000, 800),
    "triple-junction": (240, 240, 120, 72),
    "pa-ka": (600, 600, 240, 240),
}
"""For each of `LEVELS`: more where luck counts for more, and fewer where thought is slow."""
HURRIED = {("triple-junction", "expert"): "expert@200000"}


def match(game, players, lower, higher, games):
    games = games or GAMES[game][LEVELS.index(higher)]
    higher = HURRIED.get((game, higher), higher)
    seats = [lower if seat.side else higher for seat in find_box(game).lid.seats(players)]
    result = simulate(game, seats, games, seed=1, rotate=True, opening=players)
    share = result.shares[higher]
    return f"{share.value:.1%} ({100 * share.low:.1f}–{100 * share.high:.1f}) of {result.games:,}"


def row(game, players, levels, games):
    sides = len({seat.side for seat in find_box(game).lid.seats(players)})
    steps = [(lower, higher) for lower, higher in pairwise(NAMES) if higher in levels]
    results = [match(game, players, *step, games) for step in steps]
    return find_box(game).lid.TITLE, players, f"{1 / sides:.0%}", *results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--players", action="append", type=int)
    parser.add_argument("--level", action="append", choices=LEVELS, help="the higher of a match")
    parser.add_argument("--games", type=int, help="of each match")
    chosen = parser.parse_args()
    levels = [level for level in LEVELS if level in (chosen.level or LEVELS)]
    print_table(
        ["game", "players", "even", *levels],
        (
            row(game, players, levels, chosen.games)
            for game in chosen.game or GAMES
            for players in find_box(game).lid.PLAYERS
            if players in (chosen.players or [players])
        ),
    )
