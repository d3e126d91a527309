"""Events, refusals and prompts: each says what happened, where, and by which rule."""

import pytest

import bygones
from bygones.core.play import story
from tests.games.my_wife_and_i.towns import board, shops, town
from tests.helpers import play_randomly, played


def told(pieces, tokens, **table):
    return [
        (event.kind, event.rule, event.text) for event in town(pieces, tokens, **table).events()
    ]


def test_a_chain_of_purchases_and_a_capture_can_be_followed():
    milliner = board('purchases = [{row = 2, gain = 3, shop = "Milliner"}]')
    game = town("RH=10.0 BH=1.0 BW=5.1", "1/2 W2,H1", board=milliner)
    assert [(e.text, e.rule, e.piece, e.path) for e in game.events()] == [
        ("Red's wife moves 2 to row 2.", 7, "red-W", ("start", "r1l1", "r2l1")),
        ("Milliner: Red's wife gains 3 squares.", 12, "", ("r2l1",)),
        ("Red's wife moves 3 to row 5.", 12, "red-W", ("r2l1", "r3l1", "r4l1", "r5l0")),
        ("Blue's wife, alongside, is on a safety and stays.", 11, "", ("r5l1",)),
        ("Red's husband moves 1 to row 11.", 7, "red-H", ("r10l0", "r11l0")),
    ]
    capture = town("BW=4.1", "4/1 H4", players=4).events()[-1]
    assert capture.text == "Red's husband lands alongside, so Blue's wife goes back to START."
    assert (capture.rule, capture.piece, capture.path) == (11, "blue-W", ("r4l1", "start"))


@pytest.mark.parametrize(
    ("pieces", "tokens", "table", "rule", "words"),
    [
        ("RH=4.0 BH=6.0 BW=6.1", "5/2 W2", {}, 8, "side by side block the road at row 6"),
        ("RH=3.0 BH=5.1 BW=6.0", "5/2 W2", {"crossing": "sideways"}, 8, "no room to cross"),
        ("RH=19.0 BH=22.0 BW=22.1", "3/2 W2", {}, 9, "opponents hold both squares"),
        ("RH=20.0", "6/2 W2", {}, 10, "6 would go past the Custom House"),
        ("RH=22.0", "6/5 W5", {}, 10, "exactly 2 or 3"),
        ("RH=24.0", "6/5 W5", {}, 10, "waits in the Custom House for the wife"),
        ("RH=24.0 RW=24.0", "6/5 pass", {}, 15, "waits on a corner marked 2"),
        ("RH=20.0 RW=24.0", "6/6 pass", {}, 18, "no way to use the lucky double"),
        ("RH=18.0", "2/1 W1,H2", {"board": shops((20, 6))}, 12, "stays at the shop: 6 would"),
        ("RH=9.0", "3/3", {}, 16, "Double 3 is unlucky. Red's husband goes back to START"),
        ("RH=9.0 RW=2.0", "2/2", {"setback": "couple"}, 16, "Red's wife goes back to START"),
        ("RH=22.0", "3/3", {"setback_reach": "road"}, 16, "past the road, and stays"),
        ("", "1/1 H14 6/6 W14 5/5", {}, 17, "one too many. Red's husband goes back"),
    ],
)
def test_every_lost_move_and_trip_to_start_says_why(pieces, tokens, table, rule, words):
    _, cited, text = told(pieces, tokens, **table)[-1]
    assert cited == rule
    assert words in text


def test_the_opening_and_the_end_are_told():
    assert [e.kind for e in played("my-wife-and-i", "4/1 4/2").events()] == ["spin", "tie"]
    first = played("my-wife-and-i", "5/1 4/2").events()[-1]
    assert first.text == "Red has the higher outer number, and starts with 5 and 1."
    end = town("RH=24.0 RW=25.1", "2/1").events()
    assert [(e.kind, e.path) for e in end] == [
        ("spin", ()),
        ("clear", ("r24l0", "out-red")),
        ("clear", ("r25l1", "out-red")),
        ("end", ()),
    ]


@pytest.mark.parametrize("players", [2, 4])
def test_the_paths_of_a_whole_game_carry_each_piece_to_where_it_stands(players):
    game = bygones.new_game("my-wife-and-i", players, board="village", crossing="sideways")
    pieces = game.view(None)["pieces"]
    for before, code, after in play_randomly(game, seed=players).timeline.steps():
        for event in story.events(before, code, after, None):
            if event.path and event.piece:
                assert event.path[0] == pieces[event.piece]
                pieces[event.piece] = event.path[-1]
        assert pieces == story.view(after, None)["pieces"]


