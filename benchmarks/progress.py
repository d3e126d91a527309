"""Triple Junction's expert against that of an earlier Bygones, at equal CPU time.

The earlier one has `--nodes` a token. Ours has as many as took the same CPU time in a trial.
Each random opening is played from every seat, with the earlier expert in all the others. Elo is
400 times the logarithm of our share over that of one rival.
"""

import argparse
import math
import random
import statistics
import time
from pathlib import Path

import bygones
from benchmarks.earlier import running
from benchmarks.measure import print_table
from benchmarks.playing import one_against, play_out, random_opening, shares_of

TABLES = {
    "morris": (2, {"reuse": "free", "diagonals": "none"}),
    **{str(players): (players, {}) for players in (2, 3, 4)},
    "free": (2, {"reuse": "free"}),
    **{f"bent-{n}": (n, {"bent": "yes", "placing": "idle"}) for n in (2, 3, 4)},
    **{f"scoring-{n}": (n, {"target": 60, "removal": "no"}) for n in (2, 3, 4)},
}

_OPENINGS_TIMED = 4

_WORKER = """
import json, sys, time, bygones
for line in sys.stdin:
    players, rules, tokens, nodes, seed = json.loads(line)
    if players:
        game = bygones.new_game("triple-junction", players, **rules)
    for token in tokens:
        game.play(token)
    began = time.process_time()
    token = bygones.bot("expert", nodes=nodes, seed=seed).choose(game)
    print(json.dumps([token, time.process_time() - began]), flush=True)
"""


class Match:
    def __init__(self, ask, players, rules, nodes, rng):
        self._ask, self._players, self._rules, self._rng = ask, players, rules, rng
        self._nodes, self._game, self._told = nodes, None, 0
        self.own_nodes, self.seconds, self.tokens = nodes, [0.0, 0.0], [0, 0]

    def _count(self, game, side, seconds):
        self.seconds[side] += seconds
        self.tokens[side] += len(game.legal_moves()) > 1

    def ours(self, game):
        began = time.process_time()
        expert = bygones.bot("expert", nodes=self.own_nodes, seed=self._rng.getrandbits(30))
        token = expert.choose(game)
        self._count(game, 0, time.process_time() - began)
        return token

    def theirs(self, game):
        players, told = (0, self._told) if game is self._game else (self._players, 0)
        seed = self._rng.getrandbits(30)
        token, seconds = self._ask(players, self._rules, game.history[told:], self._nodes, seed)
        self._game, self._told = game, game.length
        self._count(game, 1, seconds)
        return token

    def share(self):
        """Our mean share from one opening."""
        opening = bygones.new_game("triple-junction", self._players, **self._rules)
        random_opening(opening, 2 * self._players, self._rng)
        return statistics.mean(
            shares_of(play_out(opening.copy(), one_against(seat, self.ours, self.theirs)))[seat]
            for seat in range(self._players)
        )

    def milliseconds(self):
        return [1000 * took / count for took, count in zip(self.seconds, self.tokens, strict=True)]

    def reset_clocks(self):
        self.seconds, self.tokens = [0.0, 0.0], [0, 0]


def elo(share, players):
    share = min(max(share, 0.001), 0.999)
    return 400 * math.log10(share * (players - 1) / (1 - share))


def row(ask, name, chosen):
    players, rules = TABLES[name]
    match = Match(ask, players, rules, chosen.nodes, random.Random(chosen.seed))
    match.share()  # loads the code
    match.reset_clocks()
    for _ in range(_OPENINGS_TIMED):
        match.share()
    ours, theirs = match.milliseconds()
    match.own_nodes = round(chosen.nodes * theirs / ours)
    match.reset_clocks()
    shares = [match.share() for _ in range(chosen.games // players)]
    mean, error = statistics.mean(shares), 1.96 * statistics.stdev(shares) / len(shares) ** 0.5
    low, middle, high = (elo(mean + sign * error, players) for sign in (-1, 0, 1))
    return (
        name,
        players * len(shares),
        f"{100 * mean:.1f} ± {100 * error:.1f}",
        f"{middle:+.0f} ({low:+.0f} to {high:+.0f})",
        match.own_nodes,
        *(f"{took:.1f}" for took in match.milliseconds()),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the earlier version's src folder")
    parser.add_argument("--table", nargs="+", choices=TABLES, default=list(TABLES)[:4])
    parser.add_argument("--games", type=int, default=240)
    parser.add_argument("--nodes", type=int, default=30_000)
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()
    with running(_WORKER, chosen.source) as ask:
        columns = ["table", "games", "share %", "Elo", "our nodes", "our ms a token", "its ms"]
        print_table(columns, (row(ask, name, chosen) for name in chosen.table))
