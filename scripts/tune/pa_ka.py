"""PA-KA learns from its own short searches.

Each generation plays games with the latest weights, and fits the network to what came of each
position (TD(λ)). The luck of every spin and draw is taken out of that, which saves most games.
"""

import random
from argparse import Namespace
from itertools import islice
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

import bygones
from benchmarks.playing import decisions
from bygones.bots import sampling
from bygones.bots.analysis import winning_chances
from bygones.bots.budget import Budget
from bygones.core.box.registry import find_box
from bygones.core.contract import copy
from bygones.core.jit.entries import compiled
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE, MAX_PLAYERS, OVER
from bygones.core.setup import Setup
from bygones.core.structs import Floats, Ints, Structs, duplicate
from bygones.games.pa_ka.ai import evaluation
from bygones.games.pa_ka.ai.evaluation import WEIGHTS_FILE, base_score, forecast
from bygones.games.pa_ka.ai.evaluation import model as shipped_model
from bygones.games.pa_ka.ai.features import FEATURES, laps_left, spinner_gain, turns_left
from bygones.games.pa_ka.notation import LONGEST_ROW, SPINNERS
from bygones.games.pa_ka.rules.state import MAX_LEGAL

from . import fitting
from .fitting import Array

SHIPPED, DEFAULTS = WEIGHTS_FILE, {"positions": 10_000, "nodes": 100, "rate": 0.002}
KINDS = ["all"]
LAMBDA = 0.7
SAMPLES = 4
EPOCHS = 4

# After a seat's features come these, and then each spinner's gain at its top number.
_GATE, _LAPS, _BASE = range(FEATURES, FEATURES + 3)


class Examples(NamedTuple):
    """An entry for each position at the start of a turn, padded to four seats."""

    seen: Array
    seated: Array
    targets: Array
    """The final score that each seat's forecast should have been."""
    shares: Array


def _mean_forecast(
    rules_in: Structs,
    states: Structs,
    models: Structs,
    turns: int,
    samples: int,
    seed: int,
    listed: Ints,
    means: Floats,
    seen: Floats,
) -> None:
    """Each seat's forecast once `turns` are played, and what was last seen on the way."""
    rules, model, root, state = rules_in[0], models[0], states[0], states[1]
    for number in range(samples):
        copy(rules, root, state)
        sampling.rollout(rules, state, model, root.turn, turns, seed, number, listed)
        for seat in range(rules.players):
            if state.to_move == OVER:
                means[seat] += state.scores[seat] / samples
                continue
            means[seat] += forecast(rules, state, seat, model) / samples
            for f in range(FEATURES):
                seen[seat, f] = model.features[seat, f]
            seen[seat, _GATE] = min(turns_left(rules, state, seat), 1.0)
            seen[seat, _LAPS] = laps_left(rules, state)
            seen[seat, _BASE] = base_score(rules, state, seat)
            for top in range(SPINNERS[0], SPINNERS[-1] + 1):
                seen[seat, FEATURES + top] = spinner_gain(rules, state, seat, top, model)


def look(game: Game, model: Structs, turns: int, samples: int, seed: int) -> tuple[Array, Array]:
    means, seen = np.zeros(MAX_PLAYERS), np.zeros((MAX_PLAYERS, FEATURES + LONGEST_ROW + 1), "f4")
    states, listed = duplicate(game.timeline.state, 2), np.empty(MAX_LEGAL, np.int64)
    entry: Any = compiled(_mean_forecast, game.setup.box)
    entry(game.setup.rules, states, duplicate(model), turns, samples, seed, listed, means, seen)
    return means, seen


def new_table(kind: str, rng: random.Random) -> Game:
    """Mostly the usual rules, but every option now and then."""
    options: dict[str, object] = {"layouts": "".join(rng.sample("ABCD", 4))}
    for option in find_box("pa-ka").options.OPTIONS:
        if rng.random() < 0.06 and option.name not in options:
            options[option.name] = rng.choice(option.choices[1:] or option.choices).value
    return bygones.new_game("pa-ka", rng.choice([2, 2, 2, 3, 4]), **options)


