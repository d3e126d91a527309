"""My Wife and I learns from greedy play.

Each generation plays itself on random boards under random options, and fits the network to what
came of each position (TD(λ)). Every spin is averaged over its 36 outcomes, which takes the luck
out of the targets. The solver's tables play no part.
"""

import random
from argparse import Namespace
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from scipy.special import expit

from bygones.bots.budget import ENDLESS
from bygones.bots.chance_tree import (
    Workspace,
    cached_value,
    expected_value,
    new_workspace,
    play_greedily,
)
from bygones.core.boards import Board
from bygones.core.box.registry import find_box
from bygones.core.contract import copy, pick, play, restart
from bygones.core.jit.entries import compiled
from bygones.core.jit.luck import fraction
from bygones.core.jit.machine import scramble
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE, OVER
from bygones.core.setup import Setup
from bygones.core.structs import Structs, duplicate
from bygones.games.my_wife_and_i.ai import evaluation
from bygones.games.my_wife_and_i.ai.evaluation import WEIGHTS_FILE, model
from bygones.games.my_wife_and_i.ai.features import FEATURES, describe
from bygones.games.my_wife_and_i.board import COLOURS, LANES, Plan, Purchase, Safety
from bygones.games.my_wife_and_i.rules.track import side_of

from . import fitting
from .fitting import Array

SHIPPED, DEFAULTS = WEIGHTS_FILE, {"positions": 100_000, "nodes": 2000, "rate": 0.001}
BOX = find_box("my-wife-and-i")
KINDS = [f"{players}-{purchases}" for purchases in ("squares", "turns") for players in (2, 4)]
LAYERS = "first", "second", "third"
LAMBDA = 0.85
EXPLORATION = 0.15
"""How often a move is made at random, so that the network also learns what bad moves lead to."""
POSITIONS_A_TABLE = 500
EPOCHS = 4


class Examples(NamedTuple):
    features: Array
    chances: Array
    """Of the side to spin."""


def new_table(kind: str, rng: random.Random) -> Game:
    return Game(random_setup(kind, rng))


def model_of(weights: Any, setup: Setup) -> Structs:
    made = duplicate(model(setup))
    for name, layer in weights[evaluation.kind_of(setup)].items():
        made[name] = layer
    return made


def playing_by(weights: Any, setup: Setup) -> Any:
    return patch.object(evaluation, "model", return_value=model_of(weights, setup))


def random_setup(kind: str, rng: random.Random) -> Setup:
    players, purchases = kind.split("-")
    options: dict[str, object] = {
        option.name: option.choices[rng.random() < 0.2].value for option in BOX.options.OPTIONS
    }
    shipped = next(option for option in BOX.options.OPTIONS if option.name == "board").choices
    board = rng.choice(shipped).value if rng.random() < 0.5 else random_board(rng)
    return Setup.of(BOX.id, players, {**options, "board": board, "purchases": purchases})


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
    """Fill `features` with positions before a spin.

    For each, `notes` has the side to spin, Red's chance by the network, the same a spin later, and
    whether greedy play led here from the one before.
    """
    work = Workspace(*buffers)
    rules, state = work.rules[0], work.states[2]
    restart(rules, state)
    at, follows = 0, False
    while at < len(notes):
        seed += 2
        if state.to_move == OVER:
            restart(rules, state)
            follows = False
        elif state.to_move != CHANCE and fraction(scramble(seed)) > EXPLORATION:
            play_greedily(work, state)
            continue
        elif state.to_move != CHANCE:
            follows = False
        elif not state.opening:
            describe(rules, work.model[0], state, features[at])
            copy(rules, state, work.states[1])
            notes[at, 0], notes[at, 1] = side_of(state.turn), cached_value(work, state)
            notes[at, 2], notes[at, 3] = expected_value(work, 1, 0, 1, ENDLESS, stop), follows
            at, follows = at + 1, True
        play(rules, state, pick(rules, state, scramble(seed + 1), work.listed[2]))


def examples(weights: Any, kind: str, flags: Namespace, rng: random.Random) -> Examples:
    count = flags.positions
    each = min(count, POSITIONS_A_TABLE)
    features = np.zeros((count // each, each, FEATURES), np.float32)
    notes = np.zeros((count // each, each, 4))
    self_play, never = compiled(_self_play, BOX), np.zeros(1, np.int64)
    for table in range(len(notes)):
        setup = random_setup(kind, rng)
        work = new_workspace(setup, 1 << 12)._replace(model=model_of(weights, setup))
        self_play(tuple(work), never, rng.getrandbits(60), features[table], notes[table])
    side, first_guess, target, follows = notes.transpose(2, 0, 1)
    for at in reversed(range(1, each)):
        target[:, at - 1] += LAMBDA * follows[:, at] * (target[:, at] - first_guess[:, at])
    chances = np.where(side, 1 - target, target).clip(0, 1)
    return Examples(features.reshape(-1, FEATURES), chances.ravel())


def fit(weights: Any, kind: str, kept: list[Examples], flags: Namespace) -> str:
    features, chances = fitting.joined(kept)

    def slope(log_odds: Array, rows: Array) -> Array:
        return np.asarray(expit(log_odds) - chances[rows, None])

    layers = [np.array(weights[kind][name]) for name in LAYERS]
    layers = fitting.descend(layers, features, slope, EPOCHS, flags.rate)
    weights[kind] = dict(zip(LAYERS, map(fitting.rounded, layers), strict=True))
    return f"error {np.std(expit(fitting.predict(layers, features)) - chances):.4f}"
