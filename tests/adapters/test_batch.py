import random

import numpy as np
import pytest

import bygones
from bygones.adapters.batch import Batch
from bygones.adapters.observations import observation, split
from bygones.adapters.rewards import rewards
from tests.helpers import TABLES, play, played

bygones.register_game("pig", "pig")


def run(batch, steps):
    yield batch.reset()
    for _ in range(steps):
        yield batch.step(batch.random_actions())


@pytest.mark.parametrize(("game", "players"), [*TABLES, ("pig", 3)])
def test_games_end_with_rewards_that_add_up_to_nothing_and_start_again(game, players):
    options = {"board": "village"} if game == "my-wife-and-i" else {}
    batch, ended = Batch(game, 16, players, seed=1, **options), np.zeros(16)
    for step in run(batch, 1000):
        assert step.masks[np.arange(16), batch.random_actions()].all()
        assert not step.rewards[~step.terminated].any()
        assert abs(step.rewards.sum(axis=1)).max() < 1e-6
        assert game == "pig" or abs(step.observations).max() <= 1
        ended += step.rewards.max(axis=1) > 0
    assert ended.all()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_batch_follows_the_same_moves_as_single_games(players):
    batch, rng = Batch("triple-junction", 3, players), random.Random(players)
    games = [bygones.new_game("triple-junction", players) for _ in range(3)]
    step, finished = batch.reset(), 0
    while finished < 4:
        for i, game in enumerate(games):
            assert set(np.array(batch.tokens)[step.masks[i]]) == set(game.legal_moves())
            assert step.seats[i] == game.to_move
            assert (step.observations[i] == observation(game, game.to_move)).all()
            game.play(rng.choice(game.legal_moves()))
        step = batch.step([batch.tokens.index(game.history[-1]) for game in games])
        for i, game in enumerate(games):
            assert step.terminated[i] == (game.outcome is not None)
            if game.outcome:
                assert set(np.flatnonzero(step.rewards[i] == 1)) == set(game.outcome.winners)
                games[i], finished = game.copy(0), finished + 1


def test_a_game_depends_on_the_seed_and_its_number_but_not_on_the_size():
    def last(size, seed):
        return list(run(Batch("pa-ka", size, seed=seed), 150))[-1].observations

    assert (last(2, 5) == last(9, 5)[:2]).all()
    assert (last(2, 5) != last(2, 6)).any()
    assert (last(2, None) != last(2, None)).any()
    assert (last(2, 5)[0] != last(2, 5)[1]).any()


def test_spins_are_fair():
    batch = Batch("pa-ka", 8000, seed=1)
    batch.reset()
    step = batch.step(np.full(8000, batch.tokens.index("s8")))
    counts = split(bygones.new_game("pa-ka"), step.observations)["spun"].sum(axis=0)
    assert ((counts - 1000) ** 2 / 1000).sum() < 24.3  # chi-squared with 7 degrees, p = 0.001


def test_a_long_game_is_truncated_without_a_reward():
    steps = list(run(Batch("triple-junction", 2, max_tokens=3), 6))
    assert [bool(step.truncated.all()) for step in steps] == [0, 0, 0, 1, 0, 0, 1]
    assert not any(step.terminated.any() or step.rewards.any() for step in steps)
    assert (steps[3].observations == steps[0].observations).all()


def test_a_bad_action_is_refused_and_no_game_changes():
    batch = Batch("triple-junction", 2)
    a1, d2 = map(batch.tokens.index, ["a1", "d2"])
    with pytest.raises(bygones.BygonesError, match="call reset"):
        batch.step([a1, a1])
    batch.reset()
    batch.step([a1, d2])
    with pytest.raises(bygones.IllegalTokenError, match="d2 is not allowed: in game 1"):
        batch.step([d2, d2])
    for actions in [d2, -1], [d2, 10**9]:
        with pytest.raises(bygones.MalformedTokenError, match="is not an action"):
            batch.step(actions)
    for actions in [d2], [1.0, 2.0], None:
        with pytest.raises(bygones.BygonesError, match="step takes 2 whole numbers"):
            batch.step(actions)
    assert batch.step([d2, a1]).seats.tolist() == [0, 0]


@pytest.mark.parametrize("wrong", [{"size": 0}, {"size": 10**9}, {"seed": -1}, {"max_tokens": 0}])
def test_limits_are_stated(wrong):
    with pytest.raises(bygones.OptionError, match="must be a whole number from"):
        Batch("pa-ka", **{"size": 1, **wrong})


