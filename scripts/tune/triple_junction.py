"""Fit the Triple Junction bots' weights by self-play.

Each generation plays games with the latest weights. The evaluation of each quiet position is then
fitted to what the following searches and the result made of it (TD(λ)), a pair of seats at a time.
"""

import random
from argparse import Namespace
from collections.abc import Iterator
from itertools import combinations, islice
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

import bygones
from benchmarks.playing import Choose, one_against, play_out, random_opening
from bygones.bots import lookahead
from bygones.bots.analysis import winning_chances
from bygones.bots.budget import Budget
from bygones.bots.evaluation import UNIT
from bygones.core.jit.entries import compiled
from bygones.core.play.game import Game
from bygones.core.structs import Structs
from bygones.games.triple_junction.ai.evaluation import (
    WEIGHTS_FILE,
    can_make_line,
    kind_of,
    weight_row,
)
from bygones.games.triple_junction.ai.features import FEATURES, features
from bygones.games.triple_junction.rules.moves import is_in
from bygones.games.triple_junction.rules.state import NOBODY

from . import fitting
from .fitting import Array

SHIPPED, DEFAULTS = WEIGHTS_FILE, {"positions": 30_000, "nodes": 2000, "match": 0}
# The set-ups that stand for each word of a kind's name.
PLAYERS = {"two": [2], "more": [3, 4]}
RULES: dict[str, list[dict[str, object]]] = {
    "once": [{}, {}, {"reuse": "by-points"}, {"diagonals": "none"}],
    "free": [{"reuse": "free"}, {"reuse": "free"}, {"reuse": "free", "diagonals": "none"}],
    "bent": [{"bent": "yes"}],
    "scoring": [{"target": t, "removal": r} for t in (50, 100) for r in ("yes", "no")],
}
ENDINGS = [{}, {}, {"finish": "first-out"}, {"beaten": "stay"}]
KINDS = [f"{table}-{rules}{end}" for end in ("", "-idle") for table in PLAYERS for rules in RULES]
RULES["morris"] = [{"reuse": "free", "diagonals": "none"}]
KINDS.append("two-morris")
LAMBDA = 0.9
EXPLORATION = 0.03
"""The chance of a random token, which leads to positions that good play avoids."""
PULL = 20.0
"""How firmly a weight keeps to its old value, which matters where few positions speak of it."""
MAX_TOKENS = 160
"""A longer game is mostly shuffling, so its last search stands for its result."""
COUNT = len(FEATURES)


class Example(NamedTuple):
    """A quiet position, by seat."""

    amounts: Array
    rows: Array
    """Of the weights; -1 for a seat that is out."""
    shares: Array


def _extract(rules_in: Structs, states: Structs, amounts: Any, rows: Any) -> bool:
    """Whether the position is quiet and, if so, what `evaluate` would weigh for each seat."""
    rules, state = rules_in[0], states[0]
    if state.victim != NOBODY or can_make_line(rules, state, state.turn):
        return False
    fading = 1 - (state.quiet / rules.quiet_limit) ** 2
    for seat in range(rules.players):
        found = features(rules, state, seat)
        rows[seat] = weight_row(rules, state, seat) if is_in(state, seat) else -1
        for feature in range(COUNT):
            amounts[seat, feature] = fading * found[feature]
    return True


def new_table(kind: str, rng: random.Random) -> Game:
    table, rules, *idle = kind.split("-")
    options = {
        **rng.choice(RULES[rules]),
        **rng.choice(ENDINGS),
        "placing": "idle" if idle else "pays",
    }
    game = bygones.new_game("triple-junction", rng.choice(PLAYERS[table]), **options)
    return game if kind_of(game.setup) == kind else new_table(kind, rng)


