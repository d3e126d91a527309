"""The kernel against others: a plain model, OpenSpiel, Sanmill's counts and the symmetries."""

import random

import numpy as np
import pyspiel
import pytest

import bygones
from benchmarks.morris import MORRIS, action_of
from bygones.core.contract import copy, legal, play
from bygones.core.jit.entries import compiled
from bygones.core.seats import OVER
from bygones.core.structs import duplicate
from tests.games.triple_junction.diagrams import POINTS
from tests.games.triple_junction.model import Model
from tests.helpers import play_randomly, played

TELLING = "d2 f4 d3 c4 f6 d6 c3 a7 b2 d1 a4 b6 g1 e4 e3 xd1 b4 a1 xb6 g4 xf6 a1-d1 xd6 g4-g7 d2-f2 xc4"  # fmt: skip # noqa: E501


def count_lines_of_play(rules_in, states, listed, left, counts):
    rules, ply = rules_in[0], 0
    counts[0] = left[0] = legal(rules, states[0], listed[0])
    while ply >= 0:
        if not left[ply] or ply + 1 == len(counts):
            ply -= 1
            continue
        left[ply] -= 1
        copy(rules, states[ply], states[ply + 1])
        play(rules, states[ply + 1], listed[ply, left[ply]])
        if states[ply + 1].to_move != OVER:
            ply += 1
            left[ply] = legal(rules, states[ply], listed[ply])
            counts[ply] += left[ply]


@pytest.mark.parametrize(
    ("tokens", "options", "expected"),
    [
        ("", MORRIS, [24, 552, 12144, 255024, 5100480, 96223680]),
        ("", {}, [24, 552, 12144, 255024, 5100480, 96052320, 1714932720]),
        (TELLING, {}, [10, 96, 721, 6729, 56955]),
        (TELLING, {"reuse": "free"}, [10, 91, 559, 5542, 42506]),
    ],
    ids=["OpenSpiel", "Sanmill", "once-each", "free"],
)
@pytest.mark.slow
def test_perft_matches_the_peers(tokens, options, expected):
    game, depth = played("triple-junction", tokens, **options), len(expected)
    listed = np.zeros((depth, game.setup.box.kernel.MAX_LEGAL), np.int64)
    left, counts = np.zeros((2, depth), np.int64)
    states = duplicate(game.timeline.state, depth)
    compiled(count_lines_of_play, game.setup.box)(game.setup.rules, states, listed, left, counts)
    assert counts.tolist() == expected


def test_regular_morris_agrees_with_openspiel_move_by_move():
    rng, morris, decided = random.Random(1), pyspiel.load_game("nine_mens_morris"), 0
    for _ in range(300):
        game, theirs = bygones.new_game("triple-junction", **MORRIS), morris.new_initial_state()
        while game.to_move is not None and not theirs.is_terminal():
            assert game.to_move == theirs.current_player()
            assert sorted(map(action_of, game.legal_moves())) == sorted(theirs.legal_actions())
            game.play(token := rng.choice(game.legal_moves()))
            theirs.apply_action(action_of(token))
        winners = game.outcome.winners if game.outcome else ()  # only the rules for draws differ
        assert winners == tuple(seat for seat in (0, 1) if theirs.returns()[seat] > 0)
        decided += len(winners)
    assert decided > 100


def any_game(rng):
    box = bygones.new_game("triple-junction").setup.box
    options = {option.name: rng.choice(option.choices).value for option in box.options.OPTIONS}
    options["removal"] = options["removal"] if options["target"] else "yes"
    return bygones.new_game("triple-junction", rng.choice([2, 3, 4]), **options)


def test_games_under_any_options_agree_with_the_model():
    rng, reasons = random.Random(1), set()
    for _ in range(400):
        game, shuffling = any_game(rng), rng.random() < 0.3
        model, last = Model(game.players, game.rules), {}
        while moves := game.legal_moves():
            assert (game.to_move, set(moves)) == (model.turn, model.legal()), game.to_record()
            back = "-".join(reversed(last.get(game.to_move, "").split("-")))
            token = back if shuffling and back in moves and rng.random() < 0.8 else None
            last[game.to_move] = token = token or rng.choice(moves)
            game.play(token)
            model.play(token)
        assert (game.outcome.winners, game.scores) == (model.winners, model.scores)
        reasons.add(game.outcome.reason)
    assert len(reasons) >= 6  # every ending but a blockade, which random play hardly ever reaches


def quarter_turn(point):
    return "abcdefg"[int(point[1]) - 1] + str(7 - "abcdefg".index(point[0]))


def mirror(point):
    return "gfedcba"["abcdefg".index(point[0])] + point[1]


def inside_out(point):
    return point.translate(str.maketrans("aceg1357", "cage3175"))


@pytest.mark.parametrize("symmetry", [quarter_turn, mirror, inside_out])
def test_legal_moves_map_onto_each_other_under_the_boards_symmetries(symmetry):
    def image(token):
        if token == "pass":
            return token
        return "x" * (token[0] == "x") + "-".join(map(symmetry, token.lstrip("x").split("-")))

    assert sorted(map(symmetry, POINTS)) == sorted(POINTS)
    rng = random.Random(2)
    for seed in range(40):
        drawn = any_game(rng)
        rules = {**drawn.rules, "target": 0, "removal": "yes"}  # the numbers are not symmetric
        game, twin = (bygones.new_game(drawn.id, drawn.players, **rules) for _ in range(2))
        while moves := game.legal_moves():
            assert set(map(image, moves)) == set(twin.legal_moves())
            twin.play(image(play_randomly(game, seed + game.length, tokens=1).history[-1]))
        assert twin.outcome == game.outcome
