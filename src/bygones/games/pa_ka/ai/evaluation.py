"""How bots judge PA-KA. A small network forecasts what each seat has still to gain on the others.

Its weights, in `weights.json`, are learnt from self-play by `scripts/tune/pa_ka.py`.
"""

import json
import math
from functools import cache
from pathlib import Path
from typing import Final

import numpy as np

from bygones.core.box.skill import Skill
from bygones.core.compiling import kernel
from bygones.core.structs import Floats, Structs, array, new
from bygones.games.pa_ka.ai.features import (
    FEATURES,
    FeatureCache,
    expected_leftover,
    extract_tile_features,
    extract_turn_features,
    laps_left,
    offer,
    spinner_gain,
    turns_left,
)
from bygones.games.pa_ka.notation import CHOOSE, LONGEST_ROW, SPINNERS
from bygones.games.pa_ka.rules.moves import is_used
from bygones.games.pa_ka.rules.state import LAYING, Rules, State

LEVELS: Final = {
    "beginner": Skill(nodes=24, depth=1, temperature=0.6),
    "casual": Skill(nodes=48, depth=1, temperature=0.25),
    "strong": Skill(nodes=2_000, depth=1, temperature=0.1),
    "expert": Skill(nodes=6_000, depth=1, capped=False),
}
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
NEURONS: Final = 32


class Model(FeatureCache):
    inputs: Floats = array(FEATURES, NEURONS, dtype=np.float32)
    biases: Floats = array(NEURONS, dtype=np.float32)
    outputs: Floats = array(NEURONS, dtype=np.float32)
    bias: float
    usual_gain: Floats = array(LONGEST_ROW + 1, dtype=np.float64)
    """By top number, what a spinner brings with an average hand."""
    temperature: Floats = array(3, dtype=np.float64)
    """The square of the softmax temperature, in points, as a polynomial in the laps left."""
    neurons: Floats = array(NEURONS, dtype=np.float32)
    width: int
    """`NEURONS`. A loop of constant length would be unrolled, and not use vector instructions."""


@cache
def model() -> Structs:
    models = new(Model)
    models[0].width = NEURONS
    for name, values in json.loads(WEIGHTS_FILE.read_bytes()).items():
        models[name][0] = values
    return models


def rollout_policy(rules: Rules, state: State, model: Model) -> int:
    """Take the row that is worth most at once, and the spinner that suits the hand best."""
    if state.step == LAYING:
        return offer(rules, state, state.turn, state.spun, model.listed).best
    extract_tile_features(rules, state, state.turn, model)
    best, best_edge = 0, -math.inf
    for top in range(SPINNERS[0], SPINNERS[-1] + 1):
        edge = spinner_gain(rules, state, state.turn, top, model) - model.usual_gain[top]
        if edge > best_edge and not is_used(rules, state, state.turn, top):
            best, best_edge = top, edge
    return CHOOSE + best


@kernel
def forecast(rules: Rules, state: State, seat: int, model: Model) -> float:
    """The seat's final score, give or take an amount that is the same for every seat."""
    extract_tile_features(rules, state, seat, model)
    extract_turn_features(rules, state, seat, model)
    for n in range(NEURONS):
        model.neurons[n] = model.biases[n]
    for f in range(FEATURES):
        feature = model.features[seat, f]
        for n in range(model.width):
            model.neurons[n] += feature * model.inputs[f, n]
    to_come = model.bias
    for n in range(NEURONS):
        to_come += (model.neurons[n] > 0) * model.neurons[n] * model.outputs[n]
    return base_score(rules, state, seat) + to_come * min(turns_left(rules, state, seat), 1.0)


@kernel
def base_score(rules: Rules, state: State, seat: int) -> float:
    """The part of a forecast that the network has no say in."""
    leftover = expected_leftover(rules, state, seat) if rules.leftover_minus else 0.0
    return state.scores[seat] - leftover


def evaluate(rules: Rules, state: State, model: Model, chances: Floats) -> None:
    laps = laps_left(rules, state)
    temperature = math.sqrt(
        model.temperature[0] + laps * (model.temperature[1] + laps * model.temperature[2])
    )
    top, total = -math.inf, 0.0
    for seat in range(rules.players):
        chances[seat] = forecast(rules, state, seat, model)
        top = max(top, chances[seat])
    for seat in range(rules.players):
        chances[seat] = math.exp((chances[seat] - top) / temperature)
        total += chances[seat]
    for seat in range(rules.players):
        chances[seat] /= total