def think(game: Game, weights: Array, nodes: int, rng: random.Random) -> tuple[str, Array]:
    """The best token, and each seat's share after it."""
    budget, seed = Budget(nodes), rng.getrandbits(60)
    if game.players == 2:
        chances = lookahead.search(game, budget, seed, weights=weights).chances
        token, chance = next(iter(chances.items()))
        return token, np.array([1 - chance, chance] if game.turn else [chance, 1 - chance])
    children, _ = lookahead.grow(game, budget, seed, weights)
    best = max(children, key=lambda child: (child.visits, child.shares[game.turn]))
    return game.setup.box.notation.TOKENS[best.code], np.array(best.shares[: game.players])


def self_play(
    kind: str, weights: Array, nodes: int, tokens: int, rng: random.Random
) -> Iterator[Example]:
    while True:
        game, steps = new_table(kind, rng), []
        extract: Any = compiled(_extract, game.setup.box)
        while game.to_move is not None and game.length < tokens:
            token, shares = think(game, weights, nodes, rng)
            example = Example(np.zeros((game.players, COUNT)), np.zeros(game.players, "i8"), shares)
            quiet = extract(game.setup.rules, game.timeline.state, example.amounts, example.rows)
            explores = game.length < 2 * game.players or rng.random() < EXPLORATION
            steps.append((example, quiet, explores))
            game.play(rng.choice(game.legal_moves()) if explores else token)
        target = np.array(winning_chances(game, Budget(1), 0)) if game.outcome else shares
        for example, quiet, explores in reversed(steps):
            target = example.shares if explores else LAMBDA * target + (1 - LAMBDA) * example.shares
            if quiet:
                yield example._replace(shares=target)


def fit(examples: list[Example], weights: Array) -> Array:
    """In a softmax, the odds between two seats depend on those two alone."""
    pairs = [
        (one.amounts[[a, b]], one.rows[[a, b]], one.shares[[a, b]])
        for one in examples
        for a, b in combinations(np.flatnonzero(one.rows >= 0), 2)
    ]
    amounts, rows, shares = map(np.array, zip(*pairs, strict=True))
    scale = amounts.std(axis=(0, 1)) + 0.2
    values = (amounts / scale * [[1], [-1]]).ravel()
    columns = (rows[..., None] * COUNT + np.arange(COUNT)).ravel()
    places = np.repeat(np.arange(len(pairs)), 2 * COUNT), columns
    matrix = csr_array((values, places), shape=(len(pairs), weights.size))
    stakes = shares.sum(axis=1) + 1e-9
    start = (weights / UNIT * scale).ravel()
    fitted = fitting.fit_logistic(start, matrix, shares[:, 0] / stakes, stakes, PULL)
    return np.array(np.rint(fitted.reshape(weights.shape) / scale * UNIT), np.int64)


def match(kind: str, new: Array, old: Array, nodes: int, games: int, rng: random.Random) -> str:
    """One seat has the new weights and the others the old, from random openings."""

    def player(weights: Array) -> Choose:
        return lambda game: think(game, weights, nodes, rng)[0]

    gains = []
    for _ in range(games):
        game = new_table(kind, rng)
        seat = rng.randrange(game.players)
        random_opening(game, 2 * game.players, rng)
        play_out(game, one_against(seat, player(new), player(old)))
        gains.append(100 * (winning_chances(game, Budget(1), 0)[seat] - 1 / game.players))
    return f"{np.mean(gains):+.1f} ± {1.96 * np.std(gains) / games**0.5:.1f} points of share"


def train(kinds: Any, kind: str, flags: Namespace, rng: random.Random) -> Iterator[str]:
    weights = first = np.array(kinds[kind], np.int64)
    previous: list[Example] = []
    for generation in range(1, flags.generations + 1):
        played = self_play(kind, weights, flags.nodes, min(flags.positions, MAX_TOKENS), rng)
        latest = list(islice(played, flags.positions))
        weights, previous = fit(previous + latest, weights), latest
        kinds[kind] = weights.tolist()
        tested = flags.match > 0 and generation == flags.generations
        yield match(kind, weights, first, flags.nodes, flags.match, rng) if tested else "fitted"
