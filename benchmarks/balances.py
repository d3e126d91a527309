"""Do Triple Junction's chances come true from random positions, whatever the balance of men?

Red is to move, after the placing. `analyse` gives its chance, and then `expert` plays every seat.
With `--extra-man`: how often, and how far, Red's chance falls when it is given one more man.
"""

import argparse
import random

import numpy as np

import bygones
from benchmarks.measure import print_table
from benchmarks.playing import play_out, shares_of
from benchmarks.positions import scattered
from bygones.core.setup import Setup
from bygones.games.triple_junction.geometry import POINTS

RULES = {
    "morris": {"reuse": "free", "diagonals": "none"},
    "free": {"reuse": "free"},
    "default": {},
}
BALANCES = "5,3 3,5 4,4 5,4 4,5 6,4 4,6 6,3 3,6 6,5 5,6 7,7"
FALL = 5
"""In points. A smaller one is within a search's own error."""


def chance(game, nodes):
    return 100 * bygones.analyse(game, 1, nodes=nodes, seed=1)[0].chance


def come_true(setup, men, chosen, rng):
    expert, pairs = bygones.bot("expert", nodes=chosen.nodes, seed=1), []
    for _ in range(chosen.positions):
        game = scattered(setup, men, rng)
        given = chance(game, chosen.nodes)
        pairs.append((given, 100 * shares_of(play_out(game, expert.choose))[0]))
    given, got = np.transpose(pairs)
    error = 1.96 * (given - got).std(ddof=1) / len(got) ** 0.5
    return f"{given.mean():.0f}", f"{got.mean():.0f}", f"{(given - got).mean():+.1f} ± {error:.1f}"


def extra_man(setup, men, chosen, rng):
    gains = []
    while len(gains) < chosen.positions:
        game = scattered(setup, men, rng)
        taken = {point for side in game.view(None)["men"] for point in side}
        more = f"red={rng.choice([point for point in POINTS if point not in taken])},"
        richer = bygones.Game(setup.starting_at(game.setup.position.replace("red=", more)))
        if richer.to_move == 0:
            gains.append(chance(richer, chosen.nodes) - chance(game, chosen.nodes))
    return f"{np.mean(gains):+.1f}", sum(gain < -FALL for gain in gains), f"{min(gains):+.0f}"


def rows(measure, chosen):
    for name in chosen.rules:
        for balance in chosen.men:
            men = [int(count) for count in balance.split(",")]
            setup = Setup.of("triple-junction", len(men), RULES[name])
            yield name, balance, *measure(setup, men, chosen, random.Random(chosen.seed))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", choices=RULES, default=list(RULES))
    parser.add_argument("--men", nargs="+", default=BALANCES.split(), help="of each seat, as 5,3")
    parser.add_argument("--positions", type=int, default=40, help="for each row")
    parser.add_argument("--nodes", type=int, default=30_000)
    parser.add_argument("--extra-man", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()
    if chosen.extra_man:
        measure, columns = extra_man, ["mean gain", f"falls of over {FALL}", "the least gain"]
    else:
        measure, columns = come_true, ["chance given, %", "share got", "difference"]
    print_table(["rules", "men", *columns], rows(measure, chosen))
