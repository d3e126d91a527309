"""From a search's value to how games between two `strong` bots end: a logistic model by phase.

A search in the placing flatters whoever places first, since the answer to its threats lies past
the horizon. `scripts/tune/win_rate.py` fits the models; a kind of table with none is left as it is.
"""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import Any

from bygones.games.triple_junction.rules.moves import flies
from bygones.games.triple_junction.rules.state import NOBODY, Position

MODELS_FILE = Path(__file__).with_name("win_rates.json")
PHASES = ("start", "early placing", "middle placing", "late placing", "sliding", "flying")
_LEAST_IN_HAND = 17, 11, 5, 1
"""For each phase of the placing, in both hands together."""


def phase_of(position: Position) -> int:
    """An index into `PHASES`."""
    _, rules, state = position
    if in_hand := sum(state.hands.tolist()):
        return sum(in_hand < least for least in _LEAST_IN_HAND)
    return PHASES.index("flying" if flies(rules, state, 0) or flies(rules, state, 1) else "sliding")


def places_first(position: Position) -> int:
    """1 if the mover is the first of the two to place each man, -1 if not, 0 after the placing."""
    first, second, *_ = position.state.hands.tolist()
    has_placed = position.state.victim != NOBODY
    return 0 if not first + second else 1 if (first == second) != has_placed else -1


def corrected(kind: str, position: Position, log_odds: float) -> float:
    if kind not in _models():
        return log_odds
    slope, bias = _models()[kind][phase_of(position)]
    return float(slope * log_odds + bias * places_first(position))


@cache
def _models() -> Any:
    return json.loads(MODELS_FILE.read_bytes())
