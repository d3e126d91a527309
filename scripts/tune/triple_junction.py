"""Triple Junction learns from its own searches, and from exact endings.

Each position is fitted to what the following searches and the result made of it (TD(λ)). With
`--pooled`, all kinds of table first teach one network, and then each teaches its own copy of that.
"""

import math
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from scipy.special import softmax

from bygones.bots.evaluation import UNIT
from bygones.core.jit.entries import compiled
from bygones.core.jit.machine import count_bits
from bygones.core.play.game import Game
from bygones.core.seats import MAX_PLAYERS
from bygones.core.setup import Setup
from bygones.core.structs import Structs
from bygones.games.triple_junction.ai import evaluation, network
from bygones.games.triple_junction.ai.features import (
    FEATURES,
    SWITCHES,
    SYMMETRIES,
    features,
    phase,
    switches,
)
from bygones.games.triple_junction.notation import POINT_COUNT
from bygones.games.triple_junction.rules.moves import next_seat
from bygones.games.triple_junction.rules.state import NOBODY

from . import fitting
from .fitting import Array
from .self_play import BOX, TABLES, Played, Player, random_table

SHIPPED, KINDS = network.WEIGHTS_FILE, list(TABLES)
DEFAULTS = {"positions": 800_000, "nodes": 1500, "rate": 0.005, "pooled": 0}
LAMBDA = 0.95
"""It is 1 after a quiet round, or a lead that leads nowhere would keep confirming itself."""
EPOCHS = 4
_DEEPER = {"morris": 6}
"""So many times the nodes, for as many times fewer positions. Weak play loses drawn endings."""
_FOR_A_SEAT = SWITCHES + len(FEATURES)
_SCALE = 1 << network.SCALE_BITS
_MOST_QUIET = 0.4
"""Of rule 11's count. Later positions are shuffling, and their values have faded."""
_LEAST_SHARE = 0.002
_ORDER = 0.01
"""The weight of an error in log-odds, which still tells apart positions that are as good as won."""


class Examples(NamedTuple):
    """Seats are counted from the mover."""

    inputs: Array
    shares: Array


Lessons = dict[tuple[str, int], Examples]
"""By the kind of table and the phase."""


def _describe(rules_in: Structs, states: Structs, inputs: Any, seats: Any, nets: Any) -> None:
    """What the network is told of each state, and how many seats are in and in which phase."""
    rules = rules_in[0]
    for at in range(len(states)):
        state = states[at]
        seat = state.turn
        if state.victim != NOBODY or state.quiet > _MOST_QUIET * rules.quiet_limit:
            continue
        nets[at, 0], nets[at, 1] = count_bits(state.playing), phase(rules, state)
        for place in range(count_bits(state.playing)):
            on, amounts = switches(rules, state, seat), features(rules, state, seat)
            for switch in range(SWITCHES):
                inputs[at, place * _FOR_A_SEAT + switch] = on >> switch & 1
            for feature in range(len(amounts)):
                inputs[at, place * _FOR_A_SEAT + SWITCHES + feature] = amounts[feature]
            seats[at, place], seat = seat, next_seat(state, seat)


def targets_of(game: Played) -> Array:
    """What a token played at random lost is not held against the position before it."""
    targets, shuffling = game.shares.copy(), game.states["quiet"] > game.setup.players
    for at in reversed(np.flatnonzero(~game.exact)):
        change = targets[at + 1] - game.shares[at + game.at_random[at]]
        targets[at] += change if shuffling[at] else LAMBDA * change
    targets = np.maximum(targets, 0)
    return np.asarray(targets / targets.sum(axis=1, keepdims=True))


def lessons_of(games: Iterable[Played]) -> Lessons:
    describe: Any = compiled(_describe, BOX)
    found = defaultdict(list)
    for game in games:
        setup, states, count, targets = game.setup, game.states, len(game.states), targets_of(game)
        inputs = np.zeros((count, MAX_PLAYERS * _FOR_A_SEAT), np.int8)
        seats, nets = np.zeros((count, MAX_PLAYERS), np.int64), np.zeros((count, 2), np.int64)
        describe(setup.rules, states, inputs, seats, nets)
        shares = np.take_along_axis(targets[:-1], seats, axis=1)
        constants = np.tile(np.array(network.constants(setup), np.int8), (count, 1))
        for seats_in, its_phase in set(map(tuple, nets.tolist())) - {(0, 0)}:
            rows = (nets == (seats_in, its_phase)).all(axis=1)
            own = np.hstack([inputs[rows, : seats_in * _FOR_A_SEAT], constants[rows]])
            key = network.kind_of(setup.options, seats_in), its_phase
            found[key].append(Examples(own, shares[rows, :seats_in]))
    return {key: fitting.joined(parts) for key, parts in found.items()}


