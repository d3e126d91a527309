"""Racing by successive halving.

Each round doubles the games of the variants that are left, and about halves their number.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from bygones.lab.estimates import Estimate

FIRST_ROUND = 20
"""The fewest games on which a variant is dropped."""


@dataclass(frozen=True)
class Race:
    finalists: int
    confirm: int
    """The games that each finalist then plays on fresh deals."""

    def rounds(self, variants: int, games: int) -> dict[int, int]:
        """The games that a variant has played after each round, and how many may then go on."""
        halvings = max(math.ceil(math.log2(variants / self.finalists)) - 1, 0)
        return {
            played: self.finalists << k
            for k in range(halvings, -1, -1)
            if (played := games >> k) >= FIRST_ROUND or not k
        }

    def survivors(self, scores: Mapping[int, Estimate], room: int) -> list[int]:
        """The best `room`, less any that are clearly behind, but at least the finalists.

        A score counts as halfway to its upper bound, so that bad luck on a noisy criterion weighs
        less than a sure fault.
        """
        best = sorted(scores, key=lambda key: -scores[key].value - scores[key].high)[:room]
        bar = max(score.low for score in scores.values())
        return [key for n, key in enumerate(best) if n < self.finalists or scores[key].high >= bar]
