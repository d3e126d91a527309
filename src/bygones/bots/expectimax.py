"""Expectimax for games of luck between two sides, with nothing hidden.

The search averages over every outcome of the next few chance steps. As in backgammon programs,
the moves between them are chosen by the evaluation alone; at the root, every move that is still in
the running is deepened. Steps 1 and 2 are here, and the rest in `chance_tree`.

Depth 1 is the evaluation itself, and each further step of depth is one more chance step. A node is
one token tried.
"""

import math
import random
import time
from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from bygones.bots.budget import ENDLESS, Budget, deadline_in, in_threads
from bygones.bots.chance_tree import (
    MAX_STEPS,
    UNKNOWN,
    Workspace,
    expected_value,
    new_workspace,
    position_key,
)
from bygones.bots.search import SearchResult, best_first
from bygones.core.contract import copy, play
from bygones.core.jit.entries import compiled
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE
from bygones.core.structs import Floats, Ints, Structs

_NO_TOKEN: Final = -1
_NEVER: Final = deadline_in(None)
_MAX_CACHE_ENTRIES: Final = 1 << 20  # 25 MB, for all threads together
_FIRST_MARGIN: Final = 0.03
"""A move further behind the best than this is dropped. It halves with each step of depth."""
_FIRST_STEP_NODES: Final = 100
_GROWTH: Final = 10
"""The least by which a step of depth multiplies the cost. One that cannot end is not begun."""


def _expectimax(
    rules: Structs,
    model: Structs,
    stack: Structs,
    states: Structs,
    listed: Any,
    cache: Structs,
    scratch: Any,
    root: Structs,
    tokens: Ints,
    steps: int,
    part: int,
    parts: int,
    limit: int,
    deadline: Any,
    chances: Floats,
    keys: Ints,
) -> int:
    """Fill in this part of seat 0's chance after each token, and its key. Count the nodes."""
    work = Workspace(rules, model, stack, states, listed, cache, scratch)
    for i in range(len(tokens)):
        copy(rules[0], root[0], states[steps])
        if tokens[i] != _NO_TOKEN:
            play(rules[0], states[steps], tokens[i])
        stack[0].nodes += 1
        keys[i] = position_key(rules[0], states[steps])
        chances[i] = expected_value(work, steps, part, parts, limit, deadline)
    return int(stack[0].nodes)


class _IterativeDeepening:
    """Seat 0's chance after each of some tokens, one depth after another."""

    def __init__(self, game: Game, budget: Budget, tokens: list[int]) -> None:
        self._game, self._budget = game, budget
        self._entry: Any = compiled(_expectimax, game.setup.box)
        self.nodes, chances, keys = self._part(tokens, 0, 0, 1, _NEVER, len(tokens))
        firsts: dict[int, int] = {}
        self.same_as = {t: firsts.setdefault(k, t) for t, k in zip(tokens, keys, strict=True)}
        """Tokens that lead to the same position are searched once, as the first of them."""
        self.chances = {t: c for t, c in zip(tokens, chances, strict=True) if self.same_as[t] == t}

    def deepen(self, *, narrow_for: int = 0) -> None:
        """`narrow_for` is 1 to seek only the highest chance, -1 the lowest, and 0 for them all."""
        budget = self._budget
        max_steps = min(budget.depth - 1, MAX_STEPS) if budget.depth else MAX_STEPS
        deadline = deadline_in(budget.seconds)
        ends = time.monotonic() + (budget.seconds or math.inf)
        nodes_each, seconds_each = _FIRST_STEP_NODES, 0.0
        # Step 1. Iterative deepening.
        for steps in range(1, max_steps + 1):
            # Step 2. Move filters: a root move that is far behind is not deepened.
            tokens = self._contenders(narrow_for, _FIRST_MARGIN / 2 ** (steps - 1))
            nodes, began = self.nodes, time.monotonic()
            if (
                (narrow_for and len(tokens) == 1)
                or nodes + len(tokens) * nodes_each > budget.nodes
                or began + len(tokens) * seconds_each > ends
                or not self._step(tokens, steps, deadline, len(tokens) * nodes_each)
            ):
                return
            nodes_each = max(_GROWTH * (self.nodes - nodes) // len(tokens), _FIRST_STEP_NODES)
            seconds_each = _GROWTH * (time.monotonic() - began) / len(tokens)

    def _contenders(self, sign: int, margin: float) -> list[int]:
        least = max(sign * chance for chance in self.chances.values()) - margin
        return [token for token, chance in self.chances.items() if sign * chance >= least]

    def _step(self, tokens: list[int], steps: int, deadline: Any, entries: int) -> bool:
        """Whether this depth was finished. If not, the last one stands."""
        parts = self._budget.threads
        done = in_threads(
            lambda part: self._part(tokens, steps, part, parts, deadline, entries),
            self._budget,
            deadline,
        )
        self.nodes += sum(nodes for nodes, _, _ in done)
        if any(UNKNOWN in chances for _, chances, _ in done):
            return False
        self.chances = {t: sum(part[1][i] for part in done) for i, t in enumerate(tokens)}
        return True

    def _part(
        self, tokens: list[int], steps: int, part: int, parts: int, deadline: Any, entries: int
    ) -> tuple[int, list[float], list[int]]:
        work = new_workspace(self._game.setup, min(entries, _MAX_CACHE_ENTRIES) // parts)
        limit = (self._budget.nodes - self.nodes) // parts if steps else ENDLESS
        chances, keys = np.empty(len(tokens)), np.empty(len(tokens), np.int64)
        codes = np.array(tokens, np.int64)
        task = (self._game.timeline.state, codes, steps, part, parts, limit, deadline)
        return self._entry(*work, *task, chances, keys), chances.tolist(), keys.tolist()


def search(
    game: Game, budget: Budget, seed: int, *, lines: int = 1, among: Sequence[int] = ()
) -> SearchResult:
    tokens = list(among or game.timeline.legal())
    random.Random(seed).shuffle(tokens)  # so that equal moves take turns
    with_seat_0 = _with_seat_0(game, game.timeline.words[0])
    deepening = _IterativeDeepening(game, budget, tokens)
    deepening.deepen(narrow_for=0 if lines > 1 else 1 if with_seat_0 else -1)
    names, chances = game.setup.box.notation.TOKENS, {}
    for token, same_as in deepening.same_as.items():
        if (chance := deepening.chances.get(same_as)) is not None:
            chances[names[token]] = _within_bounds(chance if with_seat_0 else 1 - chance)
    return SearchResult(best_first(chances), deepening.nodes)


def estimate(game: Game, budget: Budget, seed: int) -> list[float]:
    mover = game.timeline.words[0]
    deepening = _IterativeDeepening(
        game, budget, game.timeline.legal() if mover >= 0 else [_NO_TOKEN]
    )
    deepening.deepen()
    best = min if mover > CHANCE and not _with_seat_0(game, mover) else max
    chance = _within_bounds(best(deepening.chances.values()))
    return [chance if _with_seat_0(game, seat) else 1 - chance for seat in range(game.players)]


def _with_seat_0(game: Game, seat: int) -> bool:
    return game.setup.seats[seat].side == game.setup.seats[0].side


def _within_bounds(chance: float) -> float:
    """The parts of a sum may round to just past 1."""
    return min(max(chance, 0.0), 1.0)
