"""Expectimax for games of luck between two sides, with nothing hidden.

The search averages over every outcome of the next few chance steps. As in backgammon programs,
the moves between them are chosen by the evaluation alone; at the root, every move that is still in
the running is deepened. Depth 1 is the evaluation itself, and each further step of depth is one
more chance step. A node is one token tried.
"""

import random
import time
from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from bygones.bots.chance_tree import MAX_STEPS, UNKNOWN, Bench, expect, key, new_bench
from bygones.bots.search import ENDLESS, Budget, Verdict, alarm, side_by_side
from bygones.core.compiling import compiled
from bygones.core.contract import copy, play
from bygones.core.game import Game
from bygones.core.seats import CHANCE
from bygones.core.structs import Floats, Ints, Structs

_NO_TOKEN: Final = -1
_MOST_MEMOS: Final = 1 << 21  # 50 MB, for all threads together
_FIRST_MARGIN: Final = 0.03
"""A move further behind the best than this is dropped. It halves with each step of depth."""
_FIRST_STEP_NODES: Final = 100
_GROWTH: Final = 15
"""The least by which a step of depth multiplies the cost. One that cannot end is not begun."""


def _expectimax(
    rules: Structs,
    knowledge: Structs,
    stack: Structs,
    states: Structs,
    listed: Any,
    memos: Structs,
    scratch: Any,
    root: Structs,
    tokens: Ints,
    steps: int,
    part: int,
    parts: int,
    limit: int,
    stop: Any,
    chances: Floats,
    keys: Ints,
) -> int:
    """Fill in this part of seat 0's chance after each token, and its key. Count the nodes."""
    bench = Bench(rules, knowledge, stack, states, listed, memos, scratch)
    for i in range(len(tokens)):
        copy(rules[0], root[0], states[steps])
        if tokens[i] != _NO_TOKEN:
            play(rules[0], states[steps], tokens[i])
        stack[0].nodes += 1
        keys[i] = key(rules[0], states[steps])
        chances[i] = expect(bench, steps, part, parts, limit, stop)
    return int(stack[0].nodes)


class _Deepening:
    """Seat 0's chance after each of some tokens, one depth after another."""

    def __init__(self, game: Game, budget: Budget, tokens: Sequence[int]) -> None:
        self._root, self._budget = game.timeline.state, budget
        self._entry: Any = compiled(_expectimax, game.setup.box)
        self._most_steps = min(budget.depth - 1, MAX_STEPS) if budget.depth else MAX_STEPS
        memos = min(budget.nodes, _MOST_MEMOS, 100 * 36**self._most_steps) // budget.threads
        self._benches = [new_bench(game.setup, memos) for _ in range(budget.threads)]
        self._steps = 0
        chances, keys = np.empty(len(tokens)), np.empty(len(tokens), np.int64)
        whole = (0, 0, 1, ENDLESS, np.zeros(1, np.int64))
        self.nodes: int = self._entry(
            *self._benches[0], self._root, np.array(tokens), *whole, chances, keys
        )
        stand_ins: dict[int, int] = {}
        self.stand_in = {t: stand_ins.setdefault(k, t) for t, k in zip(tokens, keys, strict=True)}
        """Tokens that lead to the same position are searched once, as the first of them."""
        self.chances: dict[int, float] = {
            t: c for t, c in zip(tokens, chances.tolist(), strict=True) if self.stand_in[t] == t
        }

    def deepen(self, *, narrow_for: int = 0) -> None:
        """`narrow_for` is 1 to seek only the highest chance, and -1 for the lowest."""
        start, nodes_each, seconds_each = time.monotonic(), _FIRST_STEP_NODES, 0.0
        budget = self._budget
        with alarm(budget.seconds if self._most_steps else None) as stop:
            while self._steps < self._most_steps:
                tokens = self._contenders(narrow_for)
                nodes, began = self.nodes, time.monotonic()
                if (
                    (narrow_for and len(tokens) == 1)
                    or nodes + len(tokens) * nodes_each > budget.nodes
                    or began - start + len(tokens) * seconds_each > (budget.seconds or np.inf)
                    or not self._step(tokens, stop)
                ):
                    return
                nodes_each = _GROWTH * (self.nodes - nodes) // len(tokens)
                seconds_each = _GROWTH * (time.monotonic() - began) / len(tokens)

    def _contenders(self, sign: int) -> list[int]:
        least = max(sign * chance for chance in self.chances.values())
        least -= _FIRST_MARGIN / 2**self._steps
        return [token for token, chance in self.chances.items() if sign * chance >= least]

    def _step(self, tokens: list[int], stop: Any) -> bool:
        """Whether the next depth was finished. If not, the last one stands."""
        parts, codes = len(self._benches), np.array(tokens)
        chances, keys = np.empty((parts, len(tokens))), np.empty((parts, len(tokens)), np.int64)
        limit = self._budget.nodes // parts

        def work(part: int) -> int:
            task = (self._steps + 1, part, parts, limit, stop, chances[part], keys[part])
            return int(self._entry(*self._benches[part], self._root, codes, *task))

        self.nodes = sum(side_by_side(work, parts))
        if chances.min() == UNKNOWN:
            return False
        self._steps += 1
        self.chances = dict(zip(tokens, chances.sum(axis=0).tolist(), strict=True))
        return True


def search(game: Game, budget: Budget, seed: int, *, every: bool) -> Verdict:
    tokens = game.timeline.legal()
    random.Random(seed).shuffle(tokens)  # so that equal moves take turns
    with_seat_0 = _with_seat_0(game, game.timeline.words[0])
    deepening = _Deepening(game, budget, tokens)
    deepening.deepen(narrow_for=0 if every else 1 if with_seat_0 else -1)
    names, chances = game.setup.box.notation.TOKENS, {}
    for token, stand_in in deepening.stand_in.items():
        if (chance := deepening.chances.get(stand_in)) is not None:
            chances[names[token]] = _within_bounds(chance if with_seat_0 else 1 - chance)
    return Verdict(dict(sorted(chances.items(), key=lambda pair: -pair[1])), deepening.nodes)


def estimate(game: Game, budget: Budget, seed: int) -> list[float]:
    mover = game.timeline.words[0]
    deepening = _Deepening(game, budget, game.timeline.legal() if mover >= 0 else [_NO_TOKEN])
    deepening.deepen()
    best = min if mover > CHANCE and not _with_seat_0(game, mover) else max
    chance = _within_bounds(best(deepening.chances.values()))
    return [chance if _with_seat_0(game, seat) else 1 - chance for seat in range(game.players)]


def _with_seat_0(game: Game, seat: int) -> bool:
    return game.setup.seats[seat].side == game.setup.seats[0].side


def _within_bounds(chance: float) -> float:
    """The parts of a sum may round to just past 1."""
    return min(max(chance, 0.0), 1.0)
