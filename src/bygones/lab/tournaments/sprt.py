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
BOUND = math.log((1 - ALPHA) / ALPHA)
"""Wald's, for both kinds of error at `ALPHA`."""


@dataclass(frozen=True)
class Sprt:
    """H0 says that the first entrant leads by `elo0`, and H1 that it leads by `elo1`."""

    elo0: float
    elo1: float
    llr: float
    """The log-likelihood ratio. The test decides when it is `bound` away from 0."""
    bound: float
    accepted: Literal["H0", "H1"] | None


def read_bounds(given: object) -> tuple[float, float]:
    parts: Any = given.split(",") if isinstance(given, str) else given
    try:
        elo0, elo1 = map(float, parts)
    except (TypeError, ValueError, OverflowError):
        elo0 = elo1 = math.nan
    if not -MAX_ELO <= elo0 < elo1 <= MAX_ELO:
        raise OptionError(
            f"sprt is two Elo leads from -{MAX_ELO} to {MAX_ELO}, the lower first, "
            f"such as 0,20; not {quoted(given)}"
        )
    return elo0, elo1


def sprt(scores: Counter[Scores], elo0: float, elo1: float) -> Sprt:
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
    return Sprt(elo0, elo1, llr, BOUND, "H1" if llr >= BOUND else "H0" if llr <= -BOUND else None)


def _expected(elo: float, sides: int, their_sides: int) -> float:
    return 1 / (1 + their_sides / sides * math.pow(10, -elo / 400))
