import pickle
import random
from collections import Counter

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts

import bygones
from bygones.adapters.openspiel import load_game, register
from tests.helpers import TABLES

bygones.register_game("pig", "pig")
SHORT = {"my-wife-and-i": {"board": "village"}, "pa-ka": {"rounds": 1}, "pig": {"goal": 20}}


def load(game, players=2, **options):
    return pyspiel.load_game(register(game), {"players": players, **options})


def after(game, tokens):
    state = game.new_initial_state()
    for token in tokens.split():
        state.apply_action(state.string_to_action(token))
    return state


def hand(state, seat):
    return state.game.view(seat)["hands"][seat]


def test_importing_registers_the_three_games_with_their_options():
    kinds = {}
    for name in "my_wife_and_i", "triple_junction", "pa_ka":
        kind = pyspiel.load_game(f"bygones_{name}").get_type()
        kinds[name] = kind.chance_mode.name, kind.information.name
    assert kinds == {
        "my_wife_and_i": ("EXPLICIT_STOCHASTIC", "PERFECT_INFORMATION"),
        "triple_junction": ("DETERMINISTIC", "PERFECT_INFORMATION"),
        "pa_ka": ("EXPLICIT_STOCHASTIC", "IMPERFECT_INFORMATION"),
    }
    game = pyspiel.load_game("bygones_pa_ka(players=3,hands=open,rounds=2)")
    assert (game.num_players(), game.new_initial_state().game.rules["rounds"]) == (3, 2)
    assert game.get_type().information.name == "PERFECT_INFORMATION"
    with pytest.raises(bygones.OptionError, match="unknown value of hands"):
        load("pa-ka", hands="shut")


@pytest.mark.parametrize(("game", "players"), [*TABLES, ("pig", 2)])
def test_openspiel_s_own_simulation_test_passes(game, players):
    spiel = load(game, players, **SHORT.get(game, {}))
    pyspiel.random_sim_test(spiel, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("game", ["my-wife-and-i", "triple-junction", "pa-ka", "pig"])
def test_openspiel_s_own_search_plays_to_the_end(game):
    spiel, rng = load(game, **SHORT.get(game, {})), np.random.RandomState(1)
    search = ismcts.ISMCTSBot if game == "pa-ka" else mcts.MCTSBot
    rollouts = mcts.RandomRolloutEvaluator(1, rng)
    bot = search(spiel, evaluator=rollouts, uct_c=1, max_simulations=3, random_state=rng)
    state = spiel.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            actions, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choice(actions, p=odds))
        else:
            searching = state.current_player() == 0
            state.apply_action(bot.step(state) if searching else rng.choice(state.legal_actions()))
    winners = state.game.outcome.winners
    assert state.returns() == {(0,): [1, -1], (1,): [-1, 1]}.get(winners, [0, 0])


def test_its_compiled_search_plays_through_evaluate_bots():
    spiel = load("triple-junction", max_tokens=20)
    bot = pyspiel.MCTSBot(spiel, pyspiel.RandomRolloutEvaluator(1, 1), 1, 5, 10, False, 1, False)
    state = spiel.new_initial_state()
    pyspiel.evaluate_bots(state, [bot, pyspiel.make_uniform_random_bot(1, 1)], 1)
    assert state.game.length == 20


def test_chance_is_explicit():
    state = after(load("pa-ka"), "+7 " * 10)
    odds = {state.action_to_string(action): odds for action, odds in state.chance_outcomes()}
    assert odds == {f"+{digit}": 1 / 9 for digit in range(10) if digit != 7}


def test_a_game_ends_without_returns_at_its_token_limit():
    state = after(load("triple-junction", max_tokens=2), "a1 d2")
    assert (state.is_terminal(), state.returns()) == (True, [0, 0])


def test_games_and_states_pickle():
    state = after(load("triple-junction", 3, reuse="free"), "a1 d2")
    assert str(pickle.loads(pickle.dumps(state.get_game()))) == str(state.get_game())
    twin = pickle.loads(pickle.dumps(state))
    assert (twin.history(), twin.legal_actions()) == (state.history(), state.legal_actions())


def test_an_information_state_recalls_its_own_draws_and_no_others():
    def known(tokens, seat):
        state = after(load("pa-ka"), tokens)
        strings = state.information_state_string(seat), state.observation_string(seat)
        return *strings, state.observation_tensor(seat)

    mine, theirs = "+1 +2 +3 +4 +5 +6 +7 +8 ", "+0 " * 8
    assert known(mine + theirs, 0) == known(mine + "+9 " * 8, 0)
    assert known(mine + theirs, 1) != known(mine + "+9 " * 8, 1)
    one, other = known(mine + theirs, 0), known("+2 +1" + mine[5:] + theirs, 0)
    assert one[0] != other[0]
    assert one[1:] == other[1:]


def test_a_resampled_state_keeps_what_the_seat_saw_and_forgets_the_rest():
    # Blue lays 0, 9 and 3 on layout B, and keeps its five 7s.
    deal = "+1 +2 +3 +4 +5 +6 +6 +8 +7 +7 +7 +7 +7 +0 +9 +3"
    state = after(load("pa-ka"), f"{deal} s3 =1 a1 +1 s3 =3 a1-c1 +2 +2 +2")
    rng, held = random.Random(1), Counter()
    for _ in range(100):
        other = state.resample_from_infostate(0, rng.random)
        replayed = after(state.get_game(), str(other))
        assert replayed.information_state_string(0) == state.information_state_string(0)
        held.update(hand(other, 1))
    # Red has not seen 88 tiles, ten of them 7s, so 100 hands of 8 should have about 91.
    assert 65 < held[7] < 117


def test_a_resampled_state_keeps_to_what_a_penalty_gave_away():
    deal = "+1 +2 +3 +4 +5 +6 +6 +8" + " +0 +2" * 4
    state = after(load("pa-ka", penalty="tile"), f"{deal} s3 =1 a1 +1 s8 =8 miss")
    rng = random.Random(1)
    hands = {tuple(hand(state.resample_from_infostate(0, rng.random), 1)) for _ in range(20)}
    assert len(hands) > 5
    assert {max(tiles) for tiles in hands} == {2}


def test_bools_and_a_position_reach_the_game_and_survive_its_name():
    game = load_game(
        "triple-junction", flying=False, position="red=a7,d7,g4 blue=a1,d1,f2 turn=red"
    )
    for one in game, pickle.loads(pickle.dumps(game)), pyspiel.load_game(str(game)):
        assert len(one.new_initial_state().legal_actions()) == 7  # a4 b6, d6 g7, f4 g7 g1


def test_a_short_game_has_an_information_state_tensor_that_recalls_what_was_seen():
    assert not load("pa-ka").get_type().provides_information_state_tensor
    game = load("pa-ka", rounds=1, max_tokens=150)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    deals = "+1 +2 +1 +1 +1 +1 +1 +1 +5", "+1 +2 +1 +1 +1 +1 +1 +1 +6", "+2 +1 +1 +1 +1 +1 +1 +1 +5"
    one, other_rival, other_order = (after(game, d).information_state_tensor(0) for d in deals)
    assert one == other_rival != other_order


def test_morris_pickles_with_any_signs_in_its_boards_path(tmp_path):
    file = tmp_path / "a,b=c (1) 5%.toml"
    file.write_text(bygones.new_game("morris").setup.board.to_toml())
    game = pickle.loads(pickle.dumps(load_game("morris", board=file)))
    rules = game.new_initial_state().game.rules
    assert str(game).startswith("bygones_morris(")
    assert (rules["board"], rules["reuse"]) == ("custom", "free")
