"""Elo-scale ratings by the Plackett-Luce model of who comes first.

A side takes a game in proportion to 10 ** (rating / 400), whoever else is at the table. So what two
sides at one table take between them follows the Bradley-Terry model, which `choix` fits. Such *rank
breaking* is consistent, and takes split games as they are.
"""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import permutations

import choix
import numpy as np
from numpy.typing import NDArray
from scipy import stats

from bygones.lab.estimates import ALPHA, Estimate, around
from bygones.lab.match import WHOLE
from bygones.lab.tournaments.playing import Scores

ELO = 400 / math.log(10)
"""Rating points for one unit of log-odds."""

Matrix = NDArray[np.float64]


def points_between(scores: Counter[Scores], entrants: int) -> Matrix:
    """`[i, j]` is the games that `i` took, for each side that `j` had at the table."""
    points = np.zeros((entrants, entrants))
    for table, count in sorted(scores.items()):
        for one, other, own, _ in _meetings(table):
            points[one, other] += count * own
    return points


def ratings(scores: Counter[Scores], entrants: int, zero: int | None = None) -> list[Estimate]:
    """Each entrant's lead over the entrant `zero`, or else over the mean.

    One more draw for each entrant keeps a perfect score's rating finite.
    The intervals come from the sandwich estimator with a table as its unit, which gives credit for
    draws and paired deals, and allows for a model that does not quite fit.
    """
    prior = (1 - np.eye(entrants)) / (2 * (entrants - 1))
    points = points_between(scores, entrants) + prior
    strengths = choix.ilsr_pairwise_dense(points, max_iter=100_000)
    expected = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
    bread = np.linalg.pinv(_laplacian((points + points.T) * expected * expected.T), hermitian=True)
    # The extra draw counts as a won and a lost half, so that no interval is empty.
    meat = _laplacian(prior * (expected**2 + expected.T**2))
    for table, count in sorted(scores.items()):
        residuals = np.zeros(entrants)
        for one, other, own, theirs in _meetings(table):
            residuals[one] += own - (own + theirs) * expected[one, other]
        meat += count * np.outer(residuals, residuals)
    if zero is not None:
        strengths, bread = strengths - strengths[zero], bread - bread[zero]
    freedom = max(scores.total() - entrants + 1, 1)
    variances = np.diag(bread @ meat @ bread.T) * max(scores.total() / freedom, 1)
    t = float(stats.t.isf(ALPHA / 2, freedom))
    return [
        around(ELO * strength, ELO**2 * variance, t)
        for strength, variance in zip(strengths.tolist(), variances.tolist(), strict=True)
    ]


def _meetings(table: Scores) -> Iterator[tuple[int, int, float, float]]:
    for (one, sides, taken), (other, their_sides, theirs) in permutations(table, 2):
        yield one, other, taken * their_sides / WHOLE, theirs * sides / WHOLE


def _laplacian(weights: Matrix) -> Matrix:
    laplacian: Matrix = np.diag(weights.sum(axis=1)) - weights
    return laplacian
