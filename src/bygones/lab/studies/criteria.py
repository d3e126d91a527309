"""What makes a good game: five criteria, each a mark from 0 to 1, and their weighted mean."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bygones.core.files.fields import Fields
from bygones.lab.estimates import Estimate

WORST_GAP = 0.2
"""A seat this far from its fair share earns no mark for fairness."""
MAX_WEIGHT = 10
USUAL_TURNS = 8, 40


class Criterion(NamedTuple):
    title: str
    quantity: str
    """What is measured for it."""
    weight: int
    """Unless the study gives another."""
    is_share: bool = True


CRITERIA = {
    "fairness": Criterion("Fair seats", "Seat gap", 3),
    "draws": Criterion("Few draws", "Draws", 2),
    "length": Criterion("Length", "Turns each", 1, is_share=False),
    "choice": Criterion("Real choices", "Choice", 1),
    "skill": Criterion("Skill", "Skill", 1),
}


@dataclass(frozen=True)
class Criteria:
    weights: Mapping[str, int]
    """Of the criteria that the study measures."""
    turns: tuple[int, int]
    """The fewest and the most turns for each player that earn the full mark for length."""

    def mark(self, name: str, quantity: Estimate, fair: float) -> Estimate:
        """`fair` is one side's even share."""
        marks = [self.mark_of(name, value, fair) for value in quantity]
        shortest, longest = self.turns
        peaks = name == "length" and quantity.low <= longest and shortest <= quantity.high
        return Estimate(marks[0], min(marks), 1.0 if peaks else max(marks))

    def mark_of(self, name: str, value: float, fair: float) -> float:
        return min(max(self._unclipped(name, value, fair), 0.0), 1.0)

    def _unclipped(self, name: str, value: float, fair: float) -> float:
        match name:
            case "fairness":
                return 1 - value / WORST_GAP
            case "draws":
                return 1 - value
            case "length":
                return min(value / self.turns[0], self.turns[1] / value) if value else 0.0
            case "skill":
                return (value - fair) / (1 - fair)
        return value

    def score(self, marks: Mapping[str, Estimate]) -> Estimate:
        """From 0 to 100. `report.js` does the same sum when the reader moves a weight.

        The marks' distances to their bounds add as independent errors do (the method of variance
        estimates recovery), which keeps a lopsided interval lopsided.
        """
        whole = sum(self.weights.values())
        parts = [(100 * weight / whole, marks[name]) for name, weight in self.weights.items()]
        value = sum(part * mark.value for part, mark in parts)
        below = math.hypot(*(part * (mark.value - mark.low) for part, mark in parts))
        above = math.hypot(*(part * (mark.high - mark.value) for part, mark in parts))
        return Estimate(value, value - below, value + above)


def read_criteria(table: Fields, *, has_skill: bool) -> Criteria:
    table.only(*CRITERIA, "turns")
    weights = {
        name: table.get(name, criterion.weight).number(0, MAX_WEIGHT)
        for name, criterion in CRITERIA.items()
    }
    if not has_skill and weights.pop("skill") and "skill" in table:
        table["skill"].fail("skill cannot be weighed without a weaker bot to measure it against")
    if not any(weights.values()):
        table.fail("give at least one criterion a weight above 0")
    field = table.get("turns", list(USUAL_TURNS))
    turns = [item.number(1, 100_000) for item in field.items(2)]
    if len(turns) != 2 or turns[0] > turns[1]:
        field.fail("turns is the fewest and the most for each player, such as [8, 40]")
    return Criteria(weights, (turns[0], turns[1]))
