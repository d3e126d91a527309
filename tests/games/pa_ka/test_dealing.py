"""Dealing the tiles that a record leaves out."""

from random import Random

import pytest

import bygones
from bygones.games.pa_ka import dealing
from tests.helpers import play_randomly

DEAL = '[Game "pa-ka"]' + " +?" * 16


@pytest.mark.parametrize(
    "options",
    [{}, {"after_miss": "exchange"}, {"after_miss": "exchange", "extend": "any"}],
    ids=str,
)
def test_a_spectators_record_of_four_is_dealt_to_the_last_tile(options):
    for seed in range(40, 45):
        game = play_randomly(bygones.new_game("pa-ka", 4, **options), seed)
        assert game.view(None)["pool"] == 0
        tokens = ["+?" if token.startswith("+") else token for token in game.history]
        again = bygones.new_game("pa-ka", 4, **options)
        for token in dealing.deal(game.setup, tokens, Random(0)):
            again.play(token)
        assert again.view(None) == game.view(None)


def test_a_deal_must_not_reach_the_target_too_soon():
    """Red has 9 points and misses, so the game goes on only if the miss cost 9."""
    position = "red-score=9 step=deal"
    game = bygones.new_game("pa-ka", position=position, penalty="tile", target=1)
    tokens = ["+?"] * 16 + ["s8", "=8", "miss"] * 2 + ["s7"]
    for seed in range(20):
        again = game.copy()
        for token in dealing.deal(game.setup, tokens, Random(seed)):
            again.play(token)
        assert max(again.view(0)["hands"][0]) == 9


def test_an_impossible_record_is_refused_at_its_fault_after_little_work(monkeypatch):
    work, run = [], dealing.Search.run
    monkeypatch.setattr(dealing.Search, "run", lambda *a: run(*a) or work.append(a[0].work))
    with pytest.raises(bygones.FileError, match=r"line 3: miss is not allowed.*no deal"):
        bygones.read_record(f"{DEAL}\ns3 =3 a1-c1 +? +? +?\ns3 =1 miss\ns8 =8 miss")
    assert sum(work) < 50_000
