"""How bots judge PA-KA. A small network forecasts what each seat has still to gain on the others.

Its weights, in `weights.json`, are learnt from self-play by `scripts/tune_pa_ka.py`.
"""

import json
import math
from functools import cache
from importlib.resources import files
from typing import Final

import numpy as np

from bygones.core.box.skill import Skill
from bygones.core.compiling import kernel
from bygones.core.structs import Floats, Structs, array, new
from bygones.games.pa_ka.ai.features import (
    FEATURES,
    Notes,
    laps_left,
    notice_tiles,
    notice_turn,
    offer,
    spinner_gain,
    turns_left,
)
from bygones.games.pa_ka.notation import CHOOSE, LONGEST_ROW, SPINNERS
from bygones.games.pa_ka.rules.moves import is_used
from bygones.games.pa_ka.rules.state import LAYING, Rules, State

LEVELS: Final = {
    "beginner": Skill(nodes=24, depth=1, noise=0.6),
    "casual": Skill(nodes=48, depth=1, noise=0.25),
    "strong": Skill(nodes=2_000, depth=1, noise=0.1),
    "expert": Skill(nodes=6_000, depth=1, capped=False),
}
NEURONS: Final = 32


class Mind(Notes):
    inputs: Floats = array(FEATURES, NEURONS, dtype=np.float32)
    biases: Floats = array(NEURONS, dtype=np.float32)
    outputs: Floats = array(NEURONS, dtype=np.float32)
    usual_gain: Floats = array(LONGEST_ROW + 1, dtype=np.float64)
    """By top number, what a spinner brings with an average hand."""
    doubt: Floats = array(3, dtype=np.float64)
    """The square of the lead that is worth 1 in log-odds, as a polynomial in the laps left."""
    neurons: Floats = array(NEURONS, dtype=np.float32)
    width: int
    """`NEURONS`. A loop of constant length would be unrolled, and not use vector instructions."""


@cache
def mind() -> Structs:
    minds = new(Mind)
    minds[0].width = NEURONS
    for name, values in json.loads((files(__package__) / "weights.json").read_bytes()).items():
        minds[name][0] = values
    return minds


def habit(rules: Rules, state: State, mind: Mind) -> int:
    """Take the row that is worth most at once, and the spinner that suits the hand best."""
    if state.step == LAYING:
        return offer(rules, state, state.turn, state.spun, mind.listed).best
    notice_tiles(rules, state, state.turn, mind)
    best, best_edge = 0, -math.inf
    for top in range(SPINNERS[0], SPINNERS[-1] + 1):
        edge = spinner_gain(rules, state, state.turn, top, mind) - mind.usual_gain[top]
        if edge > best_edge and not is_used(rules, state, state.turn, top):
            best, best_edge = top, edge
    return CHOOSE + best


@kernel
def forecast(rules: Rules, state: State, seat: int, mind: Mind) -> float:
    """The seat's final score, give or take an amount that is the same for every seat."""
    notice_tiles(rules, state, seat, mind)
    notice_turn(rules, state, seat, mind)
    for n in range(NEURONS):
        mind.neurons[n] = mind.biases[n]
    for f in range(FEATURES):
        feature = mind.features[seat, f]
        for n in range(mind.width):
            mind.neurons[n] += feature * mind.inputs[f, n]
    to_come = 0.0
    for n in range(NEURONS):
        to_come += (mind.neurons[n] > 0) * mind.neurons[n] * mind.outputs[n]
    return state.scores[seat] + to_come * min(turns_left(rules, state, seat), 1.0)


def outlook(rules: Rules, state: State, mind: Mind, chances: Floats) -> None:
    laps = laps_left(rules, state)
    doubt = math.sqrt(mind.doubt[0] + laps * (mind.doubt[1] + laps * mind.doubt[2]))
    top, total = -math.inf, 0.0
    for seat in range(rules.players):
        chances[seat] = forecast(rules, state, seat, mind)
        top = max(top, chances[seat])
    for seat in range(rules.players):
        chances[seat] = math.exp((chances[seat] - top) / doubt)
        total += chances[seat]
    for seat in range(rules.players):
        chances[seat] /= total
