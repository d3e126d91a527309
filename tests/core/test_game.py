import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import bygones
from tests.helpers import GAMES, played

JUNCTION = "triple-junction"


def test_each_kind_of_mistake_is_a_different_value_error():
    mistakes = {
        bygones.MalformedTokenError: lambda: played(JUNCTION, "banana"),
        bygones.IllegalTokenError: lambda: played(JUNCTION, "d2 d2"),
        bygones.OptionError: lambda: played(JUNCTION, "", reuse="often"),
        bygones.FileError: lambda: bygones.read_record("d2 d3"),
    }
    for kind, mistake in mistakes.items():
        with pytest.raises(ValueError, match=r"\w") as raised:
            mistake()
        assert [other for other in mistakes if isinstance(raised.value, other)] == [kind]
        assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


@pytest.mark.parametrize("token", [None, 3, b"d2", ["d2"], "", "d2 d3", "d" * 10**6])
def test_what_is_not_a_token_gets_a_short_message(token):
    with pytest.raises(bygones.MalformedTokenError, match="is not a move") as raised:
        bygones.new_game(JUNCTION).play(token)
    assert len(str(raised.value)) < 300


def test_a_token_may_be_typed_loosely():
    game = played("my-wife-and-i", "5/3")
    game.play(" 2 / 1 ")
    game.play("w3, h5")
    assert game.history == ["5/3", "2/1", "W3,H5"]


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (["triple-juncton"], {}, "did you mean triple-junction"),
        (["my-wife-and-i", 3], {}, "for 2 or 4 players, not '3'"),
        ([JUNCTION, True], {}, "for 2, 3 or 4 players"),
        ([JUNCTION], {"reus": "free"}, "did you mean reuse"),
        ([JUNCTION], {"target": -1}, "from 0 to 10000"),
        ([JUNCTION], {"target": 1.5}, "whole number"),
        ([JUNCTION], {"board": "village"}, "choose from junction"),
    ],
)
def test_a_bad_set_up_says_what_is_allowed(arguments, options, message):
    with pytest.raises(bygones.OptionError, match=message):
        bygones.new_game(*arguments, **options)


def test_options_take_bools_capitals_and_numbers_in_any_form():
    game = bygones.new_game("Triple Junction", np.int64(3), bent=True, Reuse="FREE", target="70")
    rules = game.rules
    assert (game.players, rules["bent"], rules["reuse"], rules["target"]) == (3, "yes", "free", 70)


@pytest.mark.parametrize("duplicate", [bygones.Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent(duplicate):
    game = played(JUNCTION, "d2 d3")
    twin = duplicate(game)
    twin.play("a1")
    game.undo()
    assert (game.history, twin.history) == (["d2"], ["d2", "d3", "a1"])
    assert "d3" in game.legal_moves()
    assert "d3" not in twin.legal_moves()


def test_changing_what_a_game_hands_out_leaves_the_game_alone():
    game = played(JUNCTION, "d2")
    for given in game.history, game.legal_moves(), game.scores, game.rules, game.view(0)["men"]:
        given.clear()
    assert (game.history, len(game.legal_moves()), game.scores) == (["d2"], 23, [0, 0])
    assert game.rules["reuse"] == "once-each"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: game.undo(), "nothing to undo"),
        (lambda game: game.spin(), "nothing to spin"),
        (lambda game: game.view(2), "no seat 2"),
        (lambda game: game.view(bygones.CHANCE), "no seat -1"),
        (lambda game: game.copy(1), "has 0 tokens"),
        (lambda game: game.events(3), "has 0 tokens"),
    ],
)
def test_a_call_that_makes_no_sense_says_why(call, message):
    with pytest.raises(bygones.BygonesError, match=message):
        call(bygones.new_game(JUNCTION))


@pytest.mark.parametrize("name", GAMES)
def test_a_game_draws_itself_in_a_notebook(name):
    drawing = ElementTree.fromstring(bygones.new_game(name)._repr_svg_())
    assert drawing.tag == "{http://www.w3.org/2000/svg}svg"
