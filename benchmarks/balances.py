"""Do Triple Junction's chances come true from random positions, whatever the balance of men?

Red is to move, after the placing. `analyse` gives its chance, and then `expert` plays every seat.
With `--extra-man`: how often Red's chance falls when it is given one more man, and whether play
bears those falls out. A man can stand in its own side's way, or keep it from flying.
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
REPLAYS = 4


def chance(game, nodes):
    return 100 * bygones.analyse(game, 1, nodes=nodes, seed=1)[0].chance


def come_true(setup, men, chosen, rng):
    games = [scattered(setup, men, rng) for _ in range(chosen.positions)]
    pairs = [(chance(game, chosen.nodes), share(game, chosen.nodes, 1)) for game in games]
    given, got = np.transpose(pairs)
    error = 1.96 * (given - got).std(ddof=1) / len(got) ** 0.5
    return f"{given.mean():.0f}", f"{got.mean():.0f}", f"{(given - got).mean():+.1f} ± {error:.1f}"


def share(game, nodes, seed):
    return 100 * shares_of(play_out(game, bygones.bot("expert", nodes=nodes, seed=seed).choose))[0]


def extra_man(setup, men, chosen, rng):
    gains, played = [], []
    while len(gains) < chosen.positions:
        game = scattered(setup, men, rng)
        taken = {point for side in game.view(None)["men"] for point in side}
        more = f"red={rng.choice([point for point in POINTS if point not in taken])},"
        richer = bygones.Game(setup.starting_at(game.setup.position.replace("red=", more)))
        if richer.to_move != 0:
            continue
        gains.append(chance(richer, chosen.nodes) - chance(game, chosen.nodes))
        if gains[-1] < -FALL:
            played += [
                share(richer.copy(), chosen.nodes, seed) - share(game.copy(), chosen.nodes, seed)
                for seed in range(REPLAYS)
            ]
    falls = [gain for gain in gains if gain < -FALL]
    means = (f"{np.mean(one):+.0f}" if one else "" for one in (falls, played))
    return f"{np.mean(gains):+.1f}", len(falls), *means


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
        measure, columns = (
            extra_man,
            ["mean gain", f"falls of over {FALL}", "their mean", "in play"],
        )
    else:
        measure, columns = come_true, ["chance given, %", "share got", "difference"]
    print_table(["rules", "men", *columns], rows(measure, chosen))
