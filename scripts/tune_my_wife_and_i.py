"""Learn the weights of the My Wife and I bots: `python scripts/tune_my_wife_and_i.py`.

Each generation plays itself on random boards under random options, and fits the network to what
came of each position (TD(λ)). Every spin is averaged over its 36 outcomes, which takes the luck
out of the lessons. The solver's tables play no part.
"""

import argparse
import json
import random
import time
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np

from bygones.bots.chance_tree import Bench, expect, guess, make_best_moves, new_bench
from bygones.bots.search import ENDLESS
from bygones.core.boards import Board
from bygones.core.box.registry import find_box
from bygones.core.contract import copy, pick, play, restart
from bygones.core.jit.entries import compiled
from bygones.core.jit.luck import fraction
from bygones.core.jit.machine import scramble
from bygones.core.seats import CHANCE, OVER
from bygones.core.setup import Setup
from bygones.games.my_wife_and_i.ai import evaluation
from bygones.games.my_wife_and_i.ai.evaluation import NARROW, WIDE
from bygones.games.my_wife_and_i.ai.features import FEATURES, describe
from bygones.games.my_wife_and_i.board import COLOURS, LANES, Plan, Purchase, Safety

BOX = find_box("my-wife-and-i")
WEIGHTS = Path(evaluation.__file__).with_name("weights.json")
SHAPES = {"first": (FEATURES, WIDE), "second": (WIDE, NARROW), "third": (NARROW, 1)}
TRACE = 0.85
"""λ: how much of what later spins show is credited to a position."""
WHIM = 0.15
"""How often a move is made at random, so that the network also learns what bad moves lead to."""
LESSONS_A_TABLE = 500
GENERATIONS_KEPT = 4
BATCH = 256

Network = dict[str, Any]


def random_setup(rng: random.Random, players: int) -> Setup:
    options: dict[str, object] = {
        option.name: option.choices[rng.random() < 0.2].value for option in BOX.options.OPTIONS
    }
    options["board"] = rng.choice(["market-town", "village", *[random_board(rng)] * 2])
    return Setup.of(BOX.id, players, options)


def random_board(rng: random.Random) -> Board:
    road = rng.randint(3, rng.choice([20, 20, 50, 50, 80, 200]))
    aisle = rng.randint(1, rng.choice([4, 6, 12]))
    shops = rng.sample(range(1, road + 1), int(road * rng.uniform(0, 0.35)))
    purchases = [
        Purchase(row, rng.randint(1, 7), "Shop", rng.choice([None] * 8 + [*LANES])) for row in shops
    ]
    plan, density = Plan(road, aisle, tuple(purchases)), rng.random()
    if rng.random() < 0.25:
        squares = [(row, lane) for row in range(1, plan.last_row + 1) for lane in LANES]
        safeties = [Safety(*at, rng.choice(COLOURS)) for at in squares if rng.random() < density]
        plan = Plan(road, aisle, plan.purchases, tuple(safeties))
    return Board(BOX, "Random", plan)


def _self_play(buffers: Any, stop: Any, seed: int, features: Any, notes: Any) -> None:
    """Fill `features` with positions before a spin. For each, `notes` has the side to spin, Red's
    chance by the network, the same a spin later, and whether best play led here from the last."""
    bench = Bench(*buffers)
    rules, state = bench.rules[0], bench.states[2]
    restart(rules, state)
    lesson, follows = 0, False
    while lesson < len(notes):
        seed += 2
        if state.to_move == OVER:
            restart(rules, state)
            follows = False
        elif state.to_move != CHANCE and fraction(scramble(seed)) > WHIM:
            make_best_moves(bench, state)
            continue
        elif state.to_move != CHANCE:
            follows = False
        elif not state.opening:
            describe(rules, bench.knowledge[0], state, features[lesson])
            copy(rules, state, bench.states[1])
            notes[lesson, 0], notes[lesson, 1] = state.turn & 1, guess(bench, state)
            notes[lesson, 2], notes[lesson, 3] = expect(bench, 1, 0, 1, ENDLESS, stop), follows
            lesson, follows = lesson + 1, True
        play(rules, state, pick(rules, state, scramble(seed + 1), bench.listed[2]))


