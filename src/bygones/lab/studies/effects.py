"""Each option's main effect, and the interactions of two, as in a factorial experiment.

A contrast is averaged over all the variants that differ in nothing else, so skipped combinations
bias nothing. Those variants share their deals, and with them their luck, so the error of the mean
comes from a jackknife that leaves a block of deals out of all of them at once.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bygones.lab.estimates import Estimate, Z, around
from bygones.lab.studies.criteria import Criteria
from bygones.lab.studies.figures import VariantResult, critical_t
from bygones.lab.studies.ranking import Scored
from bygones.lab.studies.totals import BLOCKED

SCORE = "score"
_FEWEST_BLOCKS = 5

Replicates = dict[str, NDArray[np.float64]]
"""The score and each criterion's quantity, with each block of deals left out in turn."""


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


def effects(criteria: Criteria, group: Sequence[Scored]) -> list[Effect]:
    """For variants with one player count and the same deals, the baseline first. Largest first."""
    contrasts, found = _contrasts(group, 1), []
    jackknife = _Jackknife(criteria, group, len(contrasts))
    for (switch,), pairs in contrasts.items():
        changes = {
            name: change
            for name in (SCORE, *criteria.weights)
            if (change := jackknife.mean(name, pairs, (1, -1)))
        }
        found.append(Effect(switch, len(pairs), changes))
    return sorted(found, key=lambda effect: -abs(effect.changes[SCORE].value))


def interactions(criteria: Criteria, group: Sequence[Scored]) -> list[Interaction]:
    contrasts, found = _contrasts(group, 2), []
    jackknife = _Jackknife(criteria, group, len(contrasts))
    for (first, second), squares in contrasts.items():
        alone = fmean(only.score.value - neither.score.value for _, _, only, neither in squares)
        if difference := jackknife.mean(SCORE, squares, (1, -1, -1, 1)):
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
    """What each option is compared with: the baseline's value, unless that is outside the grid."""
    for option, usual in group[0].result.variant.settings.items():
        counts = Counter(one.result.variant.settings[option] for one in group)
        crossed = [value for value, count in counts.items() if count > 1]
        yield option, crossed[0] if len(crossed) > 1 else usual


def _estimate(one: Scored, name: str) -> Estimate | None:
    return one.score if name == SCORE else one.quantities.get(name)


class _Jackknife:
    def __init__(self, criteria: Criteria, group: Sequence[Scored], comparisons: int) -> None:
        self._comparisons = max(comparisons, 1)
        self._replicates = {one.result.number: _replicates(criteria, one.result) for one in group}

    def mean(
        self, name: str, rows: Sequence[Sequence[Scored]], signs: Sequence[int]
    ) -> Estimate | None:
        """The mean of a contrast over the rows in which every variant has the quantity."""
        rows = [row for row in rows if all(_estimate(one, name) for one in row)]
        if not rows:
            return None
        estimates = np.array([[_estimate(one, name) for one in row] for row in rows])
        value = float((estimates[..., 0] @ signs).mean())
        left_out = np.array(
            [[self._replicates[o.result.number][name] for o in row] for row in rows]
        )
        blocks = left_out.shape[-1]
        if blocks < _FEWEST_BLOCKS or np.isnan(left_out).any():
            # Too little to go on, so take the worst case: that all the errors go one way.
            error = (estimates[..., 2] - estimates[..., 1]).sum(axis=1).mean() / (2 * Z)
            return around(value, error**2, critical_t(rows[0][0].result.games, self._comparisons))
        means = (np.array(signs) @ left_out).mean(axis=0)
        # The floor keeps rounding error from passing for an effect.
        variance = max((blocks - 1) * float(means.var()), 1e-18)
        return around(value, variance, critical_t(blocks, self._comparisons))


def _replicates(criteria: Criteria, result: VariantResult) -> Replicates:
    used = result.blocks[result.blocks.any(axis=(1, 2))]
    rest = used.sum(axis=0) - used
    with np.errstate(invalid="ignore", divide="ignore"):
        ratios = dict(zip(BLOCKED, (rest[..., 0] / rest[..., 1]).T, strict=True))
    shares = np.array([ratios[f"side_{side + 1}"] for side in range(round(1 / result.fair))])
    found = {
        "fairness": np.abs(shares - result.fair).max(axis=0),
        "draws": ratios["draws"] + ratios["cut_off"],
        "length": ratios["turns"] / result.variant.setup.players,
        "choice": ratios["choice"],
        "skill": ratios["skill"],
    }
    marks = [
        [
            0 if math.isnan(x) else criteria.mark_of(name, x, result.fair)
            for x in found[name].tolist()
        ]
        for name in criteria.weights
    ]
    weights = np.array(list(criteria.weights.values()))
    return found | {SCORE: 100 * weights @ np.array(marks) / weights.sum()}
