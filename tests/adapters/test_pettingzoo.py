import random
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import bygones
from bygones.adapters.batch import Batch
from bygones.adapters.pettingzoo import env
from bygones.adapters.rewards import rewards
from tests.games.pa_ka.tables import arranged, dealt, miss_turns
from tests.helpers import TABLES, play, play_randomly

bygones.register_game("pig", "pig")
ALL_TABLES = [*TABLES, ("pig", 2)]


def play_out(table, seed):
    """Random play, and each agent's last reward, termination and truncation."""
    table.reset(seed=seed)
    rng, endings = random.Random(seed), {}
    for agent in table.agent_iter():
        seen, *ending, _ = table.last()
        if ending[1] or ending[2]:
            endings[agent] = tuple(ending)
            table.step(None)
            continue
        actions = np.flatnonzero(seen["action_mask"])
        assert agent == f"player_{table.game.to_move}"
        assert {table.tokens[action] for action in actions} == set(table.game.legal_moves())
        table.step(rng.choice(actions))
    return [endings[agent] for agent in table.possible_agents]


# It warns of any observation with a mask, unless the environment is one of PettingZoo's own.
@pytest.mark.filterwarnings("ignore:Observation (space for each|is not a NumPy)")
@pytest.mark.parametrize(("game", "players"), ALL_TABLES)
def test_pettingzoo_s_own_tests_pass(game, players):
    api_test(env(game, players=players), num_cycles=100)
    seed_test(lambda: env(game, players=players), num_cycles=50)


@pytest.mark.parametrize(("game", "players"), ALL_TABLES)
def test_masks_are_the_legal_moves_and_rewards_are_the_outcome(game, players):
    table = env(game, players)
    plays = (play_out(table, seed) for seed in range(50))
    endings = next(endings for endings in plays if table.game.outcome.winners)
    (winner, *partners), losers = table.game.outcome.winners, players - 1
    loss = -1 if partners else -1 / losers
    expected = [1 if seat in (winner, *partners) else loss for seat in range(players)]
    assert endings == [(pytest.approx(reward), True, False) for reward in expected]


def test_those_who_tie_or_draw_share_a_win():
    tied = play(arranged(hands=("2", "1", "2"), pool=""), "s3 =1 c1 s3 =1 b1 s3 =1 c1")
    assert rewards(tied) == [0.25, -0.5, 0.25]
    assert rewards(miss_turns(dealt("00002222", "44446666"), 12)) == [0, 0]


def test_a_long_game_is_truncated_without_a_reward():
    table = env("pa-ka", 3, max_tokens=40)
    assert play_out(table, 1) == [(0, False, True)] * 3
    assert table.game.length == 40


def test_a_seed_and_actions_repeat_in_another_process():
    script = (
        "from bygones.adapters.pettingzoo import env\n"
        "table = env('pa-ka'); table.reset(seed=4); table.step(table.tokens.index('s8'))\n"
        "history = table.game.history\n"
    )
    here = {}
    exec(script, here)
    there = subprocess.check_output([sys.executable, "-c", script + "print(*history)"], text=True)
    assert there.split() == here["history"]
    here["table"].reset()
    assert here["table"].game.history != here["history"][:16]


def test_a_bad_action_is_refused_and_changes_nothing():
    table = env("pa-ka", rounds=1)
    table.reset(seed=1)
    with pytest.raises(bygones.IllegalTokenError, match="rule 5"):
        table.step(table.tokens.index("a1"))
    for action in -1, len(table.tokens), "s3", None:
        with pytest.raises(bygones.MalformedTokenError, match="is not an action"):
            table.step(action)
    assert table.game.length == 16
    assert not table.observe("player_1")["action_mask"].any()


@pytest.mark.parametrize(("game", "shown"), [("pa-ka", "? ? ? ?"), ("pig", "at_stake")])
def test_rendering_shows_the_table_to_the_seat_to_move(game, shown, capsys):
    table = env(game, render_mode="ansi")
    table.reset(seed=1)
    assert shown in table.render()
    env(game, render_mode="human").reset(seed=1)
    assert table.render() in capsys.readouterr().out
    with pytest.raises(bygones.OptionError, match="unknown render_mode"):
        env(game, render_mode="video")


@pytest.mark.parametrize(("extra", "module"), [("pettingzoo",) * 2, ("openspiel", "pyspiel")])
def test_a_missing_extra_is_named(extra, module, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, f"bygones.adapters.{extra}", raising=False)
    with pytest.raises(ImportError, match=f"this needs the {extra} extra"):
        __import__(f"bygones.adapters.{extra}")


@pytest.mark.parametrize("game", ["my-wife-and-i", "triple-junction", "pa-ka"])
def test_a_flat_environment_has_its_mask_in_the_info_a_state_and_pixels(game):
    table = env(game, flat=True, render_mode="rgb_array")
    api_test(table, num_cycles=50)
    table.reset(seed=1)
    seen, _, _, _, info = table.last()
    assert set(np.array(table.tokens)[info["action_mask"] == 1]) == set(table.game.legal_moves())
    assert table.state_space.contains(table.state())
    assert (table.state().reshape(2, -1)[table.game.to_move] == seen).all()
    before = table.render()
    for _ in range(2):
        table.step(int(table.last()[4]["action_mask"].argmax()))
    assert (before.shape, before.dtype) == ((600, 600, 3), np.uint8)
    assert (table.render() != before).any()


def test_reset_from_a_record_and_then_from_the_opening_again():
    table = env("triple-junction")
    table.reset(options={"record": '[Game "triple-junction"] a7 b2 b6'})
    assert (table.agent_selection, table.game.length) == ("player_1", 3)
    table.reset(options={"position": "red=a7 red-hand=8 blue-hand=9 turn=blue"})
    assert (table.agent_selection, len(table.game.legal_moves())) == ("player_1", 23)
    table.reset()
    assert len(table.game.legal_moves()) == 24


@pytest.mark.parametrize(
    ("players", "resigned", "agreed", "paid"),
    [
        (2, [0], False, [-1, 1]),
        (2, [], True, [0, 0]),
        (3, [0, 2], False, [-0.5, 1, -0.5]),
        (3, [1], True, [0.25, -0.5, 0.25]),
    ],
)
def test_a_declared_result_ends_the_game_and_is_paid(players, resigned, agreed, paid):
    game = bygones.new_game("triple-junction", players)
    game.play("d2")
    for seat in resigned:
        game.resign(seat)
    if agreed:
        game.agree_draw()
    table = env("triple-junction", players=players)
    table.reset(options={"record": game.to_record()})
    assert list(table.rewards.values()) == paid
    assert all(table.terminations.values())
    with pytest.raises(bygones.BygonesError, match="cannot hold a resignation"):
        Batch("triple-junction", 1, players=players).load(game)


def test_a_seat_that_resigned_gains_nothing_by_its_stand_in():
    for seed in range(6):
        game = bygones.new_game("pa-ka", 3, rounds=1)
        game.resign(0)
        paid = rewards(play_randomly(game, seed))
        assert (paid[0], sum(paid)) == (-0.5, 0)
