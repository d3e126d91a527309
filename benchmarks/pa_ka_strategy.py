"""What wins at PA-KA with two players.

`expert` and `habits` are matches against always taking the highest score with a random spinner,
with seats rotated on paired chance. The expert's target is 70%. `play` describes its own games.
Bots think by node budgets, so a run repeats exactly.
"""

import argparse
import random
from collections import defaultdict
from functools import partial
from statistics import mean

import bygones
from benchmarks.measure import print_table
from bygones.games.pa_ka.notation import CHOOSE, LONGEST_ROW, MISS, ROWS, SPINNERS
from bygones.games.pa_ka.rules.state import CHOOSING, LAYING, ROUND
from bygones.games.pa_ka.text.rows import new_tiles
from bygones.lab import simulate, simulated_game

QUICK_NODES = 200
HABITS = [
    ("smallest first", "highest score"),
    ("largest first", "highest score"),
    ("random", "most tiles"),
    ("search", "highest score"),
    ("random", "search"),
    ("search", "search"),
]


class Player:
    """One way of choosing spinners with one way of choosing rows."""

    def __init__(self, spinners, rows, seed):
        self.ways = {CHOOSING: spinners, LAYING: rows}
        self.rng, self.bot = (
            random.Random(seed),
            bygones.bot("expert", nodes=QUICK_NODES, seed=seed),
        )

    def choose(self, game):
        position = game.timeline.position()
        way = self.ways[position.state.step]
        if way == "search":
            return self.bot.choose(game)
        worths = [worth(way, position, code) for code in game.timeline.legal()]
        offers = zip(game.legal_moves(), worths, strict=True)
        return self.rng.choice([token for token, value in offers if value == max(worths)])


def worth(way, position, code):
    tiles = new_tiles(position, code) if code in ROWS else {}
    points = sum(tiles.values())
    by_way = {"highest score": points, "most tiles": (len(tiles), points), "random": 0}
    return (by_way | {"smallest first": -code, "largest first": code})[way]


def maker(name, spinners, rows):
    make = partial(Player, spinners, rows)
    make.__name__ = name
    return make


def against_greedy(seat, name, games):
    seats = [seat, maker("greedy", "random", "highest score")]
    share = simulate("pa-ka", seats, games, seed=1, rotate=True).shares[name]
    return games, f"{share.value:.0%} ({share.low:.1%}–{share.high:.1%})"


def expert(games):
    print_table(["bot", "games", "wins"], [("expert", *against_greedy("expert", "expert", games))])


def habits(games):
    print_table(
        ["spinner", "row", "games", "wins"],
        ((*ways, *against_greedy(maker("it", *ways), "it", games)) for ways in HABITS),
    )


def play(games):
    missed, turn_used, given_up = defaultdict(list), defaultdict(list), defaultdict(list)
    for number in range(1, games + 1):
        game = simulated_game("pa-ka", [f"expert@{QUICK_NODES}"] * 2, number, seed=1)
        walker = game.copy(0).timeline
        for before, code, _ in game.timeline.steps():
            rounds, turn = divmod(before.state.turns // 2, ROUND)
            if before.state.step == CHOOSING:
                turn_used[rounds, code - CHOOSE].append(turn + 1)
            elif before.state.step == LAYING:
                missed[rounds, before.state.spun].append(code == MISS)
                if walker.count > 1:
                    points = partial(worth, "highest score", before)
                    given_up[rounds].append(max(map(points, walker.legal())) - points(code))
            walker.advance(code)
    rounds, lengths = range(3), range(1, LONGEST_ROW + 1)
    print_table(
        ["misses, by spin", *map(str, lengths)],
        ((f"round {r + 1}", *(f"{mean(missed[r, n]):.0%}" for n in lengths)) for r in rounds),
    )
    print_table(
        ["mean turn used", *(f"s{top}" for top in SPINNERS)],
        ((f"round {r + 1}", *(f"{mean(turn_used[r, t]):.1f}" for t in SPINNERS)) for r in rounds),
    )
    less = {r: [points for points in given_up[r] if points] for r in rounds}
    print_table(
        ["choices of row", "below the highest score", "by how much"],
        (
            (f"round {r + 1}", f"{len(less[r]) / len(given_up[r]):.0%}", f"{mean(less[r]):.1f}")
            for r in rounds
        ),
    )


PARTS = {"expert": (expert, 200), "habits": (habits, 400), "play": (play, 200)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=PARTS)
    parser.add_argument("--games", type=int, help="of each match")
    chosen = parser.parse_args()
    for part, games in map(PARTS.get, chosen.part or PARTS):
        part(chosen.games or games)
