"""Which is the best game: scores, effects and races."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from bygones.lab import Estimate, run_study, studied_game
from bygones.lab.studies import report
from bygones.lab.studies.criteria import Criteria
from bygones.lab.studies.effects import effects, interactions
from bygones.lab.studies.figures import result_of, seat_gap
from bygones.lab.studies.findings import findings
from bygones.lab.studies.plan import read_study
from bygones.lab.studies.race import Race
from bygones.lab.studies.ranking import scored, with_twins
from bygones.lab.studies.totals import add_up

PIG = 'game = "pig"\nbot = "random"\n'


@pytest.fixture(autouse=True)
def no_report(monkeypatch):
    monkeypatch.setattr(report, "page", lambda results, caveat: "")


def scores(path, games, first=0):
    study = read_study(path)
    totals = add_up(study, range(len(study.variants)), first, games, threading.Event())
    return [scored(study.criteria, result_of(study, *item)) for item in totals.items()]


@pytest.mark.parametrize(
    ("name", "quantity", "mark"),
    [
        ("fairness", (0.05, 0, 0.3), (0.75, 0, 1)),
        ("draws", (0.2, 0.1, 0.4), (0.8, 0.6, 0.9)),
        ("length", (80, 50, 100), (0.5, 0.4, 0.8)),
        ("length", (5, 2, 50), (0.5, 0.2, 1)),
        ("choice", (0.5, 0.4, 0.6), (0.5, 0.4, 0.6)),
        ("skill", (0.4, 0.2, 0.55), (0.2, 0, 0.4)),
    ],
)
def test_marks(name, quantity, mark):
    assert Criteria({}, (10, 40)).mark(name, Estimate(*quantity), 0.25) == pytest.approx(mark)


def test_the_score_is_a_weighted_mean_whose_errors_add_as_squares():
    marks = {"fairness": Estimate(0.5, 0.46, 0.5), "draws": Estimate(0.9, 0.74, 1)}
    score = Criteria({"fairness": 3, "draws": 1}, (1, 1)).score(marks)
    assert score == pytest.approx((60, 60 - 5, 60 + 2.5))  # 3, 4, 5


def test_the_seat_gap_is_the_worst_seats():
    shares = [(0.3, 0.26, 0.34), (0.28, 0.24, 0.32), (0.24, 0.2, 0.28), (0.18, 0.15, 0.22)]
    assert seat_gap([Estimate(*one) for one in shares]) == pytest.approx((0.07, 0.03, 0.1))


def test_a_scores_interval_holds_the_truth_19_times_in_20(study_file):
    # With a goal of 1 the first of three seats takes w / (1 - (1 - w)^3) for w = 5/7, which is past
    # the worst gap, and a game has 7/5 turns. The length's mark is then 7/15.
    weights = "[criteria]\nfairness = 1\nlength = 1\ndraws = 0\nchoice = 0\nturns = [1, 2]"
    path = study_file(f"{PIG}players = 3\nrules = {{ goal = 1 }}\n{weights}")
    runs = [scores(path, 500, 500 * run)[0].score for run in range(100)]
    assert 88 <= sum(run.low <= 50 * 7 / 15 <= run.high for run in runs) < 100


def test_lopsided_shares_are_never_called_level(study_file):
    """Among many comparisons no share of a few games is clear, however far out it is."""
    path = study_file(f"{PIG}rules = {{ goal = 1 }}\nvary = {{ goal = {list(range(2, 60))} }}")
    told = {findings(one.result)[0].partition(":")[0] for one in scores(path, 10)}
    assert "Too few games to tell whether the seats are fair" in told
    assert not any(line.startswith("No side") for line in told)


def test_effects_are_means_over_matched_pairs_and_interactions_their_differences(study_file):
    vary = "[vary]\nremoval = [true, false]\ntarget = [0, 60]\nflying = [true, false]"
    path = study_file(f'game="triple-junction"\nbot="random"\ncombine=true\n{vary}')
    criteria, group = read_study(path).criteria, scores(path, 10)

    def planted(one):
        label = one.result.variant.label
        flightless, scoring = "no flying" in label, "target" in label
        value = (
            10 * flightless + 3 * scoring + 6 * (flightless and scoring) - 5 * ("removal" in label)
        )
        return replace(one, score=Estimate(value, value, value))

    group = [planted(one) for one in group]
    found = {
        one.switch.option: (one.pairs, one.changes["score"].value)
        for one in effects(criteria, group)
    }
    assert found == {"flying": (3, 14), "target": (2, 6), "removal": (2, -5)}
    # The unit of an effect's error is a deal, not a pair: the pairs share their luck.
    turns = [
        [one.quantities["length"].value for one in scores(path, 1, deal)] for deal in range(10)
    ]
    signs = [1 if "no flying" in one.result.variant.label else -1 for one in group]
    expected = stats.ttest_1samp(np.array(turns) @ signs / 3, 0).confidence_interval(1 - 0.05 / 3)
    assert effects(criteria, group)[0].changes["length"][1:] == pytest.approx(expected)
    strong, none = interactions(criteria, group)
    assert (strong.first.option, strong.alone, strong.together) == ("target", 3, 9)
    assert none.difference.value == 0


def test_a_race_halves_the_field_as_it_doubles_the_games():
    assert Race(4, 10).rounds(64, 800) == {100: 32, 200: 16, 400: 8, 800: 4}
    assert Race(4, 10).rounds(64, 50) == {25: 8, 50: 4}
    assert Race(4, 10).rounds(3, 10) == {10: 4}
    field = {1: Estimate(50, 45, 55), 2: Estimate(80, 75, 85), 3: Estimate(72, 60, 84)}
    assert Race(1, 10).survivors(field, 3) == [2, 3]
    assert Race(3, 10).survivors(field, 3) == [2, 3, 1]


def test_a_race_finds_the_best_cheaply_and_reports_it_from_fresh_deals(study_file, tmp_path):
    race = "race = true\nfinalists = 2\ngames = 160\nconfirm = 30\nrules = { goal = 1 }"
    criteria = "[criteria]\nfairness = 0\nchoice = 0\nturns = [100, 200]"  # the longer the better
    goals = [*range(2, 30), 60]
    path = study_file(f"{PIG}{race}\nvary = {{ goal = {goals} }}\n{criteria}")
    results = run_study(path, tmp_path)
    ranking = [results["variants"][number - 1] for number in results["summary"][0]["ranking"]]
    best = ranking[0]
    assert (best["label"], best["confirmed"], best["games"], best["rank"]) == (
        "goal 60",
        True,
        30,
        1,
    )
    assert ranking[-1]["label"] == "Baseline"
    assert sum(one["confirmed"] for one in ranking) == 3
    assert results["games_played"] < 30 * 160 / 2
    fresh = [studied_game(path, best["number"], n).length for n in range(161, 191)]
    assert best["measures"]["tokens"]["value"] == pytest.approx(sum(fresh) / 30)


def test_a_variant_that_plays_just_as_a_plainer_one_is_told_and_not_raced(study_file, tmp_path):
    text = 'game = "pa-ka"\nbot = "random"\ngames = 10\nrace = true\ncombine = true\n'
    path = study_file(text + '[vary]\nhands = ["open", "hidden"]\nrounds = [0, 1]')
    found = {v["label"]: (v["twin"], v["confirmed"]) for v in run_study(path, tmp_path)["variants"]}
    assert {label for label, (_, confirmed) in found.items() if confirmed} == {
        "Baseline",
        "rounds 1",
    }
    twins = [one.twin for one in with_twins(scores(path, 10))]
    assert twins == [None, 1, None, 4]