def test_a_search_expands_every_child_of_a_position():
    """Red has a7 and b6, so c5 alone makes a line and keeps the turn."""
    batch, root = (
        Batch("triple-junction", 21, auto_reset=False),
        played("triple-junction", "a7 b2 b6 d2"),
    )
    actions, children = np.flatnonzero(batch.load(root, [0]).masks[0]), np.arange(1, 21)
    batch.copy(0, children)
    step = batch.step(actions, children)
    assert [batch.tokens[action] for action in actions[step.seats == 0]] == ["c5"]
    assert batch.game(0).position() == root.position()
    for action, slot in zip(actions, children, strict=True):
        assert batch.game(slot).position() == play(root.copy(), batch.tokens[action]).position()


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_with_chance_left_to_the_caller_a_batch_follows_a_game_through_copies(game, players):
    batch = Batch(game, 2, players, seed=1, auto_chance=False, auto_reset=False)
    single, step = bygones.new_game(game, players), batch.reset()
    while single.to_move is not None:
        here = single.length % 2
        odds = dict(zip(batch.tokens, batch.chances([here])[0], strict=True))
        assert {token: p for token, p in odds.items() if p} == pytest.approx(single.chances())
        assert batch.observe([here]).seats == [single.to_move]
        action = batch.random_actions()[here]
        single.play(batch.tokens[action])
        batch.copy([here, 1 - here], [1 - here, here])
        step = batch.step([action], [1 - here], observe=False)
    assert step.terminated == [True]
    assert step.rewards[0].tolist() == pytest.approx(rewards(single))
    assert batch.game(1 - here).outcome == single.outcome
    assert not batch.step([0], [1 - here]).masks.any()


def test_a_batch_starts_and_starts_again_from_its_position():
    position = "red=a7,d7,g4 blue=a1,d1,f2 turn=red"
    batch = Batch("triple-junction", 1, position=position)
    batch.reset()
    batch.step([batch.tokens.index("g4-g7")])
    assert batch.step([batch.tokens.index("xa1")]).rewards.tolist() == [[1, -1]]
    assert batch.game(0).view(None)["men"][0] == ["a7", "d7", "g4"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda batch: batch.copy([0], [4]), "targets must be whole numbers from 0 to 3"),
        (lambda batch: batch.copy([-1], [1]), "sources must be"),
        (lambda batch: batch.copy([0, 1], [2, 2]), "at most once"),
        (lambda batch: batch.copy([0, 1], [1, 2, 3]), "2 sources for 3 targets"),
        (lambda batch: batch.load(bygones.new_game("pa-ka")), "other rules"),
    ],
)
def test_slots_and_positions_are_checked(call, message):
    batch = Batch("triple-junction", 4)
    batch.reset()
    with pytest.raises(bygones.BygonesError, match=message):
        call(batch)


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_looking_at_the_games_changes_nothing_in_them(game, players):
    """Legal actions are found only when needed, and the two batches need them at other times."""
    seen, unseen = (Batch(game, 4, players, seed=1, max_tokens=90) for _ in range(2))
    seen.reset(), unseen.reset()
    for _ in range(100):
        actions = seen.random_actions()
        step = seen.step(actions)
        assert (unseen.step(actions, observe=False).truncated == step.truncated).all()
        seen.copy([0], [3]), unseen.copy([0], [3])
    with pytest.raises(bygones.IllegalTokenError, match="in game 3"):
        unseen.step([np.argmin(step.masks[0])], [3])
    assert (unseen.random_actions() == seen.random_actions()).all()
    assert (unseen.observe().observations == seen.observe().observations).all()


def test_a_copy_over_a_longer_game_keeps_its_own_score_pad():
    short, long = (bygones.new_game("pa-ka", 4, after_miss="exchange") for _ in range(2))
    rng = random.Random(1)
    for game, tokens in (short, 60), (long, 2000):
        while game.length < tokens and game.to_move is not None:
            game.play(rng.choice(game.legal_moves()))
    batch = Batch("pa-ka", 3, 4, auto_chance=False, auto_reset=False, after_miss="exchange")
    batch.load([short, long], [0, 1])
    batch.copy([1, 0], [2, 1])
    assert [batch.game(slot).position() for slot in (1, 2)] == [short.position(), long.position()]


def test_a_game_that_starts_again_leaves_its_last_observation():
    batch, game = Batch("morris", 2, max_tokens=3, keep_final=True), bygones.new_game("morris")
    batch.reset()
    for token in "a7", "d7", "g7":
        step = batch.step([batch.tokens.index(token)], [1])
        game.play(token)
    assert (step.truncated[0], step.masks[0].sum()) == (True, 24)
    assert (batch.final_observations([1])[0] == observation(game, 1)).all()
    assert (batch.final_observations([1], seat=0)[0] == observation(game, 0)).all()
    with pytest.raises(bygones.BygonesError, match="no game has ended in slot 0"):
        batch.final_observations()
