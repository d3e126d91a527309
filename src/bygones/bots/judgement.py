"""What `lookahead` asks of a game's `evaluation` part, and the scale that values are on.

A value is the log-odds of winning, in `UNIT`s. Estimates stay within `SURE`, and a proven result
lies beyond it: the sooner it comes, the further.
"""

import math
from typing import Any, Final, Protocol

from bygones.core.compiling import kernel, operation
from bygones.core.setup import Setup
from bygones.core.structs import Ints

UNIT: Final = 1000
SURE: Final = 12 * UNIT
WIN: Final = 20 * UNIT
PLY: Final = UNIT // 8
"""What a proven win loses by coming one token later."""
MAX_PLY: Final = 54
MAX_LEGAL: Final = 64


class EvaluationPart(Protocol):
    """Besides these names it has the operations of this module."""

    Present: type
    """A struct with all of a state that `copy_present` must keep."""

    def weights(self, setup: Setup, /) -> Any:
        """An array for `strength`."""


@operation("evaluation")
def strength(rules: Any, state: Any, seat: int, weights: Any) -> int:
    """The seats' chances are in proportion to e to the power of this, in `UNIT`s."""
    raise NotImplementedError


@operation("evaluation")
def is_in(rules: Any, state: Any, seat: int) -> bool:
    """Whether `seat` can still have a share of a game that goes on."""
    raise NotImplementedError


@operation("evaluation")
def candidates(rules: Any, state: Any, sharp_only: bool, tokens: Ints, urgency: Ints) -> int:
    """List the legal tokens, with how urgent each looks from 0 up, and count them.

    With `sharp_only`, list just those that would upset `strength`, such as captures.
    """
    raise NotImplementedError


@operation("evaluation")
def fingerprint(rules: Any, state: Any) -> int:
    """63 scrambled bits that stand for all that decides which tokens are legal and what they do."""
    raise NotImplementedError


@operation("evaluation")
def foresee(rules: Any, state: Any) -> None:
    """End a game that is as good as over."""
    raise NotImplementedError


@operation("evaluation")
def copy_present(rules: Any, source: Any, target: Any) -> None:
    """Copy from a state to a `Present`, or back again to undo up to `MAX_PLY` tokens."""
    raise NotImplementedError


@kernel
def value_of(chance: float, ply: int) -> int:
    """The value of a share of the game, met `ply` tokens from now."""
    if chance <= 0:
        return ply * PLY - WIN
    if chance >= 1:
        return WIN - ply * PLY
    return max(-SURE, min(round(UNIT * math.log(chance / (1 - chance))), SURE))


def chance_of(value: int) -> float:
    return 1 / (1 + math.exp(-value / UNIT))
