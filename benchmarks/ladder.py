"""Each level against the one below: one side has the higher level, and all others the lower.

Seats rotate on paired chance, and each seat's first token is random. Levels think by their node
budgets, so a run repeats exactly.
"""

import argparse
from itertools import pairwise

import bygones
from benchmarks.measure import print_table
from bygones.bots.levels import NAMES
from bygones.core.registry import find_box
from bygones.lab import simulate

GAMES = {"beginner": 2000, "casual": 2000, "strong": 600, "expert": 120}


def match(game, players, lower, higher, games):
    table = find_box(game).lid.seats(players)
    seats = [lower if seat.side else higher for seat in table]
    result = simulate(game, seats, games, seed=1, rotate=True, opening=players)
    share = result.shares[higher]
    return f"{share.value:.0%} ({share.low:.1%}–{share.high:.1%}) of {result.games:,}"


def row(game, players, levels, games):
    sides = len({seat.side for seat in find_box(game).lid.seats(players)})
    steps = [(lower, higher) for lower, higher in pairwise(NAMES) if higher in levels]
    results = [match(game, players, low, high, games or GAMES[high]) for low, high in steps]
    return find_box(game).lid.TITLE, players, f"{1 / sides:.0%}", *results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=bygones.game_ids())
    parser.add_argument("--players", action="append", type=int)
    parser.add_argument("--level", action="append", choices=GAMES, help="the higher of a match")
    parser.add_argument("--games", type=int, help="of each match")
    chosen = parser.parse_args()
    levels = [level for level in GAMES if level in (chosen.level or GAMES)]
    print_table(
        ["game", "players", "even", *levels],
        (
            row(game, players, levels, chosen.games)
            for game in chosen.game or bygones.game_ids()
            for players in find_box(game).lid.PLAYERS
            if players in (chosen.players or [players])
        ),
    )
