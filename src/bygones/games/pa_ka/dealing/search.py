"""A local search for digits that meet every constraint, by the breakout method.

A move changes one draw of a broken constraint, or swaps it with another. Where no move helps, that
constraint gains weight, until breaking others in its favour is worth while.
"""

from collections import defaultdict
from functools import cache
from random import Random

from bygones.games.pa_ka.dealing.constraints import Constraint
from bygones.games.pa_ka.notation import DIGITS

_PROPOSALS = 20
_DECAY_EVERY = 4
_TILE = [1 << 8 * digit for digit in range(DIGITS)]
"""A heap of tiles is one number with a byte for each digit: quick to change and look up."""


class _Tracked:
    """A constraint under the present deal."""

    def __init__(self, constraint: Constraint, digits: dict[int, int]) -> None:
        self.draws, self.weight = constraint.draws, 1
        self.faults_of = cache(lambda heap: constraint.faults(heap.to_bytes(DIGITS, "little")))
        self.heap = sum(_TILE[digits[draw]] for draw in self.draws)
        self.faults = self.faults_of(self.heap)


class Search:
    """It starts from a random deal."""

    def __init__(self, constraints: list[Constraint], rng: Random) -> None:
        self._rng = rng
        self._about: defaultdict[int, set[int]] = defaultdict(set)
        """For each draw, the indexes of its constraints."""
        for index, constraint in enumerate(constraints):
            for draw in constraint.draws:
                self._about[draw].add(index)
        self._digits = {draw: rng.randrange(DIGITS) for draw in self._about}
        self._all = [_Tracked(constraint, self._digits) for constraint in constraints]
        self._broken = {index for index, one in enumerate(self._all) if one.faults}
        self._heavy: set[_Tracked] = set()
        self._dead_ends = 0
        self.work = sum(len(one.draws) for one in constraints)
        """About how many times a constraint has been looked at."""
        self.best, self.met = self._digits.copy(), self._met()
        """The digit of each draw in the deal that lasted longest, and how many constraints."""

    def run(self, most_work: int) -> None:
        while self._broken and self.work < most_work:
            broken = self._all[self._rng.choice(list(self._broken))]
            self.work += _PROPOSALS + len(self._broken)
            if not self._move(*self._propose(broken)):
                self._reweigh(broken)
            if (met := self._met()) > self.met:
                self.best, self.met = self._digits.copy(), met

    def _met(self) -> int:
        return min(self._broken, default=len(self._all))

    def _propose(self, broken: _Tracked) -> tuple[int, int]:
        """A draw and a new digit for it that do the constraint good, or at least no harm."""
        random, found = self._rng.random, (broken.draws[0], self._digits[broken.draws[0]])
        for _ in range(_PROPOSALS):
            draw, digit = broken.draws[int(random() * len(broken.draws))], int(random() * DIGITS)
            if digit != self._digits[draw]:
                faults = broken.faults_of(broken.heap + _TILE[digit] - _TILE[self._digits[draw]])
                if faults < broken.faults:
                    return draw, digit
                if faults == broken.faults:
                    found = draw, digit
        return found

    def _move(self, draw: int, digit: int) -> bool:
        """Give the draw that digit, by a swap or change that does no harm. True if it helps."""
        digits, own = self._digits, self._about[draw]
        # Its last constraint is the pool's, which is about all that are in play at the same time.
        others = [other for other in self._all[max(own)].draws if digits[other] == digit]
        partners: list[int | None] = [None, *others]
        self._rng.shuffle(partners)
        shift, chosen, gain = _TILE[digit] - _TILE[digits[draw]], None, 0
        for partner in partners:
            theirs = set() if partner is None else self._about[partner]
            shifts = dict.fromkeys(own - theirs, shift) | dict.fromkeys(theirs - own, -shift)
            self.work += 1 + len(shifts)
            if shifts and (found := self._gain(shifts)) >= 0:
                chosen, gain = (partner, shifts), found
                if gain:
                    break
        if chosen:
            partner, shifts = chosen
            if partner is not None:
                digits[partner] = digits[draw]
            digits[draw] = digit
            self._apply(shifts)
        return gain > 0

    def _gain(self, shifts: dict[int, int]) -> int:
        """By how much the weighted faults would fall. Below 0 it is not exact."""
        every = self._all
        gain = sum([every[n].faults * every[n].weight for n in self._broken.intersection(shifts)])
        for index, shift in shifts.items():
            one = every[index]
            gain -= one.faults_of(one.heap + shift) * one.weight
            if gain < 0:
                break
        return gain

    def _apply(self, shifts: dict[int, int]) -> None:
        for index, shift in shifts.items():
            one = self._all[index]
            one.heap += shift
            one.faults = one.faults_of(one.heap)
            (self._broken.add if one.faults else self._broken.discard)(index)

    def _reweigh(self, broken: _Tracked) -> None:
        broken.weight += 1
        self._heavy.add(broken)
        self._dead_ends += 1
        if self._dead_ends % _DECAY_EVERY == 0:
            for one in self._heavy:
                one.weight -= 1
            self._heavy = {one for one in self._heavy if one.weight > 1}