def play_turn(game: Game, model: Structs, nodes: int, rng: random.Random) -> Array:
    """Play a turn, and return the forecasts that it leads to with average luck."""

    def decide(nodes: int) -> None:
        moves = game.legal_moves()
        if len(moves) > 1:
            budget, seed = Budget(nodes, depth=1), rng.getrandbits(62)
            moves = list(sampling.search(game, budget, seed, model=model).chances)
        game.play(moves[0])

    seed, samples = rng.getrandbits(62), min(SAMPLES, nodes)
    decide(nodes // 2)
    after = {}
    for spin in game.legal_moves():
        trial = game.copy()
        trial.play(spin)
        after[spin] = look(trial, model, 1, samples, seed)[0]
    luck: Array = after[game.spin(rng)] - np.mean(list(after.values()), axis=0)
    decide(nodes)
    reached = look(game, model, 0, 3 * samples if game.to_move == CHANCE else 1, seed)[0]
    return np.subtract(reached, luck)


def play_game(model: Structs, nodes: int, max_turns: int, rng: random.Random) -> Examples:
    game = new_table(KINDS[0], rng)
    turns = [
        (*look(game, model, 0, 1, 0), play_turn(game, model, nodes, rng))
        for _ in islice(decisions(game, rng), max_turns)
    ]
    forecasts, seen, reached = map(np.array, zip(*turns, strict=True))
    errors = reached - forecasts
    for turn in reversed(range(len(turns) - 1)):
        errors[turn] += LAMBDA * errors[turn + 1]
    next(decisions(game, rng), None)  # a game that was cut off still has tiles to draw
    shares = np.pad(winning_chances(game, Budget(1, depth=1), 0), (0, MAX_PLAYERS - game.players))
    seated, rows = np.arange(MAX_PLAYERS) < game.players, (len(turns), 1)
    return Examples(seen, np.tile(seated, rows), forecasts + errors, np.tile(shares, rows))


def layers_of(model: Any) -> list[Array]:
    return [
        np.vstack([model["inputs"], model["biases"]]),
        np.append(model["outputs"], model["bias"])[:, None],
    ]


def forecasts_of(layers: list[Array], seen: Array) -> tuple[Array, Array]:
    """The network's outputs, and the forecasts that are made of them."""
    outputs = fitting.predict(layers, seen[..., :FEATURES]).reshape(seen.shape[:2])
    return outputs, seen[..., _BASE] + outputs * seen[..., _GATE]


def fit_network(model: Any, examples: Examples, rate: float) -> float:
    """Only differences between seats count, so an error that all share is left out."""
    layers, gate = layers_of(model), examples.seen[..., _GATE]
    outputs, forecasts = forecasts_of(layers, examples.seen)
    errors = examples.targets - forecasts
    errors -= errors.mean(axis=1, where=examples.seated, keepdims=True)
    used = examples.seated & (gate > 0)
    targets, stakes = outputs[used] + errors[used] / gate[used], gate[used] ** 2

    def slope(found: Array, rows: Array) -> Array:
        return np.asarray((found - targets[rows, None]) * stakes[rows, None])

    hidden, last = fitting.descend(layers, examples.seen[used][:, :FEATURES], slope, EPOCHS, rate)
    model["inputs"], model["biases"] = hidden[:-1], hidden[-1]
    model["outputs"], model["bias"] = last[:-1, 0], last[-1, 0]
    return float(errors[used].std())


def fit_temperature(model: Any, examples: Examples) -> None:
    """Make the chances fit who really won."""
    forecasts = np.where(examples.seated, forecasts_of(layers_of(model), examples.seen)[1], -1e4)

    def cross_entropy(terms: Array) -> float:
        temperature = np.sqrt(np.polyval(terms[::-1], examples.seen[:, :1, _LAPS]))
        return -float(np.mean(examples.shares * log_softmax(forecasts / temperature, axis=1)))

    bounds = [(1, None), (0, None), (0, None)]
    model["temperature"] = minimize(cross_entropy, model["temperature"], bounds=bounds, tol=1e-9).x


def model_of(weights: Any) -> Structs:
    models = duplicate(shipped_model())
    for name, values in weights.items():
        models[name][0] = values
    return models


def playing_by(weights: Any, setup: Setup) -> Any:
    return patch.object(evaluation, "model", return_value=model_of(weights))


def examples(weights: Any, kind: str, flags: Namespace, rng: random.Random) -> Any:
    models, games, turns = model_of(weights), [], 0
    while turns < flags.positions:
        games.append(play_game(models, flags.nodes, flags.positions, rng))
        turns += len(games[-1].seen)
    return fitting.joined(games)


def fit(weights: Any, kind: str, kept: list[Examples], flags: Namespace) -> str:
    examples, model = fitting.joined(kept), model_of(weights)[0]
    error = fit_network(model, examples, flags.rate)
    fit_temperature(model, examples)
    gains = examples.seen[:, 0, FEATURES + SPINNERS[0] :].mean(axis=0)
    model["usual_gain"][SPINNERS[0] :] = gains
    weights |= {name: fitting.rounded(model[name]) for name in weights}
    return f"error {error:.2f} points"