@pytest.mark.parametrize(
    ("pieces", "tokens", "players", "rule", "words"),
    [
        ("", "H5", 2, 2, "Red must spin first"),
        ("", "7/1", 2, 2, "from 1 to 6"),
        ("", "5/3 1/2", 2, 19, "spin of 5 and 3 must be played first"),
        ("", "5/3 pass", 2, 19, "a move can be made"),
        ("", "5/3 H5", 2, 19, "both must"),
        ("", "5/3 H3,W5", 2, 19, "husband moves by the outer number, 5, not 3"),
        ("", "5/3 H5,W8", 2, 19, "wife moves by the inner number, 3, not 8"),
        ("", "5/3 W3", 4, 19, "another player's piece"),
        ("", "5/3 H5,H3", 2, 7, "one step"),
        ("", "5/3 H0,W3", 2, 7, "at least 1"),
        ("RH=22.0", "1/2 H4,W2", 2, 19, "counts 1, 2 or 3, not 4"),
        ("RH=22.0", "1/2 H1,W2", 2, 10, "exactly 2 or 3"),
        ("RH=24.0", "1/2 H1,W2", 2, 10, "waits"),
        ("RH=4.0 BH=6.0 BW=6.1", "5/2 H5,W2", 2, 8, "block the road"),
        ("RH=1.0 RW=2.0 BH=5.1", "4/6 H4,W6", 2, 8, "Red's wife cannot move 6"),
        ("RH=19.0 BH=22.0 BW=22.1", "3/2 H3,W2", 2, 9, "opponents hold both"),
        ("", "4/4 H4,W4", 2, 18, "14 in all, not 8"),
        ("", "4/4 H4", 2, 18, "14 in all, not 4"),
        ("", "4/4 H15", 2, 18, "14 in all"),
        ("RH=22.0", "4/4 H2", 2, 18, "counts 4, 8 or a share of 14, not 2"),
        ("RW=23.0", "1/1 W1", 4, 18, "another player's piece"),
    ],
)
def test_a_refusal_names_the_rule_broken(pieces, tokens, players, rule, words):
    *before, token = tokens.split()
    game = town(pieces, " ".join(before), players=players)
    with pytest.raises(bygones.IllegalTokenError, match=words) as refused:
        game.play(token)
    assert refused.value.rule == rule
    assert game.history == before


@pytest.mark.parametrize("token", ["", "H", "X5", "5", "5/", "H5;W3", "H05"])
def test_other_text_is_malformed(token):
    with pytest.raises(bygones.MalformedTokenError):
        town("", "5/3").play(token)


@pytest.mark.parametrize(
    ("pieces", "tokens", "players", "prompt"),
    [
        ("", "", 2, "Red to spin."),
        ("", "5/3", 2, "Red to move the husband 5 and the wife 3."),
        ("", "5/3", 4, "Red's husband to move 5."),
        ("RH=24.0 RW=22.0", "1/2", 2, "Red to move the wife 2 or 3."),
        ("RH=4.0 BH=6.0 BW=6.1", "5/2", 2, "Red to move the wife 2."),
        ("RH=24.0 RW=22.0", "6/5", 2, "Red to pass, as nothing can move."),
        ("", "4/4", 2, "Red to share 14 between the couple."),
        (
            "RH=23.0",
            "1/1",
            2,
            "Red to share 14 between the couple. Or the husband may move just 1 or 2.",
        ),
        ("RH=23.0 RW=24.0", "1/1", 2, "Red to move the husband 1 or 2."),
        ("", "4/4 H14", 2, "Red to spin again."),
    ],
)
def test_the_prompt_offers_only_what_can_be_done(pieces, tokens, players, prompt):
    assert story.prompt(town(pieces, tokens, players=players).timeline.position()) == prompt


def test_the_view_keeps_the_last_spin_and_reds_opening_spin():
    view = played("my-wife-and-i", "5/1 4/2").view(1)
    assert (view["spin"], view["spinner"], view["waiting_spin"]) == ([4, 2], 1, [5, 1])
    view = town("", "4/4 H14").view(None)
    assert (view["spin"], view["spinner"], view["lucky_doubles"]) == ([4, 4], 0, 1)


TURNS = {"board": shops((4, 2)), "purchases": "turns"}


@pytest.mark.parametrize(
    ("pieces", "tokens", "table", "words"),
    [
        ("", "4/1 H4,W1", TURNS, "Shop: Red earns 2 further turns."),
        ("", "4/1 H4,W1", TURNS, "Red takes a further turn, with 1 more to come."),
        ("", "4/1 H4,W1 1/2 H1,W2", TURNS, "Red takes the last of the further turns."),
        ("", "4/1 H4,W1 3/3", TURNS, "Red loses the further turn still owed."),
        ("RH=19.0 BH=22.1", "3/2 W2", {"aisle_lanes": "one"}, "an opponent holds the square"),
        ("RH=4.0 BH=6.0 BW=6.1", "5/2 pass", {"blocked": "couple"}, "wife loses the move: neither"),
    ],
)
def test_each_reading_explains_itself(pieces, tokens, table, words):
    assert any(words in text for _, _, text in told(pieces, tokens, **table))


@pytest.mark.parametrize(
    ("pieces", "spin", "token", "table", "prompt", "reason"),
    [
        ("RH=24.0", "4/4", "W14", {"fourteen": "own"}, "pass", "only the husband"),
        ("RH=4.0 BH=6.0 BW=6.1", "5/2", "W2", {"blocked": "couple"}, "pass", "neither partner"),
    ],
)
def test_a_reading_changes_what_is_asked_and_refused(pieces, spin, token, table, prompt, reason):
    game = town(pieces, spin, **table)
    assert prompt in story.prompt(game.timeline.position())
    with pytest.raises(bygones.IllegalTokenError, match=reason):
        game.play(token)
