"""Fit Triple Junction's win-rate models to self-play: `python scripts/tune_win_rate.py`.

Run it after any change to the weights for two players, or to the search.
"""

import random
from collections.abc import Iterator
from itertools import islice
from typing import cast

import numpy as np
from scipy.special import logit

import bygones
import tuning
from bygones.bots.analysis import winning_chances
from bygones.bots.budget import Budget
from bygones.bots.search import search_for
from bygones.core.play.game import Game
from bygones.games.triple_junction.ai.win_rate import MODELS_FILE, PHASES, phase_of, places_first
from bygones.games.triple_junction.rules.state import Position
from tune_triple_junction import KINDS as ALL_KINDS
from tune_triple_junction import RULES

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
        for _ in range(rng.choice([0, 0, 0, 4])):  # so that uneven openings are met too
            game.play(rng.choice(game.legal_moves()))
        player = bygones.bot(level, nodes=nodes, seed=rng.getrandbits(60))
        lengths: dict[int, list[int]] = {}
        while game.to_move is not None:
            lengths.setdefault(phase_of(position_of(game)), []).append(game.length)
            game.play(player.choose(game))
        shares = winning_chances(game, Budget(1), 0)
        for phase, choices in lengths.items():
            then = game.copy(rng.choice(choices))
            found = search_for(game.setup.box).search(then, Budget(nodes), rng.getrandbits(60))
            value = logit(max(found.chances.values()))
            if abs(value) < LARGEST_LOG_ODDS:
                yield [phase, value, places_first(position_of(then)), shares[then.turn]]


def main() -> None:
    parser = tuning.arguments(__doc__, MODELS_FILE, "win-rate", positions=1500)
    parser.add_argument("--kind", action="append", choices=KINDS, help="default: all")
    parser.add_argument("--level", default="strong", help="who plays the games")
    parser.add_argument("--nodes", type=tuning.positive, default=100_000, help="for a position")
    flags, models = tuning.begin(parser)
    for kind in flags.kind or KINDS:
        start = np.array(models.get(kind, [[1.0, 0.0]] * len(PHASES)))
        played, rows = examples(kind, flags.level, flags.nodes, random.Random(flags.seed)), []
        for _ in range(flags.generations):
            rows += list(islice(played, flags.positions))
            table, fitted = np.array(rows), start.copy()
            for phase in np.unique(table[:, 0]).astype(int):
                own = table[table[:, 0] == phase]
                inputs, shares, weights = own[:, 1:3], own[:, 3], np.ones(len(own))
                fitted[phase] = tuning.fit_logistic(start[phase], inputs, shares, weights, PULL)
            models[kind] = fitted.round(3).tolist()
            tuning.save(models, flags.output, f"{kind}, {len(rows):,} positions")


if __name__ == "__main__":
    main()