def symmetries(seats: int, inputs: int) -> Array:
    """The order of the inputs under each turn, reflection and inversion of the board."""
    orders = np.tile(np.arange(inputs), (len(SYMMETRIES), 1))
    for first in range(0, seats * _FOR_A_SEAT, _FOR_A_SEAT):
        orders[:, first : first + POINT_COUNT] = first + SYMMETRIES
    return orders


def _fitted(layers: Sequence[Array], examples: Examples, epochs: float, rate: float) -> list[Array]:
    """Cross-entropy, with a softmax over the seats."""
    inputs, shares = examples
    wanted = np.log(np.maximum(shares, _LEAST_SHARE))

    def slope(outputs: Array, rows: Array) -> Array:
        errors = outputs - wanted[rows]
        errors -= errors.mean(axis=1, keepdims=True)
        return np.asarray(softmax(outputs, axis=1) - shares[rows] + _ORDER * errors)

    orders = symmetries(shares.shape[1], inputs.shape[1] - 1)
    return fitting.descend(layers, inputs[:, :-1], slope, epochs, rate, orders)


def quantised(layers: Sequence[Sequence[Array]]) -> tuple[Array, Array]:
    """A kind's layers by phase, as `network.networks` takes them."""
    first, second = map(np.array, zip(*layers, strict=True))
    second = (second - second[..., :1]).transpose(0, 2, 1)
    rounded = np.rint(first * _SCALE), np.rint(second * UNIT)
    if max(abs(layer).max() for layer in rounded) > np.iinfo(np.int16).max:
        raise OverflowError("a weight has outgrown 16 bits: try a lower --rate")
    return rounded[0].astype(np.int16), rounded[1].astype(np.int16)


def layers_of(weights: Any, kind: str) -> list[Sequence[Array]]:
    """The reverse of `quantised`."""
    first, second = weights[f"{kind}/first"] / _SCALE, weights[f"{kind}/second"] / UNIT
    return list(zip(first, second.transpose(0, 2, 1), strict=True))


def new_table(kind: str, rng: Random) -> Game:
    return random_table(kind, rng)


def playing_by(weights: Any, setup: Setup) -> Any:
    return patch.object(evaluation, "weights", return_value=network.networks(setup, weights))


def examples(weights: Any, kind: str, flags: Namespace, rng: Random) -> Lessons:
    deeper = _DEEPER.get(kind, 1)
    player, games, left = Player(flags.nodes * deeper, rng), [], flags.positions / deeper
    while left > 0:
        game = random_table(kind, rng)
        games.append(player.play(game, network.networks(game.setup, weights), math.ceil(left)))
        left -= len(games[-1].states)
    return lessons_of(games)


def fit(weights: Any, kind: str, kept: list[Lessons], flags: Namespace) -> str:
    keys = sorted({key for lessons in kept for key in lessons})
    keys = [key for key in keys if (key[0] == "2-morris") == (kind == "morris")]
    found = {key: fitting.joined(one[key] for one in kept if key in one) for key in keys}
    layers = {name: layers_of(weights, name) for name, _ in keys}
    for seats, at in sorted({(name[0], at) for name, at in keys}):
        own = {name: found[name, at] for name in layers if name[0] == seats and (name, at) in found}
        pooled = None
        if flags.pooled:
            start = layers_of(weights, f"{seats}-usual")[at]
            pooled = _fitted(start, fitting.joined(own.values()), flags.pooled, 3 * flags.rate)
        for name, its in own.items():
            layers[name][at] = _fitted(pooled or layers[name][at], its, EPOCHS, flags.rate)
    for name, by_phase in layers.items():
        weights[f"{name}/first"], weights[f"{name}/second"] = quantised(by_phase)
    return f"{sum(len(its.inputs) for its in found.values()):,} examples"
