"""Who meets whom. A table follows from its number and the seed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, combinations_with_replacement, permutations

from bygones.core.jit.luck import stream

Seating = tuple[int, ...]
"""An entrant's index for each side."""

MAX_ROUND_ROBIN = 120
"""Tables in a cycle. Past that, a cycle has only as many tables as there are entrants."""


@dataclass(frozen=True)
class Pairings:
    entrants: int
    sides: int
    seed: int

    @property
    def cycle(self) -> int:
        """How many tables it has."""
        return len(self._round_robin) or self.entrants

    def table(self, number: int) -> list[Seating]:
        """The seating of each game of a table, counted from 0."""
        cycle, place = divmod(number, self.cycle)
        company = self._round_robin[place] if self._round_robin else self._ring(cycle, place)
        # Rotation keeps who follows whom, so each table takes another order round the board.
        orders = [order for order in permutations(company) if len({*_turned(order)}) == self.sides]
        return _turned(orders[self._random(number, -1) % len(orders)])

    @cached_property
    def _round_robin(self) -> list[Seating]:
        """Too few entrants to fill a table take more than one seat."""
        everyone = range(self.entrants)
        if self.entrants < self.sides:
            mixes = combinations_with_replacement(everyone, self.sides)
            return [mix for mix in mixes if len(set(mix)) == self.entrants]
        if math.comb(self.entrants, self.sides) > MAX_ROUND_ROBIN:
            return []
        return list(combinations(everyone, self.sides))

    def _ring(self, cycle: int, place: int) -> Seating:
        """Neighbours in a ring that is shuffled for each cycle, which links all to all."""
        ring = sorted(range(self.entrants), key=lambda entrant: self._random(cycle, entrant))
        return tuple((ring + ring)[place : place + self.sides])

    def _random(self, number: int, part: int) -> int:
        return stream(stream(self.seed, number), 100 + part)  # a deal's own streams are below 99


def _turned(order: Sequence[int]) -> list[Seating]:
    return [(*order[turn:], *order[:turn]) for turn in range(len(order))]
