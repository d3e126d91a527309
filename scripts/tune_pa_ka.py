"""Learn the weights of the PA-KA bots from self-play: `python scripts/tune_pa_ka.py`.

Each generation plays games with the latest weights, and fits the network to what came of each
position (TD(λ)). The luck of every spin and draw is taken out of that, which saves most games.
"""

import argparse
import json
import random
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

import bygones
from bygones.bots import sampling
from bygones.bots.search import Budget
from bygones.core.contract import copy, share
from bygones.core.jit.entries import compiled
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE, MAX_PLAYERS, OVER
from bygones.core.structs import Structs, duplicate, new
from bygones.games.pa_ka.ai import evaluation
from bygones.games.pa_ka.ai.evaluation import NEURONS, Mind, forecast
from bygones.games.pa_ka.ai.features import FEATURES, laps_left, spinner_gain, turns_left
from bygones.games.pa_ka.notation import LONGEST_ROW, SPINNERS

WEIGHTS = Path(evaluation.__file__).with_name("weights.json")
LEARNT = ("inputs", "biases", "outputs", "usual_gain", "doubt")
TRACE = 0.7
"""λ: how much of what later turns show is credited to a position."""
SAMPLES = 4
BATCH = 256


class Lessons(NamedTuple):
    """An entry for each position at the start of a turn, padded to four seats."""

    features: Any
    weights: Any
    """What multiplies the network's output: 0 for a seat with no turn left."""
    seated: Any
    scores: Any
    targets: Any
    shares: Any
    laps: Any
    gains: Any


def _mean_forecast(rules_in, states, minds, turns, samples, seed, listed, means, noticed):
    """Each seat's forecast once `turns` are played, and what was last noticed on the way."""
    rules, mind, root, state = rules_in[0], minds[0], states[0], states[1]
    for number in range(samples):
        copy(rules, root, state)
        sampling.play_on(rules, state, mind, root.turn, turns, seed, number, listed)
        for seat in range(rules.players):
            if state.to_move == OVER:
                means[seat] += state.scores[seat] / samples
                continue
            means[seat] += forecast(rules, state, seat, mind) / samples
            for f in range(FEATURES):
                noticed[seat, f] = mind.features[seat, f]
            noticed[seat, FEATURES] = min(turns_left(rules, state, seat), 1.0)
            noticed[seat, FEATURES + 1] = laps_left(rules, state)
            for top in range(SPINNERS[0], SPINNERS[-1] + 1):
                noticed[seat, FEATURES + top] = spinner_gain(rules, state, seat, top, mind)


def look(game: Game, mind: Structs, turns: int, samples: int, seed: int) -> tuple[Any, Any]:
    means = np.zeros(MAX_PLAYERS)
    noticed = np.zeros((MAX_PLAYERS, FEATURES + LONGEST_ROW + 1), "f4")
    states, listed = duplicate(game.timeline.state, 2), np.empty(200, np.int64)
    entry = compiled(_mean_forecast, game.setup.box)
    entry(game.setup.rules, states, duplicate(mind), turns, samples, seed, listed, means, noticed)
    return means, noticed


def new_table(rng: random.Random) -> Game:
    """Mostly the usual rules, but every option now and then."""
    options = {"layouts": "".join(rng.sample("ABCD", 4))}
    for option in bygones.new_game("pa-ka").setup.box.options.OPTIONS:
        if rng.random() < 0.06 and option.name not in options:
            options[option.name] = rng.choice(option.choices[1:] or option.choices).value
    return bygones.new_game("pa-ka", rng.choice([2, 2, 2, 3, 4]), **options)


