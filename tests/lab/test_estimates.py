import numpy as np
import pytest
from scipy import stats

from bygones.lab.estimates import deviation, proportion, ratio, sums_of, variance


@pytest.mark.parametrize("wins", [0, 1, 130, 400])
def test_for_coin_tosses_the_interval_is_scipys_wilson(wins):
    sums = sums_of(np.arange(400) < wins, np.ones(400, int))
    value, slopes = ratio(sums, 1, 2)
    expected = stats.binomtest(wins, 400).proportion_ci(method="wilson")
    found = proportion(value, variance(sums, slopes), 400)
    assert found == pytest.approx((wins / 400, *expected), abs=1e-4)


def test_the_variance_of_a_mean_is_its_squared_standard_error():
    lengths = np.random.default_rng(1).integers(0, 500, 80)
    sums = sums_of(lengths, np.ones(80, int))
    assert variance(sums, ratio(sums, 1, 2)[1]) == pytest.approx(stats.sem(lengths) ** 2)


@pytest.mark.parametrize("formula", [ratio, deviation])
def test_a_variance_is_that_of_many_repeated_runs(formula):
    runs = np.random.default_rng(1).poisson(20, (2000, 300))
    found = [(sums, *formula(sums, 1, 2)) for sums in sums_of(runs**2, runs)]
    truth = runs.std(axis=1, ddof=1) if formula is deviation else (runs**2).sum(1) / runs.sum(1)
    assert [value for _, value, _ in found] == pytest.approx(truth)
    claimed = np.mean([variance(sums, slopes) for sums, _, slopes in found])
    assert claimed == pytest.approx(truth.var(), rel=0.1)


def test_sums_stay_exact_past_64_bits():
    assert sums_of(np.full(3, 10**10 + 1))[1, 1] == 3 * (10**10 + 1) ** 2
