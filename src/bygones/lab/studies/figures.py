"""From a study's totals to its figures and comparisons, each with its interval."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np
from scipy import stats

from bygones.lab.estimates import (
    ALPHA,
    Estimate,
    Gradient,
    Sums,
    around,
    deviation,
    proportion,
    ratio,
    variance,
)
from bygones.lab.match import Integers, sides_of
from bygones.lab.studies.measures import Measure, measures_of
from bygones.lab.studies.plan import Study
from bygones.lab.studies.totals import OWN, USUAL, Totals
from bygones.lab.studies.variants import Variant

QUANTILES = {
    Measure("turns_10", "Turns, 10th percentile", "count"): 0.1,
    Measure("turns_50", "Turns, median", "count"): 0.5,
    Measure("turns_90", "Turns, 90th percentile", "count"): 0.9,
}


@dataclass(frozen=True)
class Figure:
    measure: Measure
    estimate: Estimate
    change: Estimate | None = None
    """From the baseline. All of a study's `change` and `edge` intervals hold together."""
    edge: Estimate | None = None
    """For a share of the game: how far it is above a fair one."""


@dataclass(frozen=True)
class VariantResult:
    number: int
    """From 1."""
    variant: Variant
    figures: dict[str, Figure]
    """A measure that no game gave a value for is left out."""
    heat: Integers
    examples: dict[str, int]
    blocks: Integers
    games: int
    confirmed: bool
    """Whether these are a finalist's games on fresh deals."""
    seat_gap: Estimate | None
    """How far from a fair share the side is that is furthest from it."""
    undecided: Estimate
    """The part of the games that were drawn or cut off."""

    @property
    def is_baseline(self) -> bool:
        return self.number == self.variant.baseline + 1

    @property
    def fair(self) -> float:
        return 1 / len(sides_of(self.variant.setup))

    @property
    def sides(self) -> list[Figure]:
        return [figure for name, figure in self.figures.items() if name.startswith("side_")]

    @property
    def precision(self) -> float:
        """Half the width of the widest interval of a share of the game, or of draws."""
        return max(
            f.estimate.margin for name, f in self.figures.items() if f.edge or name == "draws"
        )


def is_clear(difference: Estimate | None) -> bool:
    return difference is not None and not difference.low <= 0 <= difference.high


def count_comparisons(study: Study) -> int:
    """With a fair share, and with the baseline."""
    count = 0
    for group in study.groups:
        measures = measures_of(study, study.variants[group[0]])
        count += len(group) * sum(map(_has_edge, measures)) + (len(group) - 1) * len(measures)
    return count


def result_of(
    study: Study, index: int, totals: Totals, *, confirmed: bool = False
) -> VariantResult:
    variant, games = study.variants[index], totals.games
    sides = len(sides_of(variant.setup))
    alone, together = (critical_t(games, n) for n in (1, count_comparisons(study)))
    intervals = _Intervals(alone, together, 1 / sides, variant.baseline != index)
    # One of two sides' shares gives the other, so they are one comparison.
    among_sides = critical_t(games, sides if sides > 2 else 1)
    figures, shares = {}, []
    for measure, sums in zip(measures_of(study, variant), totals.sums, strict=True):
        if figure := intervals.figure(measure, sums):
            figures[measure.name] = figure
            if measure.name.startswith("side_"):
                shares.append(_estimate(measure, sums, *ratio(sums, *OWN), among_sides))
        if measure.kind == "spread":
            figures |= {one.measure.name: one for one in _quantiles(totals.lengths)}
    undecided = min(figures["draws"].estimate.value + figures["cut_off"].estimate.value, 1.0)
    return VariantResult(
        number=index + 1,
        variant=variant,
        figures=figures,
        heat=totals.heat,
        examples=dict(sorted(totals.examples.items(), key=lambda example: example[1])),
        blocks=totals.blocks,
        games=games,
        confirmed=confirmed,
        seat_gap=seat_gap(shares) if shares else None,
        undecided=proportion(undecided, 0, games, alone),
    )


def seat_gap(shares: list[Estimate]) -> Estimate:
    """From the sides' shares, whose intervals must hold together."""
    fair = 1 / len(shares)
    return Estimate(
        max(abs(share.value - fair) for share in shares),
        max(max(share.low - fair, fair - share.high, 0.0) for share in shares),
        max(max(share.high - fair, fair - share.low) for share in shares),
    )


@lru_cache
def critical_t(games: int, comparisons: int) -> float:
    """By Bonferroni's bound, which splits `ALPHA` among the comparisons."""
    return float(stats.t.isf(ALPHA / 2 / comparisons, max(games - 1, 1)))


@lru_cache
def _ranks(games: int, part: float) -> tuple[float, float]:
    low, high = stats.binom.interval(1 - ALPHA, games, part)
    return low, high


def _has_edge(measure: Measure) -> bool:
    return measure.name.startswith("side_") or measure.name in ("first_mover", "skill")


@dataclass(frozen=True)
class _Intervals:
    alone: float
    together: float
    """How many standard errors an interval reaches: by itself, and among all the comparisons."""
    fair: float
    compared: bool

    def figure(self, measure: Measure, sums: Sums) -> Figure | None:
        if not sums[0, OWN[1]]:
            return None
        formula = deviation if measure.kind == "spread" else ratio
        value, gradient = formula(sums, *OWN)
        edge = change = None
        if _has_edge(measure):
            share = _estimate(measure, sums, value, gradient, self.together)
            edge = Estimate(*(bound - self.fair for bound in share))
        if self.compared and sums[0, USUAL[1]]:
            usual, usual_gradient = formula(sums, *USUAL)
            both = {**gradient, **{column: -slope for column, slope in usual_gradient.items()}}
            change = around(value - usual, _padded_variance(measure, sums, both), self.together)
        return Figure(measure, _estimate(measure, sums, value, gradient, self.alone), change, edge)


def _estimate(measure: Measure, sums: Sums, value: float, gradient: Gradient, z: float) -> Estimate:
    if measure.kind == "share":
        return proportion(value, variance(sums, gradient), sums[0, 0], z)
    estimate = around(value, _padded_variance(measure, sums, gradient), z)
    return estimate._replace(low=max(estimate.low, 0.0))


def _padded_variance(measure: Measure, sums: Sums, gradient: Gradient) -> float:
    """The variance as if two deals had gone otherwise: what was never seen may yet happen."""
    return variance(sums, gradient) + 2 * (measure.unit * gradient[OWN[0]]) ** 2


def _quantiles(lengths: Counter[int]) -> Iterator[Figure]:
    """Each with the interval between two order statistics, whose ranks are binomial."""
    turns = sorted(lengths)
    reached = list(accumulate(lengths[length] for length in turns))
    games = reached[-1]
    for measure, part in QUANTILES.items():
        low, high = _ranks(games, part)
        ranks = np.clip([np.ceil(part * games), low, high + 1], 1, games)
        yield Figure(measure, Estimate(*(turns[i] for i in np.searchsorted(reached, ranks))))
