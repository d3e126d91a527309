"""The sampling search, on PA-KA endings whose chances can be worked out."""

import pytest

import bygones
from bygones.bots.sampling import estimate, search
from bygones.bots.search import EVERY, Budget
from tests.games.pa_ka.tables import arranged, dealt
from tests.helpers import play


def last_turn():
    """Red is out with 3 points. Blue holds a 2 and a 4, which make no row, for the last turn."""
    return play(arranged(hands=("3", "24"), pool=""), "s3 =1 d1")


def test_chances_are_those_of_the_spinner():
    # Only a spin of 1, and then the 4, wins.
    verdict = search(last_turn(), Budget(6000, depth=1), 1, lines=EVERY)
    assert list(verdict.chances) == ["s3", "s4", "s5", "s6", "s7", "s8"]
    # A move and the leader may each be one sample out, of the 256 in the first round.
    expected = pytest.approx([1 / n for n in range(3, 9)], abs=2 / 256)
    assert list(verdict.chances.values()) == expected
    assert verdict.nodes == 6000


def test_an_estimate_works_at_a_chance_step():
    game = play(last_turn(), "s5")
    assert estimate(game, Budget(1000, depth=1), 1) == pytest.approx([0.8, 0.2], abs=0.005)
    dealing = estimate(bygones.new_game("pa-ka", 4), Budget(200, depth=1), 1)
    assert sum(dealing) == pytest.approx(1)
    assert dealing == pytest.approx([0.25] * 4, abs=0.1)


def test_a_decided_game_is_still_played_for_points():
    game = play(arranged(hands=("1", "24"), pool=""), "s3 =1 b1 s3 =1")
    game.play(bygones.bot("expert", nodes=100).choose(game))
    assert game.scores == [1, 4]


def test_a_hand_with_a_row_of_every_length_takes_a_large_spinner():
    chances = search(dealt("01234567", "99999888"), Budget(3000, depth=1), 1, lines=EVERY).chances
    assert min(chances["s7"], chances["s8"]) > max(chances["s3"], chances["s4"])


@pytest.mark.parametrize("threads", [1, 3])
def test_a_seed_and_nodes_repeat_exactly_and_the_game_is_left_alone(threads):
    game = play(dealt("01234567", "99999888"), "s8 =2")
    before, budget = game.timeline.state.tobytes(), Budget(3000, depth=1, threads=threads)
    one, again, other = (search(game, budget, seed) for seed in (1, 1, 2))
    assert one == again != other
    assert set(one.chances) == set(game.legal_moves())
    assert 2900 < one.nodes <= 3000
    assert game.timeline.state.tobytes() == before


def test_an_endless_search_stops_at_its_time():
    game = dealt("01234567", "99999888")
    assert next(iter(search(game, Budget(seconds=0.01, depth=2), 1).chances)) in game.legal_moves()
