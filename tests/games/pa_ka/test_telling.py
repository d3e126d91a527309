"""Views, events, gestures, advice and the terminal, and that none gives a hidden tile away."""

import pytest
from rich.console import Console

import bygones
from bygones.bots.hints import hint, reason_for
from bygones.core.play import story
from bygones.core.play.showing import gestures
from bygones.games.pa_ka.display.gestures import attempt
from bygones.games.pa_ka.display.terminal import draw
from tests.games.pa_ka.tables import arranged, dealt, miss_turns, spun
from tests.helpers import play


def told(game, seat=None):
    return [(event.text, event.rule) for event in game.events(seat=seat)]


def drawn(game, seat):
    console = Console(width=80)
    with console.capture() as capture:
        console.print(draw(game.setup, game.view(seat)))
    return capture.get()


def test_a_turn_is_told_with_its_rules():
    game = play(dealt("01234567", "99999888"), "s3 =2 a1-b1 +0 +0 s3 =3 miss")
    assert told(play(game, "s6")) == [("Red chooses the spinner of 1 to 6.", 5)]
    assert told(play(game, "=4")) == [("Red spins 4 out of 6.", 6)]
    assert told(play(game, "a1-d1")) == [
        ("Red adds 2 and 3 to make a row of 4 from a1 to d1, and scores 5.", 10)
    ]
    assert game.events()[0].path == ("0:c1", "0:d1")
    assert told(play(game, "+8"), 0) == [("Red draws a tile: 8.", 10)]
    assert told(game, 1) == told(game, None) == [("Red draws a tile.", 10)]
    assert told(play(game, "+1 s5 =3 miss")) == [
        ("Blue cannot lay a row of 3. That costs 5 points, the top number of the spinner.", 11)
    ]


def test_the_last_tile_of_the_pool_is_announced():
    game = spun(1, pool="5")
    before, after = (play(game, token).timeline.position() for token in ("a1", "+5"))
    last = story.events(before, game.timeline.codes[-1], after, None)[-1]
    assert (last.text, last.rule) == ("The pool is empty, so the game ends with this round.", 14)


def test_a_view_has_the_spin_the_spinners_and_the_score_pad():
    game = miss_turns(play(dealt("00002222", "44446666"), "s3 =1 c1 +2"), 11)
    view = play(game, "s8 =1 a3").view(None)
    assert view["pad"] == [[[2, -4, -5, -6, -7, -8], [-3, -4, -5, -6, -7, -8]], [[2], []]]
    assert (view["round"], view["step"], view["pool"]) == (2, "draw", 83)
    assert (view["used"], view["pointers"]) == ([[8], []], [3, 4, 5, 6, 7, 1])
    assert (view["covered"], view["last_laid"]) == ([["c1", "a3"], []], [["a3"], []])
    spin = {"seat": 0, "spinner": 8, "number": 1}
    assert view["spin"] == play(game, "+2").view(None)["spin"] == spin


def test_a_row_is_picked_by_either_end_and_shows_its_score_first():
    game = spun(6, "xx")
    position = game.timeline.position()
    ways = [way for way in gestures(position, game.timeline.legal()) if way.token == "a1-f1"]
    assert [way.picks for way in ways] == [("0:a1", "0:f1"), ("0:f1", "0:a1")]
    assert ways[0].confirm == "Lay 2 + 3 + 4 + 5 for 14 points"
    assert (ways[0].row, ways[0].score) == (True, 14)
    assert attempt(position, ["0:a10", "0:a2"]) == "a2-a10"
    assert attempt(position, ["s6"]) == "s6"
    assert attempt(position, ["1:a1"]) == attempt(position, []) == ""


def test_the_terminal_tells_tiles_from_cells_without_colour():
    text = drawn(play(spun(4, "xx"), "a1-d1"), 0)
    assert "[0][1]<2><3> 4  5" in text
    assert "0 1 4 5 6 7" in text
    assert "? ? ? ? ? ? ? ?" in text


@pytest.mark.parametrize(
    ("game", "token", "reason"),
    [
        # The best rows of 1, 2 and 3 from 0 to 7 score 7, 13 and 18.
        (lambda: arranged(), "s3", "Every spin from 1 to 3 has a row, worth 13 on average."),
        (
            lambda: arranged(hands=("01230000", "9")),
            "s6",
            "4 of its 6 spins can be laid (not 5 and 6). "
            "It saves the larger spinners for a better hand.",
        ),
        (lambda: spun(2), "g1-h1", "It scores 13, the most on offer. It keeps the tiles for"),
        (lambda: spun(1, "xxxx", "5"), "f1", "leaves a row of 6 that lacks only one tile."),
    ],
)
def test_advice_says_what_a_move_achieves(game, token, reason):
    assert reason in reason_for(game(), token)


def twins(tokens):
    """Two games in which all that differs is the tiles that Blue and Green still hold."""
    return [
        play(dealt("01234567", blue, green), tokens.format(*draws))
        for blue, green, draws in [("12300000", "99999999", "111"), ("12388888", "45645645", "707")]
    ]


TURNS = "s3 =1 a1 +2 s3 =3 b1-d1 +{} +{} +{} s8 =8 miss"


@pytest.mark.parametrize("seat", [0, None])
def test_games_that_differ_only_in_hidden_tiles_look_the_same(seat):
    def seen(game):
        for length, step in enumerate(game.timeline.steps(), 1):
            yield story.token_as_seen(*step[:2], seat), story.events(*step, seat)
            yield game.copy(length).view(seat), story.prompt(step[2])
        yield drawn(game, seat)

    one, other = twins(TURNS)
    assert list(seen(one)) == list(seen(other))
    assert one.view(1) != other.view(1)


def test_a_refusal_says_nothing_of_what_the_hand_holds():
    reasons = set()
    for hand in "78000123", "90000123":
        with pytest.raises(bygones.IllegalTokenError) as refused:
            spun(3, hand=hand).play("h1-j1")
        reasons.add(refused.value.reason)
    assert reasons == {"it takes the tiles 7, 8 and 9, which the hand cannot supply"}


@pytest.mark.parametrize("level", ["beginner", "casual", "strong", "expert"])
@pytest.mark.parametrize("tokens", [TURNS, TURNS + " s5 =3"], ids=["spinner", "row"])
def test_bots_play_the_same_whatever_is_hidden(level, tokens):
    for seed in range(5):
        moves = {bygones.bot(level, nodes=300, seed=seed).choose(game) for game in twins(tokens)}
        assert len(moves) == 1


def test_hints_are_the_same_whatever_is_hidden():
    one, other = (hint(game, seconds=600) for game in twins(TURNS))
    assert one == other
