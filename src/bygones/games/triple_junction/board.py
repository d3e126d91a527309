"""A board file gives each point the number that it is worth in a scoring game (rule 14)."""

from collections.abc import Iterable
from dataclasses import dataclass

from bygones.core.files.fields import Fields
from bygones.core.sentences import say
from bygones.games.triple_junction.geometry import POINTS

MAX_NUMBER = 9999


@dataclass(frozen=True)
class Plan:
    numbers: tuple[int, ...]
    """One for each of `geometry.POINTS`, in that order."""

    def number(self, point: str) -> int:
        return self.numbers[POINTS.index(point)]

    def value(self, line: Iterable[str]) -> int:
        return sum(map(self.number, line))


def read(fields: Fields) -> Plan:
    fields.only("numbers")
    table = fields["numbers"]
    table.only(*POINTS)
    plan = Plan(tuple(table[point].number(0, MAX_NUMBER) for point in POINTS))
    if not any(plan.numbers):
        table.fail(say("every number is 0, so nobody could ever score"))
    return plan


def write(plan: Plan) -> str:
    return "\n[numbers]\n" + "".join(f"{point} = {plan.number(point)}\n" for point in POINTS)
