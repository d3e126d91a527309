"""The sequential probability ratio test, for two entrants.

As in chess-engine testing it is the generalised test in its normal approximation, with a table (for
two sides, a pair of games) as the unit.
"""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, Literal

from bygones.core.errors import OptionError, quoted
from bygones.lab.estimates import ALPHA
from bygones.lab.tournaments.playing import Scores

MAX_ELO = 1000

Bounds = tuple[float, float, float, float]
"""`elo0`, `elo1`, `alpha` and `beta`."""


@dataclass(frozen=True)
class Sprt:
    """H0 says that the first entrant leads by `elo0`, and H1 that it leads by `elo1`."""

    elo0: float
    elo1: float
    llr: float
    """The log-likelihood ratio. The test decides when it reaches `bound` or falls to `lower`."""
    bound: float
    accepted: Literal["H0", "H1"] | None
    lower: float
    alpha: float
    """How often H1 is accepted where H0 holds."""
    beta: float
    """How often H0 is accepted where H1 holds."""


def read_bounds(given: object) -> Bounds:
    parts: Any = given.split(",") if isinstance(given, str) else given
    try:
        elo0, elo1, *rates = map(float, parts)
        alpha, beta = rates or (ALPHA, ALPHA)
    except (TypeError, ValueError, OverflowError):
        elo0 = elo1 = alpha = beta = math.nan
    if not (-MAX_ELO <= elo0 < elo1 <= MAX_ELO and 0 < alpha < 0.5 and 0 < beta < 0.5):
        raise OptionError(
            f"sprt is two Elo leads from -{MAX_ELO} to {MAX_ELO}, the lower first, and perhaps two "
            f"error rates between 0 and 0.5, such as 0,20 or 0,20,0.01,0.1; not {quoted(given)}"
        )
    return elo0, elo1, alpha, beta


def sprt(
    scores: Counter[Scores], elo0: float, elo1: float, alpha: float = ALPHA, beta: float = ALPHA
) -> Sprt:
    # The first entrant's part of a table, by the sides that each of the two had there.
    parts: dict[tuple[int, int], Counter[float]] = defaultdict(Counter)
    for ((_, sides, taken), (_, their_sides, theirs)), count in sorted(scores.items()):
        if taken + theirs:
            parts[sides, their_sides][taken / (taken + theirs)] += count
    # As if one table had been won and one lost: a few that agree prove no small variance.
    evidence, squares, tables = 0.0, 0.5, 1
    for mix, seen in parts.items():
        mean = sum(part * count for part, count in seen.items()) / seen.total()
        low, high = _expected(elo0, *mix), _expected(elo1, *mix)
        evidence += seen.total() * (high - low) * (mean - (low + high) / 2)
        squares += sum(count * (part - mean) ** 2 for part, count in seen.items())
        tables += seen.total() - 1
    llr = evidence * tables / squares
    lower, upper = math.log(beta / (1 - alpha)), math.log(1 - beta) - math.log(alpha)  # Wald's
    accepted: Any = "H1" if llr >= upper else "H0" if llr <= lower else None
    return Sprt(elo0, elo1, llr, upper, accepted, lower, alpha, beta)


def _expected(elo: float, sides: int, their_sides: int) -> float:
    return 1 / (1 + their_sides / sides * math.pow(10, -elo / 400))
