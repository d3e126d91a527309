"""Triple Junction's network, against the same sums done afresh in floating point."""

import random

import numpy as np
import pytest

import bygones
from bygones.core.structs import duplicate
from bygones.games.triple_junction.ai import evaluation, features, network
from bygones.games.triple_junction.geometry import RING_ORDER, neighbours, roads


def afresh(game):
    """By seat, for those that are in."""
    setup, rules, state = game.timeline.position()
    order = [(game.turn + step) % game.players for step in range(game.players)]
    seats, inputs = [seat for seat in order if state.playing >> seat & 1], []
    for seat in seats:
        switches = int(features.switches(rules, state, seat))
        inputs += [switches >> bit & 1 for bit in range(features.SWITCHES)]
        inputs += features.features(rules, state, seat)
    kind, phase = network.kind_of(setup.options, len(seats)), features.phase(rules, state)
    first, second = (network.shipped()[f"{kind}/{name}"][phase] for name in ("first", "second"))
    units = np.maximum(np.array([*inputs, *network.constants(setup)], float) @ first / 512, 0)
    fading = 1 - (state.quiet / rules.quiet_limit) ** 2
    return dict(zip(seats, fading * (second @ [*units, 1]), strict=True))


@pytest.mark.parametrize(
    ("players", "options"),
    [(2, {}), (2, {"reuse": "free"}), (3, {"bent": "yes"}), (4, {"target": 999, "beaten": "stay"})],
)
def test_updates_along_a_game_come_to_the_same_as_a_fresh_sum(players, options):
    game, rng = bygones.new_game("triple-junction", players, **options), random.Random(1)
    weights, values = duplicate(evaluation.weights(game.setup, 0)), np.zeros(4, np.int64)
    while game.to_move is not None and game.length < 80:
        (_, rules, state), wanted = game.timeline.position(), afresh(game)
        evaluation.evaluate(rules, state, weights, values)
        assert {seat: values[seat] for seat in wanted} == pytest.approx(wanted, abs=3)
        if len(wanted) == 2:
            assert evaluation.lead(rules, state, weights) == pytest.approx(
                -sum(wanted.values()), abs=3
            )
        game.play(rng.choice(game.legal_moves()))


@pytest.mark.parametrize("diagonals", ["lines", "none"])
def test_the_points_beside_a_point_are_its_neighbours(diagonals):
    game = bygones.new_game("triple-junction", diagonals=diagonals)
    for bit, point in enumerate(RING_ORDER):
        found = features.beside(game.timeline.position().rules, 1 << bit)
        near = neighbours(point, roads(game.setup.options))
        assert found == sum(1 << RING_ORDER.index(other) for other in near)
