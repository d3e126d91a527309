"""Quick games of Triple Junction, with what a search or a table made of each position."""

from functools import cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from benchmarks.playing import random_opening, shares_of
from benchmarks.positions import odd_position
from bygones.bots import alpha_beta, max_n
from bygones.bots.budget import deadline_in
from bygones.bots.evaluation import MAX_LEGAL, MAX_PLY, chance_of
from bygones.bots.lookahead import seats_in
from bygones.bots.move_ordering import Frame
from bygones.core.box.registry import find_box
from bygones.core.jit.entries import compiled
from bygones.core.play.game import Game
from bygones.core.seats import MAX_PLAYERS
from bygones.core.setup import Setup
from bygones.core.structs import Structs, dtype_of, duplicate, new
from bygones.games.triple_junction.ai import stored_endings
from bygones.games.triple_junction.rules.state import Present

from .fitting import Array

BOX = find_box("triple-junction")
MORRIS: dict[str, Any] = {"reuse": "free", "diagonals": "none"}
Tables = list[tuple[int, int, dict[str, Any]]]
"""How often each is played, its players and its options. The others are varied at random."""
TABLES: dict[str, Tables] = {
    "general": [
        (18, 2, {}),
        (22, 2, {"reuse": "free"}),
        (12, 2, {"reuse": "by-points"}),
        (6, 2, {"bent": "yes"}),
        (5, 2, {"target": 100}),
        *((12, players, {}) for players in (3, 4)),
        *((4, players, {"bent": "yes"}) for players in (3, 4)),
        *((3, players, {"target": 60}) for players in (3, 4)),
    ],
    "morris": [(1, 2, MORRIS)],
}
EXPLORATION = 0.01
"""The chance of a random token, which leads to positions that good play avoids."""
WHOLE_GAMES = 0.25
"""Of those that start in the placing. The rest stop with it, and a search stands for the result."""
_TABLE_TOKENS = 12
"""So far is a game followed into an endgame table."""


class Played(NamedTuple):
    """A game's positions, and for each the seats' shares by a search."""

    setup: Setup
    states: Structs
    shares: Array
    """With one more row, for how the game ended."""
    exact: Array
    """Whether the shares are a table's."""
    at_random: Array
    """Whether the token was played at random."""


@cache
def _setup(players: int, **options: object) -> Setup:
    return Setup.of(BOX.id, players, options)


def random_table(kind: str, rng: Random) -> Game:
    """Most games have the usual options, and half start from an odd position."""
    _, players, usual = rng.choices(TABLES[kind], [table[0] for table in TABLES[kind]])[0]
    options: dict[str, Any] = {}
    if rng.random() < 0.35 or "bent" in usual or "target" in usual:
        for option in BOX.options.OPTIONS:
            often = option.name == "flying" or (option.name == "placing" and "bent" in usual)
            if option.name not in ("board", "bent", "target") and rng.random() < 0.15 + 0.3 * often:
                options[option.name] = rng.choice(option.choices[1:]).value
    options |= usual
    if "target" in usual:
        options["target"] = rng.choice([30, 50, 70, 100, 100, 200])
    options["removal"] = "no" if "target" in usual and rng.random() < 0.5 else "yes"
    setup = _setup(players, **options)
    if rng.random() < 0.5:
        return odd_position(setup, rng)
    return random_opening(Game(setup), rng.randint(0, 3 * players), rng)


class Player:
    """The searches of `lookahead` with buffers kept between moves, which halves a small one."""

    def __init__(self, nodes: int, rng: Random) -> None:
        self._nodes, self._rng, self._never = nodes, rng, deadline_in(None)
        self._two: Any = compiled(alpha_beta.alpha_beta, BOX)
        self._more: Any = compiled(max_n.max_n, BOX)
        self._frames, self._saved = new(Frame, MAX_PLY + 1), new(Present, MAX_PLY + 1)

    def play(self, game: Game, weights: Any, most: int) -> Played:
        setup, timeline, rng = game.setup, game.timeline, self._rng
        self._table, self._asked = np.zeros(1 << 13, np.int64), new(alpha_beta.SearchState)
        # Other endings have a table for each set of used lines, which would cost too much.
        has_table = setup.values in (_setup(2, **MORRIS).values, _setup(2, reuse="free").values)
        states: list[bytes] = []
        shares, known, at_random = [], list[bool](), []
        placing_only = timeline.state["hands"].any() and rng.random() > WHOLE_GAMES
        while game.to_move is not None and len(states) < most and sum(known) < _TABLE_TOKENS:
            if placing_only and not timeline.state["hands"].any():
                break
            states.append(timeline.state.tobytes()[: dtype_of(Present).itemsize])
            seats = seats_in(game)
            think = self._alpha_beta if len(seats) == 2 else self._max_n
            code, found = think(game, weights, seats)
            exact = _exact(game) if has_table and setup.players == 2 else None
            explores = rng.random() < (EXPLORATION if exact is None else 0.2)
            shares.append(exact or found)
            known.append(exact is not None)
            at_random.append(explores)
            timeline.advance(rng.choice(timeline.legal()) if explores else code)
        ended = shares_of(game) if game.to_move is None else shares[-1]
        shares.append([*ended, 0, 0][:MAX_PLAYERS])
        presents = np.frombuffer(bytearray(b"".join(states)), dtype_of(Present))
        marks = np.array(known, bool), np.array(at_random, bool)
        return Played(setup, presents, np.array(shares, np.float32), *marks)

    def _alpha_beta(self, game: Game, weights: Any, seats: list[int]) -> tuple[int, list[float]]:
        asked, codes = self._asked, game.timeline.legal()
        moves = new(alpha_beta.RootMove, len(codes))
        moves["token"], asked["seed"] = codes, self._rng.getrandbits(60)
        asked["max_nodes"], asked["max_depth"], asked["lines"] = self._nodes, MAX_PLY, 1
        asked["nodes"] = asked["depth"] = 0
        buffers = asked, moves, self._frames, self._saved, self._table, self._never
        self._two(game.setup.rules, duplicate(game.timeline.state), weights, *buffers)
        code, shares = int(asked["best"][0]), [0.0] * MAX_PLAYERS
        chance = chance_of(int(moves["value"][codes.index(code), 0]))
        shares[game.turn], shares[sum(seats) - game.turn] = chance, 1 - chance
        return code, shares

    def _max_n(self, game: Game, weights: Any, seats: list[int]) -> tuple[int, list[float]]:
        asked, tree = new(max_n.SearchState), new(max_n.Node, self._nodes + MAX_LEGAL + 1)
        asked["seed"], asked["max_nodes"] = self._rng.getrandbits(60), self._nodes
        asked["max_depth"] = MAX_PLY
        buffers = asked, tree, self._saved, self._never
        self._more(game.setup.rules, duplicate(game.timeline.state), weights, *buffers)
        children = tree[1 : 1 + tree["count"][0]]
        best = (children["visits"] + children["shares"][:, game.turn]).argmax()
        return int(children["token"][best]), children["shares"][best].tolist()


def _exact(game: Game) -> list[float] | None:
    state = game.timeline.state
    if (
        state["victim"][0] >= 0
        or sum(map(int.bit_count, state["men"][0].tolist())) > stored_endings.MEN
    ):
        return None
    if (distance := BOX.endgame.probe(game.timeline.position())) is None:
        return None
    chance = float(distance > 0) if distance else 0.5
    return [1 - chance, chance, 0, 0] if game.turn else [chance, 1 - chance, 0, 0]
