"""What `lookahead` asks of a game, and the scale that values are on.

A value is the log-odds of winning, in `UNIT`s. Estimates stay within `SURE`, and a proved result
lies beyond it: the sooner it comes, the further.
"""

import math
from typing import Any, Final

from bygones.core.compiling import kernel
from bygones.core.jit.operations import operation
from bygones.core.limits import LOOKAHEAD_MAX_LEGAL
from bygones.core.structs import Ints

UNIT: Final = 1000
SURE: Final = 12 * UNIT
WIN: Final = 20 * UNIT
PLY: Final = UNIT // 8
"""What a proved win loses by coming one token later."""
MAX_PLY: Final = 54
MAX_LEGAL: Final = LOOKAHEAD_MAX_LEGAL


@operation("lookahead")
def evaluate(rules: Any, state: Any, weights: Any, values: Ints) -> None:
    raise NotImplementedError


@operation("lookahead")
def lead(rules: Any, state: Any, weights: Any) -> int:
    raise NotImplementedError


@operation("lookahead")
def is_in(rules: Any, state: Any, seat: int) -> bool:
    raise NotImplementedError


@operation("lookahead")
def generate_moves(
    rules: Any, state: Any, tactical_only: bool, tokens: Ints, priority: Ints
) -> int:
    raise NotImplementedError


@operation("lookahead")
def hash_key(rules: Any, state: Any) -> int:
    raise NotImplementedError


@operation("lookahead")
def adjudicate(rules: Any, state: Any) -> None:
    raise NotImplementedError


@operation("lookahead")
def copy_present(rules: Any, source: Any, target: Any) -> None:
    raise NotImplementedError


@kernel
def value_of(chance: float, ply: int) -> int:
    """The value of a share of the game, met `ply` tokens from now."""
    if chance <= 0:
        return ply * PLY - WIN
    if chance >= 1:
        return WIN - ply * PLY
    return max(-SURE, min(round(UNIT * math.log(chance / (1 - chance))), SURE))


def chance_of(value: float) -> float:
    return 1 / (1 + math.exp(-value / UNIT))
