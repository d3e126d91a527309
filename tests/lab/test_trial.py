"""The workshop's quick trial."""

import pytest

from bygones.core.setup import Setup
from bygones.lab.trial import Tally, report, trial

SHORT = Setup.of("pa-ka", 2, {"rounds": 1})


def told(game, wins, draws=0, cut_off=0):
    setup = Setup.of(game, len(wins))
    games = max(sum(wins), 1) + draws + cut_off
    result = Tally(wins, games, draws, cut_off, tokens=120 * games)
    return report(setup, result, turns_per_token=0.5)


def test_one_round_of_pa_ka_is_six_turns_each_and_a_trial_repeats():
    first, second = (trial(SHORT, games=10, seconds=1000) for _ in range(2))
    assert first.length == "About 6 turns for each player."
    assert first.method.startswith("Games played by casual bots: 10.")
    assert first == second


def test_it_stops_when_the_time_is_up():
    assert trial(SHORT, games=10**9, seconds=0).method.startswith("Games played by casual bots: 1.")


# By hand: an even share of 100 wins has a standard error of 5, so 59 is within 1.96 of them.
@pytest.mark.parametrize(
    ("wins", "fairness"),
    [
        ([59, 41], "This trial shows no side to have an edge."),
        ([39, 61], "Blue won more often than luck would explain."),
        ([30, 30, 30, 10], "Gold won less often than luck would explain."),
        ([34, 22, 22, 22], "This trial shows no side to have an edge."),
        ([7, 3], "Too few games to tell whether a side has an edge."),
        ([0, 0], "Nobody won a game."),
    ],
)
def test_an_edge_is_only_claimed_beyond_luck(wins, fairness):
    assert told("triple-junction", wins).fairness == fairness


def test_partners_count_as_one_side():
    sides = told("my-wife-and-i", [75, 25, 75, 25]).sides
    assert [(side.name, side.share) for side in sides] == [("Red", 0.75), ("Blue", 0.25)]
    assert (sides[0].low, sides[0].high) == pytest.approx((0.657, 0.825), abs=0.001)  # Wilson's


def test_draws_and_unfinished_games_are_told_apart():
    result = told("triple-junction", [30, 30], draws=25, cut_off=15)
    assert result.fairness.endswith("25% of the games were drawn.")
    assert result.length.startswith("About 30 turns for each player.")
    assert "15 games were stopped unfinished" in result.length
