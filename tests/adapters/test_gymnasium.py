import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import bygones
from bygones.adapters.gymnasium import env
from tests.helpers import TABLES, played


def play_out(table, seed):
    _, info = table.reset(seed=seed)
    table.action_space.seed(seed)
    while True:
        assert set(np.array(table.tokens)[table.action_masks()]) == set(table.game.legal_moves())
        _, reward, ended, cut_off, info = table.step(table.action_space.sample(info["action_mask"]))
        if ended or cut_off:
            return reward, ended


def test_gymnasium_makes_it_by_its_id():
    tables = gymnasium.make_vec("bygones/morris-v1", 2, opponent="random", seat=0)
    _, info = tables.reset(seed=1)
    assert info["action_mask"].sum(axis=1).tolist() == [24, 24]
    assert tables.envs[0].unwrapped.game.rules["reuse"] == "free"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", ["my-wife-and-i", "triple-junction", "pa-ka"])
def test_gymnasiums_own_check_passes(game):
    check_env(env(game))


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_the_reward_is_the_agents_outcome_and_a_seed_repeats(game, players):
    table, seats = env(game, players, "random"), set()
    for seed in range(6):
        reward, _ = play_out(table, seed)
        winners, history = table.game.outcome.winners, table.game.history
        assert not winners or (reward > 0) == (table.seat in winners)
        assert (play_out(table, seed)[0], table.game.history) == (reward, history)
        seats.add(table.seat)
    assert len(seats) > 1


def test_an_illegal_action_loses_and_a_long_game_is_cut_off():
    table = env("triple-junction", opponent="random", seat=0, max_tokens=6)
    table.reset()
    _, reward, ended, _, info = table.step(table.tokens.index("xa7"))
    assert (reward, ended, "rule" in info["illegal"]) == (-1, True, True)
    assert play_out(table, 1) == (0, False)


def test_an_episode_goes_on_from_a_record_or_a_position():
    game = played("triple-junction", "a7 b2 b6 d2")
    table = env("triple-junction", opponent=bygones.bot("random"), seat=0)
    for options in {"record": game.to_record()}, {"position": game.position()}:
        table.reset(options=options)
        table.step(table.tokens.index("c5"))
        assert set(np.array(table.tokens)[table.action_masks()]) == {"xb2", "xd2"}
    with pytest.raises(bygones.OptionError, match="other rules"):
        table.reset(options={"record": played("triple-junction", "", flying=False).to_record()})
