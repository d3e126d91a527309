"""From a study's totals to its figures and comparisons, each with its interval."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from scipy import stats

from bygones.lab.estimates import (
    DOUBT,
    Estimate,
    Slopes,
    Sums,
    around,
    deviation,
    proportion,
    ratio,
    variance,
)
from bygones.lab.match import Integers
from bygones.lab.studies.measures import Measure, measures_of, sides_of
from bygones.lab.studies.plan import Study, Variant
from bygones.lab.studies.totals import OWN, USUAL, Totals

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
class Measured:
    number: int
    """From 1."""
    variant: Variant
    figures: dict[str, Figure]
    """A measure that no game gave a value for is left out."""
    heat: Integers
    examples: dict[str, int]

    @property
    def is_baseline(self) -> bool:
        return self.number == self.variant.baseline + 1

    @property
    def fair(self) -> float:
        return 1 / len(sides_of(self.variant.setup))

    @property
    def sides(self) -> list[Figure]:
        return [figure for name, figure in self.figures.items() if name.startswith("side_")]


@dataclass(frozen=True)
class Results:
    study: Study
    games: int
    comparisons: int
    variants: list[Measured]

    @property
    def precision(self) -> float:
        """Half the width of the widest interval of a share of the game, or of draws."""
        shares = [
            figure.estimate
            for measured in self.variants
            for figure in measured.figures.values()
            if figure.edge or figure.measure.name == "draws"
        ]
        return max(share.high - share.low for share in shares) / 2


def is_clear(difference: Estimate | None) -> bool:
    return difference is not None and not difference.low <= 0 <= difference.high


def results_of(study: Study, totals: list[Totals]) -> Results:
    games = totals[0].games
    measures = [measures_of(study, variant) for variant in study.variants]
    comparisons = sum(
        sum(map(_has_edge, own)) + len(own) * (variant.baseline != index)
        for index, (variant, own) in enumerate(zip(study.variants, measures, strict=True))
    )
    # Bonferroni's bound: the doubt is split among the comparisons.
    alone, together = (float(stats.t.isf(DOUBT / 2 / n, games - 1)) for n in (1, comparisons))
    variants = []
    for index, (variant, total) in enumerate(zip(study.variants, totals, strict=True)):
        judge = _Judge(alone, together, 1 / len(sides_of(variant.setup)), variant.baseline != index)
        figures = {}
        for measure, sums in zip(measures[index], total.sums, strict=True):
            if figure := judge.figure(measure, sums):
                figures[measure.name] = figure
            if measure.kind == "spread":
                figures |= {one.measure.name: one for one in _quantiles(total.lengths)}
        examples = dict(sorted(total.examples.items(), key=lambda example: example[1]))
        variants.append(Measured(index + 1, variant, figures, total.heat, examples))
    return Results(study, games, comparisons, variants)


def _has_edge(measure: Measure) -> bool:
    return measure.name.startswith("side_") or measure.name in ("first_mover", "skill")


@dataclass(frozen=True)
class _Judge:
    alone: float
    together: float
    """How many standard errors an interval reaches: by itself, and among all the comparisons."""
    fair: float
    compared: bool

    def figure(self, measure: Measure, sums: Sums) -> Figure | None:
        if not sums[0, OWN[1]]:
            return None
        formula = deviation if measure.kind == "spread" else ratio
        value, slopes = formula(sums, *OWN)
        edge = change = None
        if _has_edge(measure):
            share = _estimate(measure, sums, value, slopes, self.together)
            edge = Estimate(*(bound - self.fair for bound in share))
        if self.compared and sums[0, USUAL[1]]:
            usual, usual_slopes = formula(sums, *USUAL)
            both = {**slopes, **{column: -slope for column, slope in usual_slopes.items()}}
            change = around(value - usual, _cautious(measure, sums, both), self.together)
        return Figure(measure, _estimate(measure, sums, value, slopes, self.alone), change, edge)


def _estimate(measure: Measure, sums: Sums, value: float, slopes: Slopes, z: float) -> Estimate:
    if measure.kind == "share":
        return proportion(value, variance(sums, slopes), sums[0, 0], z)
    estimate = around(value, _cautious(measure, sums, slopes), z)
    return estimate._replace(low=max(estimate.low, 0.0))


def _cautious(measure: Measure, sums: Sums, slopes: Slopes) -> float:
    """The variance as if two deals had gone otherwise: what was never seen may yet happen."""
    return variance(sums, slopes) + 2 * (measure.unit * slopes[OWN[0]]) ** 2


def _quantiles(lengths: Counter[int]) -> Iterator[Figure]:
    """Each with the interval between two order statistics, whose ranks are binomial."""
    turns = sorted(lengths)
    reached = list(accumulate(lengths[length] for length in turns))
    games = reached[-1]
    for measure, part in QUANTILES.items():
        low, high = stats.binom.interval(1 - DOUBT, games, part)
        ranks = np.clip([np.ceil(part * games), low, high + 1], 1, games)
        yield Figure(measure, Estimate(*(turns[i] for i in np.searchsorted(reached, ranks))))
