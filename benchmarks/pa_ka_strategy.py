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
BOT = f"expert@{QUICK_NODES}"
GAMES = {"expert": 200, "habits": 400, "play": 200}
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
    share = simulate("pa-ka", seats, games, seed=1, rotate=True, jobs=1).shares[name]
    return games, f"{100 * share.value:.0f} ({100 * share.low:.0f}–{100 * share.high:.0f})"


def expert(games):
    return [("bot", "games", "wins %"), ("expert", *against_greedy("expert", "expert", games))]


def habits(games):
    rows = ((*ways, *against_greedy(maker("it", *ways), "it", games)) for ways in HABITS)
    return [("spinner", "row", "games", "wins %"), *rows]


def play(games):
    missed, turn_used, given_up = defaultdict(list), defaultdict(list), defaultdict(list)
    for number in range(1, games + 1):
        game = simulated_game("pa-ka", [BOT] * 2, number, seed=1)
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

    def row(title, cell):
        return title, *map(cell, range(3))

    less = {r: [points for points in given_up[r] if points] for r in given_up}
    return [
        row(f"in {games} games of `{BOT}`", lambda r: f"round {r + 1}"),
        row(
            "rows chosen below the highest score",
            lambda r: f"{len(less[r]) / len(given_up[r]):.0%}",
        ),
        row("points given up, when it does", lambda r: f"{mean(less[r]):.1f}"),
        *(
            row(f"misses on a spin of {n}", lambda r, n=n: f"{mean(missed[r, n]):.0%}")
            for n in range(LONGEST_ROW - 2, LONGEST_ROW + 1)
        ),
        *(
            row(
                f"mean turn of the {n} spinner, of six",
                lambda r, n=n: f"{mean(turn_used[r, n]):.1f}",
            )
            for n in (min(SPINNERS), 5, max(SPINNERS))
        ),
    ]


PARTS = {"expert": expert, "habits": habits, "play": play}


def tables():
    """Those of the strategy page."""
    return {part: PARTS[part](GAMES[part]) for part in ("habits", "play")}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=PARTS)
    parser.add_argument("--games", type=int, help="of each match")
    chosen = parser.parse_args()
    for part in chosen.part or PARTS:
        head, *rows = PARTS[part](chosen.games or GAMES[part])
        print_table(head, rows)
