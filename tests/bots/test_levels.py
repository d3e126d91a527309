import signal
import threading

import pytest

import bygones
from bygones.bots import tree_search
from bygones.bots.levels import NAMES
from bygones.bots.search import Budget, search_for
from bygones.core.box.registry import find_box
from tests.helpers import TABLES, play_randomly, played

bygones.register_game("pig", "pig")


def at_a_choice(name, players):
    game = play_randomly(bygones.new_game(name, players), seed=2, tokens=36)
    while game.to_move == bygones.CHANCE or len(game.legal_moves()) < 2:
        play_randomly(game, seed=game.length, tokens=1)
    return game


@pytest.mark.parametrize(("name", "players"), TABLES)
@pytest.mark.parametrize("level", NAMES)
def test_a_seed_and_nodes_repeat_and_leave_the_game_alone(name, players, level):
    game = at_a_choice(name, players)
    before = game.timeline.state.tobytes(), game.history
    bots = [bygones.bot(level, nodes=300, seed=7) for _ in range(2)]
    first, second = ([bot.choose(game) for _ in range(4)] for bot in bots)
    assert first == second
    assert set(first) <= set(game.legal_moves())
    assert (game.timeline.state.tobytes(), game.history) == before


@pytest.mark.parametrize(("name", "players"), TABLES)
@pytest.mark.parametrize(("seconds", "threads"), [(1e-6, 1), (0.01, 2)])
def test_a_bot_has_a_move_however_short_its_time(name, players, seconds, threads):
    game = at_a_choice(name, players)
    assert (
        bygones.bot("expert", seconds=seconds, threads=threads).choose(game) in game.legal_moves()
    )


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("master", {}, "choose from random, beginner"),
        ("expert", {"seconds": -1}, "seconds must be above 0"),
        ("expert", {"seconds": float("nan")}, "seconds must be above 0"),
        ("expert", {"nodes": 0}, "nodes must be a whole number"),
        ("expert", {"threads": 1000}, "from 1 to 64"),
        ("expert", {"seed": "lucky"}, "seed must be a whole number"),
    ],
)
def test_a_bad_setting_is_refused(name, settings, message):
    with pytest.raises(bygones.OptionError, match=message):
        bygones.bot(name, **settings)


def test_compiling_is_not_counted_against_a_searchs_time(monkeypatch):
    budgets = []
    monkeypatch.setattr(tree_search, "estimate", lambda _, budget, seed: budgets.append(budget))
    ready, timed = search_for.__wrapped__(find_box("pig")), Budget(seconds=1)
    for _ in range(2):
        ready.estimate(bygones.new_game("pa-ka"), timed, 0)
    assert budgets == [Budget(nodes=1), timed, timed]


@pytest.mark.parametrize(("name", "players"), [*TABLES[1:4], TABLES[-1], ("pig", 2)])
def test_ctrl_c_stops_a_bot_that_would_think_for_an_hour(name, players):
    game = at_a_choice(name, players)
    bygones.bot("expert", nodes=1).choose(game)
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        while True:  # a search may end early, when it has nothing left to learn
            bygones.bot("expert", seconds=3600).choose(game)


def test_a_bot_neither_spins_nor_plays_on_after_the_end():
    with pytest.raises(bygones.BygonesError, match="a spin or a draw comes first"):
        bygones.bot("random").choose(bygones.new_game("pa-ka"))
    with pytest.raises(bygones.BygonesError, match="the game is over"):
        bygones.bot("expert").choose(played("triple-junction", "a7 b2 b6 d2 c5", target=12))
