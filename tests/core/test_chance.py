"""Spins and draws are fair, in Python's `spin` and in the compiled `pick` that simulations use."""

import random
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

import bygones
from bygones.core.contract import pick
from bygones.core.jit.entries import compiled
from bygones.core.jit.luck import stream
from bygones.core.jit.machine import scramble
from tests.helpers import play_randomly, played

TRIALS = 20_000
HANDS = "+0 +0 +0 +0 +0 +0 +0 +0 +0 +0 +1 +1 +1 +1 +1"
CHANCE_STEPS = {
    "the Spinawheel": (
        ("my-wife-and-i", ""),
        {f"{outer}/{inner}": 1 for outer in range(1, 7) for inner in range(1, 7)},
    ),
    "a full pool": (("pa-ka", ""), {f"+{digit}": 10 for digit in range(10)}),
    "an uneven pool": (("pa-ka", HANDS), {"+1": 5} | {f"+{digit}": 10 for digit in range(2, 10)}),
    "spinner 3": (("pa-ka", f"{HANDS} +2 s3"), {f"={n}": 1 for n in range(1, 4)}),
    "spinner 7": (("pa-ka", f"{HANDS} +2 s7"), {f"={n}": 1 for n in range(1, 8)}),
}


def _count_picks(rules, state, scratch, counts):
    for number in range(TRIALS):
        counts[pick(rules[0], state[0], scramble(stream(7, 0) + number), scratch)] += 1


def picked(game):
    box = game.setup.box
    counts, scratch = np.zeros((2, max(len(box.notation.TOKENS), box.kernel.MAX_LEGAL)), np.int64)
    compiled(_count_picks, box)(game.setup.rules, game.timeline.state, scratch, counts)
    return {box.notation.TOKENS[code]: counts[code] for code in np.flatnonzero(counts)}


def spun(game):
    rng = random.Random(7)
    return Counter((game.spin(rng), game.undo())[0] for _ in range(TRIALS // 4))


def is_fair(counts, weights):
    expected = [sum(counts.values()) * w / sum(weights.values()) for w in weights.values()]
    same_tokens = set(counts) == set(weights)
    return same_tokens and chisquare([counts[t] for t in weights], expected).pvalue > 0.001


@pytest.mark.parametrize("source", [spun, picked])
@pytest.mark.parametrize("step", CHANCE_STEPS)
def test_each_outcome_comes_up_as_often_as_the_rules_say(step, source):
    position, weights = CHANCE_STEPS[step]
    assert is_fair(source(played(*position)), weights)


def test_the_check_sees_a_bias_of_one_part_in_ten():
    assert not is_fair({"a": 10_500, "b": 9_500}, {"a": 1, "b": 1})


@pytest.mark.parametrize("name", ["my-wife-and-i", "triple-junction", "pa-ka"])
def test_a_random_player_takes_every_legal_move_as_often(name):
    game, checked = bygones.new_game(name), 0
    while game.to_move is not None and checked < 12:
        if game.to_move != bygones.CHANCE and len(game.legal_moves()) > 1:
            assert is_fair(picked(game), dict.fromkeys(game.legal_moves(), 1)), game.history
            checked += 1
            play_randomly(game, seed=game.length, tokens=checked // 2)
        play_randomly(game, seed=game.length, tokens=1)
    assert checked > 5


def test_a_seed_repeats_and_unseeded_games_differ():
    def deal(rng):
        game = bygones.new_game("pa-ka", 4)
        return [game.spin(rng) for _ in range(32)]

    assert deal(random.Random(1)) == deal(random.Random(1))
    assert deal(np.random.default_rng(1)) == deal(np.random.default_rng(1))
    assert deal(None) != deal(None)
