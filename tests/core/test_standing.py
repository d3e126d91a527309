"""Turns, standing and declared results, and how a record keeps them."""

import pickle
from itertools import count
from pathlib import Path
from random import Random

import pytest

import bygones
from bygones.core.play.seating import Player, players_in, with_players
from bygones.core.play.turns import take_back_point
from tests.helpers import play, play_randomly, played

SAMPLES = Path(__file__).parents[1] / "samples"
GREEN_IS_OUT = (SAMPLES / "cases" / "third-player-is-out.txt").read_text()


def reopened(game):
    return bygones.read_record(game.to_record())


def test_a_turn_holds_its_removals_and_is_numbered_as_in_the_record():
    game = played("triple-junction", "a7 b2 b6 d2 c5 xd2 f2")
    assert game.turns()[3:] == [(1, 3, 4, 2), (0, 4, 6, 3), (1, 6, 7, 3)]


def test_a_capture_goes_back_with_its_move():
    game = played("triple-junction", "a7 b2 b6 d2 c5 xd2 f2")
    assert [take_back_point(game.timeline, seat) for seat in (0, 1)] == [4, 6]


def test_a_turn_that_held_no_choice_cannot_be_taken_back():
    """With four, a plain spin moves one piece by one number."""
    game = played("my-wife-and-i", "5/3 2/1 H5 H2 1/1 H7,W7 2/1 W2 3/1 W3", players=4)
    assert [take_back_point(game.timeline, seat) for seat in range(4)] == [None, None, 5, None]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_player_who_is_out_does_not_win_by_a_resignation(seat):
    game = bygones.read_record(GREEN_IS_OUT)
    assert game.standing == ["in", "in", "out"]
    game.resign(seat)
    for one in game, reopened(game), pickle.loads(pickle.dumps(game)):
        assert (one.outcome, one.result.winners) == (None, (1 - seat,))
        assert one.standing[seat] == "resigned"
        assert one.result.reason == f"Green is out, and {['Red', 'Blue'][seat]} resigned"


def test_a_leader_who_resigned_cannot_win():
    whole = play_randomly(bygones.new_game("pa-ka", 3, rounds=1), 1)
    first, second, _ = sorted(range(3), key=lambda seat: -whole.scores[seat])
    game = whole.copy(40)
    game.resign(first)
    assert game.result is None
    game = play(reopened(game), " ".join(whole.history[40:]))
    assert (game.outcome.winners, reopened(game).result.winners) == ((first,), (second,))


def test_partners_resign_together_and_a_finished_game_takes_no_declaration():
    game = played("my-wife-and-i", "5/3", players=4)
    game.resign(2)
    assert reopened(game).result.winners == (1, 3)
    with pytest.raises(bygones.BygonesError, match="is over"):
        game.agree_draw()


def test_an_agreed_draw_comes_back_and_goes_with_an_undo():
    game = played("triple-junction", "d2 d6")
    game.agree_draw()
    game = reopened(game)
    assert game.result.winners == ()
    assert reopened(game.copy(1)).result is None
    game.undo()
    assert reopened(play(game, "f4")).result is None


@pytest.mark.parametrize(
    ("result", "winners"),
    [("Red and Green win: Blue resigned.", (0,)), ("The game is drawn by agreement.", ())],
)
def test_a_released_record_gives_its_result_and_its_players(result, winners):
    tags = f'[Seat1 "Ann"]\n[Seat2 "?"]\n[Seat3 "strong bot"]\n[Result "{result}"]\n\n'
    game = bygones.read_record(GREEN_IS_OUT.replace("\n\n", "\n" + tags, 1))
    assert game.result.winners == reopened(game).result.winners == winners
    assert players_in(game.tags, 3) == [("Ann", "human"), ("", "human"), ("", "strong")]


def test_a_person_may_be_called_like_a_bot():
    players = [Player("casual bot"), Player("", "casual")]
    assert players_in(with_players({}, players), 2) == players


@pytest.mark.parametrize(
    ("players", "options"), [(2, {}), (4, {}), (3, {"after_miss": "exchange", "rounds": 3})]
)
def test_a_record_with_hidden_tiles_opens_with_them_dealt_afresh(players, options, monkeypatch):
    seeds = count()
    monkeypatch.setattr("bygones.core.records.moves.Random", lambda: Random(next(seeds)))
    whole = play_randomly(bygones.new_game("pa-ka", players, **options), players)
    for game in whole.copy(whole.length // 4), whole.copy(whole.length - 3):
        for seat in 0, None:
            text = game.to_record(seat)
            opened = bygones.read_record(text)
            assert "+?" in text
            assert opened.view(seat) == game.view(seat)
            assert "dealt afresh" in opened.notices[0]
    deals = {tuple(bygones.read_record(whole.copy(16).to_record(0)).history) for _ in range(3)}
    assert len(deals) == 3


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (lambda game: game.copy("3"), "length"),
        (lambda game: game.events(0.5), "number"),
        (lambda game: game.spin(5), "rng"),
        (lambda game: game.resign("Red"), "seat"),
        (lambda game: bygones.read_record(game), "text"),
        (lambda game: bygones.new_game("pa-ka", position=5), "position"),
    ],
)
def test_a_wrong_argument_is_named(call, argument):
    with pytest.raises(bygones.BygonesError, match=argument):
        call(played("my-wife-and-i", "5/3"))


def test_a_record_of_format_2_still_opens():
    game = bygones.read_record(SAMPLES / "record-2-triple-junction.txt")
    assert (game.standing, game.history) == (["in", "resigned", "in"], ["g4-g7", "xa1", "xc5"])
    assert game.view(None)["men"][1] == ["c3", "f2", "d1"]
    assert players_in(game.tags, 3) == [("Zoë", "human"), ("Ben", "human"), ("", "casual")]
