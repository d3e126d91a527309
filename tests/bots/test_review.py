"""Hints and review. Pig stands in where the right numbers can be worked out by hand."""

import json

import pytest

import bygones
from bygones.bots.hints import hint
from bygones.bots.review import review
from bygones.core.sentences import Voice
from tests.helpers import GAMES, play_randomly, played

bygones.register_game("pig", "pig")


def test_a_hint_takes_a_certain_win_and_says_why():
    advice = hint(played("pig", "roll =6 roll =6", goal=12), seconds=600)
    assert advice.token == "hold"
    assert advice.chance == pytest.approx(1, abs=0.01)
    assert "Red wins" in advice.reason


def test_rolling_on_with_the_win_in_hand_is_the_worst_mistake():
    result = review(played("pig", "roll =6 roll =1 roll =2 hold", goal=2))
    (mistake,) = result.mistakes
    assert (mistake.number, mistake.seat, mistake.token, mistake.best) == (2, 0, "roll", "hold")
    # Whoever starts wins 6 in 7, so a 1, which comes once in 6, loses 6/7 of the game.
    assert mistake.loss == pytest.approx(1 / 7, abs=0.08)
    assert result.points[-1].chances == [0, 1]
    assert [seat.decisions for seat in result.seats] == [1, 1]
    assert result.seats[0].luck < -0.4
    assert result.seats[1].luck == pytest.approx(-result.seats[0].luck)


def test_luck_is_nothing_on_average():
    lucks = [review(played("pig", f"roll ={face}", goal=10)).seats[0].luck for face in range(1, 7)]
    assert sum(lucks) == pytest.approx(0)
    assert lucks[0] < 0 < lucks[-1]


def test_a_game_without_chance_has_no_luck():
    result = review(played("triple-junction", "a7 b2"))
    assert not result.has_chance
    assert [seat.luck for seat in result.seats] == [0, 0]


def test_hints_and_judgements_do_not_depend_on_hidden_tiles():
    def deal(blue):
        return played("pa-ka", " ".join(f"+{digit}" for digit in "11223399" + blue))

    one, other = deal("44455566"), deal("99999999")
    assert hint(one, seconds=600) == hint(other, seconds=600)
    for game in one, other:
        game.play("s8")
    assert review(one).decisions == review(other).decisions


@pytest.mark.parametrize("name", GAMES)
def test_a_review_repeats_and_is_fit_for_json(name):
    game, seen = play_randomly(bygones.new_game(name), seed=1, tokens=20), []
    result = review(game, nodes=3000, progress=lambda *done: seen.append(done))
    assert json.loads(json.dumps(result.as_json())) == review(game, nodes=3000).as_json()
    assert (result.points[0].length, result.points[-1].length, seen[-1]) == (0, 20, (20, 20))


def test_a_mistake_comes_with_the_better_move_and_its_punishment_in_any_voice():
    result = review(played("triple-junction", "a7 e3 d7 b2"), nodes=20_000)
    (mistake,) = (move for move in result.mistakes if move.token == "b2")
    assert (mistake.turn, mistake.best, mistake.line[0]) == (2, "g7", "b2")
    # Red takes a man: at once by g7, or a turn later by the two threats that b6 makes.
    assert mistake.line[1] in ("g7", "b6")
    assert any(token.startswith("x") for token in mistake.line[2:5])
    told = result.as_json(Voice(["Ann", "Bo"], you=1))["decisions"][-1]
    assert told["text"].startswith("You chose")
    assert "stops Ann from making a line at g7" in told["reason"]


def test_a_game_with_no_moves_has_one_point():
    assert [point.length for point in review(bygones.new_game("pig")).points] == [0]
