"""Fit Triple Junction's win-rate models to self-play.

Run it after any change to the weights for two players, or to the search.
"""

import random
from argparse import Namespace
from collections.abc import Iterator
from itertools import islice
from typing import Any, cast

import numpy as np
from scipy.special import logit

import bygones
from benchmarks.playing import decisions, random_opening
from bygones.bots.analysis import winning_chances
from bygones.bots.budget import Budget
from bygones.bots.search import search_for
from bygones.core.play.game import Game
from bygones.games.triple_junction.ai.win_rate import MODELS_FILE, PHASES, phase_of, places_first
from bygones.games.triple_junction.rules.state import Position

from . import fitting
from .triple_junction import KINDS as ALL_KINDS
from .triple_junction import RULES

SHIPPED, DEFAULTS = MODELS_FILE, {"positions": 1500, "nodes": 100_000, "level": "strong"}
KINDS = [kind for kind in ALL_KINDS if kind.startswith("two-")]
PULL = 0.5
LARGEST_LOG_ODDS = 6
"""Beyond this a game is decided, and says nothing about the slope."""


def position_of(game: Game) -> Position:
    return cast("Position", game.timeline.position())


def examples(kind: str, level: str, nodes: int, rng: random.Random) -> Iterator[list[float]]:
    """For a position from each phase of each game: the phase, the two inputs, the mover's share."""
    _, rules, *idle = kind.split("-")
    while True:
        options = {**RULES[rules][0], "placing": "idle" if idle else "pays"}
        game = bygones.new_game("triple-junction", 2, **options)
        random_opening(game, rng.choice([0, 0, 0, 4]), rng)  # so that uneven openings are met too
        player = bygones.bot(level, nodes=nodes, seed=rng.getrandbits(60))
        lengths: dict[int, list[int]] = {}
        for _ in decisions(game):
            lengths.setdefault(phase_of(position_of(game)), []).append(game.length)
            game.play(player.choose(game))
        shares = winning_chances(game, Budget(1), 0)
        for phase, choices in lengths.items():
            then = game.copy(rng.choice(choices))
            found = search_for(game.setup.box).search(then, Budget(nodes), rng.getrandbits(60))
            value = logit(max(found.chances.values()))
            if abs(value) < LARGEST_LOG_ODDS:
                yield [phase, value, places_first(position_of(then)), shares[then.turn]]


def train(models: Any, kind: str, flags: Namespace, rng: random.Random) -> Iterator[str]:
    start = np.array(models.get(kind, [[1.0, 0.0]] * len(PHASES)))
    played, rows = examples(kind, flags.level, flags.nodes, rng), []
    for _ in range(flags.generations):
        rows += list(islice(played, flags.positions))
        table, fitted = np.array(rows), start.copy()
        for phase in np.unique(table[:, 0]).astype(int):
            own = table[table[:, 0] == phase]
            inputs, shares, weights = own[:, 1:3], own[:, 3], np.ones(len(own))
            fitted[phase] = fitting.fit_logistic(start[phase], inputs, shares, weights, PULL)
        models[kind] = fitted.round(3).tolist()
        yield f"{len(rows):,} positions"
