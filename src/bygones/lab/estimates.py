"""Figures with confidence intervals, from sums that take the same memory for any number of games.

Every figure is a ratio of two totals over independent deals, such as wins to finished games. The
sums are whole numbers, so they come out the same however the deals were shared among workers.
"""

import math
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Estimate(NamedTuple):
    """A figure and its 95% confidence interval."""

    value: float
    low: float
    high: float


Sums = NDArray[Any]
"""The sum over the deals of the product of each pair of columns. Column 0 is all ones."""


def sums_of(*columns: NDArray[np.int64]) -> Sums:
    """For columns, or tables of columns, with a row for each deal."""
    rows = np.column_stack([np.ones(len(columns[0]), np.int64), *columns])
    if int(np.abs(rows).max()) ** 2 * len(rows) >= 2**63:
        rows = rows.astype(object)
    sums: Sums = (rows.T @ rows).astype(object)  # Python's integers never overflow
    return sums


def ratio(sums: Sums, top: int, bottom: int) -> tuple[float, float]:
    """The ratio of two columns' totals, and its variance by the delta method."""
    deals, x, y = sums[0, 0], sums[0, top], sums[0, bottom]
    scatter = y * y * sums[top, top] - 2 * x * y * sums[top, bottom] + x * x * sums[bottom, bottom]
    return x / y, scatter * deals / (max(deals - 1, 1) * y**4)


def proportion(value: float, variance: float, deals: int, z: float = Z) -> Estimate:
    """Wilson's interval, for the number of coin tosses that would give this variance.

    Unlike value ± z × error, it stays between 0 and 1 and keeps a width when all games go one way.
    """
    tosses = value * (1 - value) / variance if variance > 0 and 0 < value < 1 else deals
    tosses = min(tosses, (deals / z) ** 2 + deals)  # few deals may agree closely by luck
    pull = z * z / tosses
    middle = (value + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * value * (1 - value) + pull * pull / 4) / (1 + pull)
    return Estimate(value, max(0, min(value, middle - reach)), min(1, max(value, middle + reach)))
