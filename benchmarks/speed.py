"""The engine beside OpenSpiel: random play, a Python loop, cores, memory and start-up."""

import argparse
import operator
import random
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pyspiel

import bygones
from benchmarks.measure import peak_megabytes, print_table, rates, seconds_to_run
from benchmarks.morris import MORRIS
from bygones.lab import simulate

RACES = {
    "Regular Morris": ("triple-junction", MORRIS, "nine_mens_morris"),
    "Triple Junction": ("triple-junction", {}, "nine_mens_morris"),
    "My Wife and I": ("my-wife-and-i", {}, "maedn"),
    "PA-KA": ("pa-ka", {}, "backgammon"),
}
RUN_SECONDS, ROUNDS = 0.1, 41
"""Many short turns, since a shared machine's speed changes from one second to the next."""


def ours(game, rules, games, jobs=1):
    return simulate(game, ["random", "random"], games, rules=rules, seed=1, jobs=jobs).tokens


def theirs(name, games):
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    actions = 0
    for seed in range(games):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        actions += state.move_number()
    return actions


def our_loop(games):
    choice, tokens = random.Random(1).choice, 0
    for _ in range(games):
        game = bygones.new_game("triple-junction", **MORRIS)
        while moves := game.legal_moves():
            game.play(choice(moves))
        tokens += game.length
    return tokens


def their_loop(games):
    choice, actions = random.Random(1).choice, 0
    morris = pyspiel.load_game("nine_mens_morris")
    for _ in range(games):
        state = morris.new_initial_state()
        while moves := state.legal_actions():
            state.apply_action(choice(moves))
        actions += state.move_number()
    return actions


def lasting(work, seconds=RUN_SECONDS):
    """`work`, given as many games as take about that long."""
    work(1)
    games = 8
    while True:
        began = time.process_time()
        work(games)
        if (took := time.process_time() - began) > seconds / 5:
            return partial(work, round(games * seconds / took))
        games *= 2


def random_play(games):
    races = {name: race for name, race in RACES.items() if race[0] in games}
    works = {}
    for name, (game, rules, peer) in races.items():
        works[name] = lasting(partial(ours, game, rules))
        works[peer] = lasting(partial(theirs, peer))
    found = rates(works, ROUNDS)
    print_table(
        ["random play", "million tokens a second", "peer", "its million actions", "ratio"],
        [
            [
                name,
                f"{found[name] / 1e6:.1f}",
                f"`{peer}`",
                f"{found[peer] / 1e6:.2f}",
                f"{found[name] / found[peer]:.1f} ×",
            ]
            for name, (_, _, peer) in races.items()
        ],
    )


def python_loop(_games):
    found = rates({"ours": lasting(our_loop), "theirs": lasting(their_loop)}, ROUNDS)
    times = [f"{1e6 / rate:.2f}" for rate in found.values()]
    print_table(
        ["Python loop on Morris", "our µs a token", "OpenSpiel's", "ratio"],
        [["legal moves, then play", *times, f"{found['theirs'] / found['ours']:.2f} ×"]],
    )


def cores(games):
    """Two OpenSpiel processes that share nothing show what the machine's second core is worth."""
    with ProcessPoolExecutor(2) as pool:
        peer = lasting(partial(theirs, "nine_mens_morris"), seconds=1)
        works = {"OpenSpiel": lambda jobs: sum(pool.map(operator.call, [peer] * jobs))}
        works |= {game: lasting(partial(ours, game, {}), seconds=2) for game in games}
        both = {(name, n): partial(work, jobs=n) for name, work in works.items() for n in (1, 2)}
        found = rates(both, 9, time.perf_counter)
    print_table(
        ["random play", "two cores against one"],
        ((name, f"{found[name, 2] / found[name, 1]:.2f} ×") for name in works),
    )


def memory(games):
    def row(game):
        ours(game, {}, 1)  # compiling is not what is measured
        command = "-m", "bygones", "simulate", game, "--seats", "random,random", "--games"
        return game, *(f"{peak_megabytes(*command, str(n)):.0f}" for n in (10**6, 10**7))

    print_table(["game", "peak MB, 1 million games", "10 million"], map(row, games))


def start_up(games):
    def row(game):
        program = "-c", f"import bygones; bygones.new_game({game!r})"
        with tempfile.TemporaryDirectory() as cache:
            cold, *warm = (seconds_to_run(*program, BYGONES_CACHE=cache) for _ in range(6))
        return game, f"{cold:.1f}", f"{statistics.median(warm):.2f}"

    print_table(["game", "first start, seconds", "later starts"], map(row, games))
    helping = statistics.median(seconds_to_run("-m", "bygones", "--help") for _ in range(5))
    print(f"\n`bygones --help` takes {helping:.2f} s.")


PARTS = {part.__name__: part for part in (random_play, python_loop, cores, memory, start_up)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="by default, all")
    parser.add_argument("--game", action="append", choices=bygones.game_ids())
    chosen = parser.parse_args()
    for part in chosen.part or PARTS:
        PARTS[part](chosen.game or sorted({race[0] for race in RACES.values()}))
