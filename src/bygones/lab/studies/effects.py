"""Each option's main effect, and the interactions of two, as in a factorial experiment.

A contrast is averaged over all the variants that differ in nothing else, so skipped combinations
bias nothing. Variants' errors count as independent; the deals that they share mostly make the true
error smaller.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist, fmean
from typing import NamedTuple

from bygones.lab.estimates import ALPHA, Estimate, Z, around
from bygones.lab.studies.ranking import Scored

SCORE = "score"


class Switch(NamedTuple):
    """A change of one option."""

    option: str
    before: str
    after: str


@dataclass(frozen=True)
class Effect:
    switch: Switch
    pairs: int
    changes: dict[str, Estimate]
    """In `SCORE`, and in each criterion's quantity."""


@dataclass(frozen=True)
class Interaction:
    """How the effect of `first` on the score depends on `second`."""

    first: Switch
    second: Switch
    alone: float
    together: float
    difference: Estimate


def effects(group: Sequence[Scored]) -> list[Effect]:
    """For variants with one player count and equal games, the baseline first. Largest first."""
    contrasts = _contrasts(group, 1)
    z, found = _bonferroni(len(contrasts)), []
    for (switch,), pairs in contrasts.items():
        changes = {}
        for name in (SCORE, *group[0].marks):
            rows = [[_estimate(one, name) for one in pair] for pair in pairs]
            if known := [(after, before) for after, before in rows if after and before]:
                changes[name] = _mean_contrast(known, (1, -1), z)
        found.append(Effect(switch, len(pairs), changes))
    return sorted(found, key=lambda effect: -abs(effect.changes[SCORE].value))


def interactions(group: Sequence[Scored]) -> list[Interaction]:
    contrasts = _contrasts(group, 2)
    z, found = _bonferroni(len(contrasts)), []
    for (first, second), squares in contrasts.items():
        rows = [[one.score for one in square] for square in squares]
        alone = fmean(only.value - neither.value for _, _, only, neither in rows)
        difference = _mean_contrast(rows, (1, -1, -1, 1), z)
        found.append(Interaction(first, second, alone, alone + difference.value, difference))
    return sorted(found, key=lambda one: -abs(one.difference.value))


def _contrasts(group: Sequence[Scored], size: int) -> dict[tuple[Switch, ...], list[list[Scored]]]:
    """For each `size` switches, the sets of variants that differ only by them.

    A pair is with and without. A square has both, only the second, only the first, and neither.
    """
    known = {frozenset(one.result.variant.settings.items()): one for one in group}
    references, found = dict(_references(group)), defaultdict(list)
    for settings, one in known.items():
        own = [
            Switch(option, references[option], value)
            for option, value in one.result.variant.settings.items()
            if value != references[option]
        ]
        for switches in combinations(own, size):
            corners = [settings]
            for option, before, after in switches:
                corners += [corner ^ {(option, before), (option, after)} for corner in corners]
            if all(corner in known for corner in corners):
                found[switches].append([known[corner] for corner in corners])
    return found


def _references(group: Sequence[Scored]) -> Iterator[tuple[str, str]]:
    """What each option is compared with: the baseline's value, unless no other variant has it."""
    for option, usual in group[0].result.variant.settings.items():
        counts = Counter(one.result.variant.settings[option] for one in group)
        yield option, next((value for value, count in counts.items() if count > 1), usual)


def _estimate(one: Scored, name: str) -> Estimate | None:
    return one.score if name == SCORE else one.quantities.get(name)


def _mean_contrast(rows: Sequence[Sequence[Estimate]], signs: Sequence[int], z: float) -> Estimate:
    value = fmean(sum(s * one.value for s, one in zip(signs, row, strict=True)) for row in rows)
    return around(
        value, sum((one.margin / Z) ** 2 for row in rows for one in row) / len(rows) ** 2, z
    )


def _bonferroni(comparisons: int) -> float:
    return NormalDist().inv_cdf(1 - ALPHA / 2 / max(comparisons, 1))
