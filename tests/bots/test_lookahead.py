"""The Triple Junction search. `tests/games/triple_junction/diagrams.py` explains the pictures."""

import pytest

import bygones
from bygones.bots import lookahead
from bygones.bots.hints import hint
from bygones.bots.search import EVERY, Budget
from bygones.games.triple_junction.ai.evaluation import hash_key
from bygones.lab import simulate
from tests.games.triple_junction.diagrams import arranged
from tests.helpers import play, played

# Red's g4-g7 completes the top side, and Blue has only three men.
A_WIN_IN_ONE = """
    R     R     .
      .   .   .
        . . .
    . R .   . . R
        . B .
      B   .   .
    .     .     B
"""
# No pairs anywhere. Red has two men more.
RED_AHEAD = """
    R     .     .
      .   .   R
        . R .
    . R .   . . R
        . . B
      .   B   .
    B     R     B
"""


def best(game, nodes=20_000):
    return bygones.bot("expert", nodes=nodes, seed=1).choose(game)


def test_it_takes_a_win_and_knows_it():
    advice = hint(arranged(A_WIN_IN_ONE), seconds=600)
    assert (advice.token, advice.chance) == ("g4-g7", pytest.approx(1))
    assert "completes a line" in advice.reason


def test_it_knows_that_a_used_line_wins_nothing():
    game = arranged(A_WIN_IN_ONE, used=["a7 d7 g7"])
    assert lookahead.search(game, Budget(depth=1), 1, lines=EVERY).chances["g4-g7"] < 0.999


def test_it_blocks_a_line():
    assert best(played("triple-junction", "a7 e3 d7")) == "g7"


@pytest.mark.parametrize("bent", ["no", "yes"])
def test_the_tables_key_tells_apart_which_lines_each_seat_has_used(bent):
    lines = [(), ["a7 d7 g7"], ["", "a7 d7 g7"], ["a1 d1 g1"]]
    lines += [["a4 a7 d7"], ["", "a4 a7 d7"]] if bent == "yes" else []
    games = [arranged(RED_AHEAD, used=used, bent=bent) for used in lines]
    keys = {hash_key(*game.timeline.position()[1:]) for game in games}
    assert len(keys) == len(lines)


def test_a_leader_does_not_repeat_a_position():
    game = play(arranged(RED_AHEAD), "a7-a4 g1-f2 a4-a7 f2-g1 a7-a4 g1-f2")
    chances = lookahead.search(game, Budget(depth=3), 1, lines=EVERY).chances
    # After a4-a7, Blue's f2-g1 brings the first position for the third time.
    assert chances["a4-a7"] == 0.5 < max(chances.values())


@pytest.mark.parametrize("level", ["beginner", "casual", "strong", "expert"])
def test_openings_vary(level):
    bots = [bygones.bot(level, nodes=5000, seed=seed) for seed in range(12)]
    assert len({bot.choose(bygones.new_game("triple-junction")) for bot in bots}) > 2


def test_the_beginner_beats_random_play_and_loses_to_care():
    def share(rival):
        result = simulate("triple-junction", ["beginner", rival], 40, seed=1, rotate=True)
        return result.shares["beginner"]

    assert share("random").low > 0.5
    assert share("casual").high < 0.5


@pytest.mark.parametrize("players", [2, 3, 4])
def test_an_estimate_shares_one_game_among_the_seats(players):
    game = played("triple-junction", "d2", players)
    assert sum(lookahead.estimate(game, Budget(2000), 1)) == pytest.approx(1)


@pytest.mark.parametrize("threads", [1, 2])
def test_of_three_it_stops_the_next_seat_from_winning(threads):
    game = played("triple-junction", "e3 a7 c4 b2 d7 f4", 3, target=6)  # 1 + 2 + 3
    assert bygones.bot("expert", nodes=20_000, seed=1, threads=threads).choose(game) == "g7"


def test_of_three_it_takes_a_win_and_judges_every_move_however_small_its_budget():
    game = played("triple-junction", "a7 e3 c4 d7 b2 f4", 3, target=6)
    chances = lookahead.search(game, Budget(nodes=1), 1, lines=EVERY).chances
    assert set(chances) == set(game.legal_moves())
    assert next(iter(chances.items())) == ("g7", 1)


def test_the_last_two_of_three_get_a_search_that_proves_wins():
    found = lookahead.search(arranged(A_WIN_IN_ONE, hands=(0, 0, 0)), Budget(nodes=1), 1)
    assert found.proved == {"g4-g7"}


def test_a_seat_that_is_out_has_no_chance():
    game = arranged(RED_AHEAD, hands=(0, 0, 0))
    red, blue, green = lookahead.estimate(game, Budget(2000), 1)
    assert red > blue > green == 0