def play_turn(game: Game, mind: Structs, nodes: int, rng: random.Random) -> Any:
    """Play a turn, and return the forecasts that it leads to with average luck."""

    def decide(nodes: int) -> None:
        moves = game.legal_moves()
        if len(moves) > 1:
            budget, seed = Budget(nodes, depth=1), rng.getrandbits(62)
            moves = list(sampling.search(game, budget, seed, every=False, mind=mind).chances)
        game.play(moves[0])

    seed = rng.getrandbits(62)
    decide(nodes // 2)
    after = {}
    for spin in game.legal_moves():
        trial = game.copy()
        trial.play(spin)
        after[spin] = look(trial, mind, 1, SAMPLES, seed)[0]
    luck = after[game.spin(rng)] - np.mean(list(after.values()), axis=0)
    decide(nodes)
    drawing = game.to_move == CHANCE
    reached = look(game, mind, 0, 3 * SAMPLES if drawing else 1, seed)[0]
    while game.to_move == CHANCE:
        game.spin(rng)
    return reached - luck


def play_game(mind: Structs, nodes: int, rng: random.Random) -> Lessons:
    game, turns = new_table(rng), []
    while game.to_move == CHANCE:
        game.spin(rng)
    while game.to_move is not None:
        scores = game.timeline.state["scores"][0].copy()
        turns.append((scores, *look(game, mind, 0, 1, 0), play_turn(game, mind, nodes, rng)))
    scores, forecasts, noticed, reached = map(np.array, zip(*turns, strict=True))
    surprises = reached - forecasts
    for turn in reversed(range(len(turns) - 1)):
        surprises[turn] += TRACE * surprises[turn + 1]
    _, rules, state = game.timeline.position()
    shares = [share(rules, state, seat) for seat in range(MAX_PLAYERS)]
    seated = np.arange(MAX_PLAYERS) < game.players
    return Lessons(
        noticed[:, :, :FEATURES],
        noticed[:, :, FEATURES],
        np.tile(seated, (len(turns), 1)),
        scores,
        (forecasts + surprises - scores).astype("f4"),
        np.tile(shares, (len(turns), 1)),
        noticed[:, 0, FEATURES + 1],
        noticed[:, 0, FEATURES:],
    )


def joined(parts: list[Lessons]) -> Lessons:
    return Lessons(*map(np.concatenate, zip(*parts, strict=True)))


def fit_network(mind: Any, lessons: Lessons, epochs: int, rate: float, rng: Any) -> float:
    """Adam on standardised features. Only differences between seats count."""
    seen = lessons.features[lessons.seated]
    centre, scale = seen.mean(axis=0), seen.std(axis=0) + 0.05
    weights = [
        mind.inputs * scale[:, None],
        mind.biases + centre @ mind.inputs,
        mind.outputs.copy(),
    ]
    means, squares = ([np.zeros_like(w) for w in weights] for _ in range(2))
    batches = rng.integers(len(lessons.laps), size=(epochs * len(lessons.laps) // BATCH, BATCH))
    losses = []
    for step, batch in enumerate(batches, 1):
        seated, gate = lessons.seated[batch], lessons.weights[batch]
        features = ((lessons.features[batch] - centre) / scale).reshape(-1, FEATURES)
        neurons = np.maximum(features @ weights[0] + weights[1], 0)
        error = (neurons @ weights[2]).reshape(gate.shape) * gate - lessons.targets[batch]
        error -= seated * error.mean(axis=1, where=seated, keepdims=True)
        losses.append(np.mean(error[seated] ** 2))
        error = (error * gate).ravel() / BATCH
        back = np.outer(error, weights[2]) * (neurons > 0)
        slopes = features.T @ back, back.sum(axis=0), error @ neurons
        pace = rate * min(step / 50, 1) * (1 - step / len(batches))
        for weight, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += max(0.01, 1 / step) * (slope**2 - square)
            weight -= pace * (mean / (np.sqrt(square) + 1e-6) + 0.01 * weight)
    mind.inputs = weights[0] / scale[:, None]
    mind.biases, mind.outputs = weights[1] - centre @ mind.inputs, weights[2]
    return float(np.sqrt(np.mean(losses[-50:])))


def fit_doubt(mind: Any, lessons: Lessons) -> None:
    """Make the chances fit who really won."""
    to_come = np.maximum(lessons.features @ mind.inputs + mind.biases, 0) @ mind.outputs
    forecasts = np.where(lessons.seated, lessons.scores + to_come * lessons.weights, -1e4)

    def surprise(doubt: Any) -> float:
        spread = np.sqrt(np.polyval(doubt[::-1], lessons.laps))
        return -np.mean(lessons.shares * log_softmax(forecasts / spread[:, None], axis=1))

    mind.doubt = minimize(
        surprise, mind.doubt, bounds=[(1, None), (0, None), (0, None)], tol=1e-9
    ).x


def blank_mind(rng: Any) -> Structs:
    minds = new(Mind)
    minds[0].width = NEURONS
    minds[0].inputs = rng.normal(0, 0.02, (FEATURES, NEURONS))
    minds[0].outputs = rng.normal(0, 0.01, NEURONS)
    minds[0].doubt = 10, 20, 0
    return minds


def save(mind: Any, path: Path) -> None:
    rounded = np.vectorize(lambda weight: float(f"{weight:.4g}"))
    tables = (f'"{name}": {json.dumps(rounded(mind[name]).tolist())}' for name in LEARNT)
    path.write_text("{\n" + ",\n".join(tables).replace("], [", "],\n[") + "\n}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=12)
    parser.add_argument("--games", type=int, default=300, help="in each generation")
    parser.add_argument("--nodes", type=int, default=100, help="for choosing a row")
    parser.add_argument("--memory", type=int, default=3, help="how many generations are fitted")
    parser.add_argument("--rate", type=float, default=0.01)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="start from the shipped weights")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    flags = parser.parse_args()
    rng, shuffler = random.Random(flags.seed), np.random.default_rng(flags.seed)
    mind = duplicate(evaluation.mind()) if flags.resume else blank_mind(shuffler)
    recent: list[Lessons] = []
    for generation in range(1, flags.generations + 1):
        recent.append(joined([play_game(mind, flags.nodes, rng) for _ in range(flags.games)]))
        del recent[: -flags.memory]
        lessons = joined(recent)
        error = fit_network(mind[0], lessons, 8, flags.rate, shuffler)
        fit_doubt(mind[0], lessons)
        mind[0].usual_gain[SPINNERS[0] :] = lessons.gains.mean(axis=0)[SPINNERS[0] :]
        save(mind[0], flags.output)
        print(f"{generation}: error {error:.2f} points, {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
