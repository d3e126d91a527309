"""What the bots think of a position: a small network, taught by self-play on many boards.

`scripts/tune/my_wife_and_i.py` learns its weights, one set for each kind of table.
"""

from __future__ import annotations

import json
import math
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import numpy as np

from bygones.core.box.skill import Skill
from bygones.core.compiling import kernel
from bygones.core.jit.entries import compiled
from bygones.core.jit.machine import scramble
from bygones.core.structs import Floats, Structs, array, new
from bygones.games.my_wife_and_i.ai.features import FEATURES, Survey, describe, survey_the_board
from bygones.games.my_wife_and_i.notation import FACES
from bygones.games.my_wife_and_i.rules.state import (
    BLUE_SPINS,
    HIGHER_PLAYS,
    MOST_OWED,
    Rules,
    State,
)
from bygones.games.my_wife_and_i.rules.track import PLACEMENT_BITS, side_of

if TYPE_CHECKING:
    from bygones.games.my_wife_and_i.options import Setup

LEVELS: Final = {
    "beginner": Skill(nodes=50, depth=1, temperature=0.5),
    "casual": Skill(nodes=50, depth=1, temperature=0.1),
    "strong": Skill(nodes=30_000, depth=2, temperature=0.02),
    "expert": Skill(nodes=500_000, capped=False),
}

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WIDE: Final = 32
NARROW: Final = 16
SCRATCH: Final = FEATURES + WIDE + NARROW


class Model(Survey):
    """The last row of each layer's weights is its bias."""

    first: Floats = array(FEATURES + 1, WIDE, dtype=np.float32)
    second: Floats = array(WIDE + 1, NARROW, dtype=np.float32)
    third: Floats = array(NARROW + 1, 1, dtype=np.float32)


@lru_cache(maxsize=16)
def model(setup: Setup) -> Structs:
    known = new(Model)
    compiled(survey_the_board, setup.box)(setup.rules, known)
    for layer, weights in weights_by_kind()[kind_of(setup)].items():
        known[layer] = weights
    return known


def kind_of(setup: Setup) -> str:
    """Set-ups of one kind play alike, and share their weights."""
    return f"{setup.players}-{setup.options['purchases']}"


@cache
def weights_by_kind() -> Any:
    return json.loads(WEIGHTS_FILE.read_bytes())


def evaluate(rules: Rules, model: Model, state: State, scratch: Floats) -> float:
    if state.opening > HIGHER_PLAYS:
        return 0.5
    describe(rules, model, state, scratch)
    wide_at = FEATURES
    narrow_at = wide_at + WIDE
    layer(model.first, scratch, 0, FEATURES, WIDE)
    layer(model.second, scratch, wide_at, WIDE, NARROW)
    log_odds = model.third[NARROW, 0]
    for i in range(NARROW):
        log_odds += scratch[narrow_at + i] * model.third[i, 0]
    return 1 / (1 + math.exp(log_odds if side_of(state.turn) else -log_odds))


@kernel
def layer(weights: Floats, scratch: Floats, at: int, inputs: int, outputs: int) -> None:
    """Read `inputs` numbers from `at` on, and write the rectified outputs just after them."""
    out = at + inputs
    for j in range(outputs):
        scratch[out + j] = weights[inputs, j]
    for i in range(inputs):
        signal = scratch[at + i]
        if signal != 0:
            for j in range(outputs):
                scratch[out + j] += signal * weights[i, j]
    for j in range(outputs):
        scratch[out + j] = max(scratch[out + j], 0)


def position_key(rules: Rules, state: State) -> int:
    phase = ((state.opening * 3 + state.lucky_doubles) * 4 + state.turn) * 3 + state.direction + 1
    if state.opening == BLUE_SPINS:  # all are on START, and it is Red's spin that matters
        return phase << PLACEMENT_BITS | state.outer * FACES + state.inner
    key = phase << PLACEMENT_BITS | state.placement
    if rules.owes_turns:  # there are no bits left for these, so they are hashed in
        waiting = state.waiting_outer * (FACES + 1) + state.waiting_inner
        key ^= scramble(waiting * (MOST_OWED + 1) + state.owed) >> 3
    return key