def lessons(network: Network, players: int, count: int, rng: random.Random) -> tuple[Any, Any]:
    """Features, and the chance of the side to spin that the network should give for them."""
    tables = max(count // LESSONS_A_TABLE, 1)
    features = np.zeros((tables, LESSONS_A_TABLE, FEATURES), np.float32)
    notes = np.zeros((tables, LESSONS_A_TABLE, 4))
    self_play, never = compiled(_self_play, BOX), np.zeros(1, np.int64)
    for table in range(tables):
        bench = new_bench(random_setup(rng, players), 1 << 12)
        for layer, weights in network.items():
            bench.knowledge[layer] = weights
        self_play(tuple(bench), never, rng.getrandbits(60), features[table], notes[table])
    side, first_guess, target, follows = notes.transpose(2, 0, 1)
    for at in reversed(range(1, LESSONS_A_TABLE)):
        target[:, at - 1] += TRACE * follows[:, at] * (target[:, at] - first_guess[:, at])
    target = np.where(side, 1 - target, target).clip(0, 1)
    return features.reshape(-1, FEATURES), target.reshape(-1, 1).astype(np.float32)


def gradients(network: Network, features: Any, targets: Any) -> tuple[Network, float]:
    """Of the cross-entropy; and the mean squared error."""
    signals = [features]
    for weights in network.values():
        sums = signals[-1] @ weights[:-1] + weights[-1]
        signals.append(np.maximum(sums, 0))
    error = 1 / (1 + np.exp(-sums.clip(-30, 30))) - targets
    slope, found = error / len(targets), {}
    for (layer, weights), signal in reversed(list(zip(network.items(), signals, strict=False))):
        found[layer] = np.vstack([signal.T @ slope, slope.sum(axis=0)])
        if signal is not features:
            slope = slope @ weights[:-1].T * (signal > 0)
    return found, float((error**2).mean())


def fit(network: Network, features: Any, targets: Any, rate: float, epochs: int, rng: Any) -> float:
    """Adam, with a rate that falls to nothing. Returns the error of the last batches."""
    order = np.concatenate([rng.permutation(len(targets)) for _ in range(epochs)])
    batches = np.array_split(order, max(len(order) // BATCH, 1))
    mean = {layer: np.zeros_like(weights) for layer, weights in network.items()}
    square = {layer: np.zeros_like(weights) for layer, weights in network.items()}
    errors: deque[float] = deque(maxlen=200)
    for number, batch in enumerate(batches, 1):
        found, error = gradients(network, features[batch], targets[batch])
        errors.append(error)
        size = rate * (1 - number / len(batches)) * (1 - 0.99**number) ** 0.5
        for layer, slope in found.items():
            mean[layer] += 0.1 * (slope - mean[layer])
            square[layer] += 0.01 * (slope**2 - square[layer])
            network[layer] -= size * mean[layer] / (np.sqrt(square[layer]) + 1e-8)
    return float(np.mean(errors)) ** 0.5


def untaught(rng: Any) -> Network:
    return {
        layer: (rng.normal(size=(inputs + 1, outputs)) / inputs**0.5).astype(np.float32)
        for layer, (inputs, outputs) in SHAPES.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", choices=[2, 4], default=[2, 4])
    parser.add_argument("--generations", type=int, default=16)
    parser.add_argument("--lessons", type=int, default=100_000, help="positions a generation")
    parser.add_argument("--rate", type=float, default=0.004)
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    asked = parser.parse_args()
    learnt = json.loads(WEIGHTS.read_text())
    for players in asked.players:
        rng, shuffler = random.Random(asked.seed), np.random.default_rng(asked.seed)
        network = untaught(shuffler)
        if asked.resume:
            network = {k: np.array(v, np.float32) for k, v in learnt[str(players)].items()}
        kept: deque[tuple[Any, Any]] = deque(maxlen=GENERATIONS_KEPT)
        for generation in range(1, asked.generations + 1):
            kept.append(lessons(network, players, asked.lessons, rng))
            features, targets = map(np.concatenate, zip(*kept, strict=True))
            rate = asked.rate * (1 - 0.8 * generation / asked.generations)
            error = fit(network, features, targets, rate, 3, shuffler)
            seconds = time.process_time()
            print(f"{players} players, generation {generation}: error {error:.4f}, {seconds:.0f} s")
        learnt[str(players)] = {k: v.astype(float).round(4).tolist() for k, v in network.items()}
        asked.output.write_text(json.dumps(learnt, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
