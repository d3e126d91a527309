"""Figures with confidence intervals, from sums that take the same memory for any number of games.

Every figure is a function of two totals over independent deals, such as wins over finished games,
and its variance comes by the delta method. The sums are whole numbers, so they come out the same
however the deals were shared among workers.
"""

import math
from collections.abc import Mapping
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

ALPHA = 0.05
"""The significance level: the chance that an interval misses."""

TOO_WIDE = 0.1
"""A share whose interval reaches further than this either way has too few games to tell."""

Z = NormalDist().inv_cdf(1 - ALPHA / 2)


class Estimate(NamedTuple):
    """A figure and its 95% confidence interval."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """Half the interval's width."""
        return (self.high - self.low) / 2


Sums = NDArray[Any]
"""The sum over the deals of the product of each pair of columns. Column 0 is all ones."""

Gradient = Mapping[int, float]
"""How much a figure would move if a column's total grew by 1."""


def sums_of(*columns: ArrayLike) -> Sums:
    """For columns that have a number for each deal. Stacks of columns give a stack of sums."""
    rows = np.stack([np.ones_like(columns[0]), *columns], axis=-2, dtype=np.int64)
    exact = rows if int(np.abs(rows).max()) ** 2 * rows.shape[-1] < 2**63 else rows.astype(object)
    sums: Sums = (exact @ exact.mT).astype(object)  # Python's integers never overflow
    return sums


def ratio(sums: Sums, top: int, bottom: int) -> tuple[float, Gradient]:
    x, y = sums[0, top], sums[0, bottom]
    return x / y, {top: 1 / y, bottom: -x / y**2}


def deviation(sums: Sums, squares: int, plain: int) -> tuple[float, Gradient]:
    """The standard deviation of the column `plain`, given a column of its squares."""
    deals, total = sums[0, 0], sums[0, plain]
    pairs = deals * max(deals - 1, 1)
    value = math.sqrt((deals * sums[0, squares] - total**2) / pairs)
    if not value:
        return 0.0, {squares: 0.0}
    return value, {squares: deals / (2 * value * pairs), plain: -total / (value * pairs)}


def variance(sums: Sums, gradient: Gradient) -> float:
    deals = sums[0, 0]
    terms = [
        gradient[i] * gradient[j] * (deals * sums[i, j] - sums[0, i] * sums[0, j])
        for i in gradient
        for j in gradient
    ]
    total = math.fsum(terms)
    cancelled = total <= 1e-12 * sum(map(abs, terms))  # all that is left is rounding error
    return 0.0 if cancelled else total / max(deals - 1, 1)


def around(value: float, variance: float, z: float = Z) -> Estimate:
    reach = z * math.sqrt(variance)
    return Estimate(value, value - reach, value + reach)


def proportion(value: float, variance: float, deals: int, z: float = Z) -> Estimate:
    """Wilson's interval, for the number of coin tosses that would give this variance.

    Unlike `around`, it stays between 0 and 1 and keeps a width when all games go one way.
    """
    tosses = value * (1 - value) / variance if variance and 0 < value < 1 else deals
    tosses = min(tosses, deals + (deals / z) ** 2)  # a few deals may agree closely by luck
    pull = z * z / tosses
    middle = (value + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * value * (1 - value) + pull * pull / 4) / (1 + pull)
    low, high = min(value, middle - reach), max(value, middle + reach)
    return Estimate(value, max(low, 0.0), min(high, 1.0))
