"""What a player sees and touches: gestures, advice and the terminal's board."""

import pytest
from rich.console import Console

from bygones.bots.hints import reason_for
from bygones.games.my_wife_and_i.display import gestures, terminal
from tests.games.my_wife_and_i.towns import board, shops, town


def gestures_of(game):
    return gestures.gestures(game.timeline.position(), game.timeline.legal())


def test_14_is_split_by_picking_a_piece_and_its_target_and_then_the_other():
    game = town("RH=2.0 BH=4.0", "6/6", board=shops((7, 3)))
    made = {gesture.token: gesture for gesture in gestures_of(game)}
    assert sorted(made) == sorted(game.legal_moves())
    assert made["H5,W9"].picks == ["red-H", "r7l1", "red-W", "r9l1"]
    assert made["H5,W9"].label == "Husband 5, wife 9"
    assert made["H5,W9"].badges == ["", "5", "", "9"]
    assert made["H5,W9"].prompts[1:3] == (
        "14 left: how far does the husband go?",
        "9 left: now move the wife.",
    )
    assert made["W14"].picks == ["red-W", "r14l1"]
    for token, gesture in made.items():
        assert gestures.attempt(game.timeline.position(), gesture.picks) == token


def test_one_button_moves_both_only_if_the_order_cannot_matter():
    assert [g.label for g in gestures_of(town("RW=10.0", "5/3")) if not g.picks] == ["Move both"]
    assert all(gesture.picks for gesture in gestures_of(town("", "5/3")))


@pytest.mark.parametrize(
    ("picks", "token"),
    [
        (["r2l0", "r6l1"], "H4"),
        (["red-H", "r1l0"], "H0"),
        (["blue-H", "r6l1"], ""),
        (["red-H", "out-red"], ""),
        (["red-H"], ""),
    ],
)
def test_wrong_picks_mean_a_token_that_can_be_refused(picks, token):
    assert gestures.attempt(town("RH=2.0", "5/3").timeline.position(), picks) == token


@pytest.mark.parametrize(
    ("pieces", "spin", "token", "reason"),
    [
        ("RW=10.0 BW=4.1", "4/2", "H4,W2", "Blue's wife goes back to START."),
        ("RH=22.0 RW=24.0", "2/3", "H2", "corners of one number"),
        ("RH=22.0 RW=24.0", "2/3", "H3", "The husband gets into the Custom House"),
        ("RW=2.1", "4/2", "H4,W2", "blocks the road"),
        ("RW=10.0", "3/1", "H3,W1", "Both land on safeties."),
        ("RW=10.0", "4/2", "H4,W2", "The husband goes 4 forward. The wife goes 2 forward."),
    ],
)
def test_advice_says_what_a_play_achieves(pieces, spin, token, reason):
    assert reason in reason_for(town(pieces, spin), token)


def drawn(game):
    console = Console(width=80, color_system=None)
    with console.capture() as capture:
        console.print(terminal.draw(game.setup, game.view(0)))
    return [line.rstrip() for line in capture.get().splitlines()]


def test_the_terminal_shows_pieces_safeties_and_shops_without_colour():
    small = board("purchases = [{row = 2, gain = 3}, {row = 3, gain = 1, lane = 1}]", 4, 2)
    assert drawn(town("RH=5.0 RW=5.0 BH=3.1", "5/3", board=small))[:6] == [
        "START   BW",
        '        1  2  3  4  5  6 "2""1"',
        "lane 0  r  b  r  b RHW b  r  b",
        "lane 1  b  r BH  r  b  r  b  r",
        "          +3 -/1   AISLE= HOUSE",
        "Spin: outer 5, inner 3",
    ]


def test_the_usual_town_leaves_half_of_a_small_screen_to_the_story():
    assert len(drawn(town("RH=5.0", "5/3", board="market-town"))) <= 12


def test_the_longest_board_fits_80_columns():
    lines = drawn(town("BW=200.1", board=board("", 200, 14)))
    assert sum(line.startswith("lane 1") for line in lines) == 12
    assert sum("BW" in line for line in lines) == 1
    assert all(line.startswith(("lane", " ", "START", "R Red")) for line in lines if line)
