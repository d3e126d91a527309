"""Search by sampling, for games of chance and hidden pieces.

This is flat Monte Carlo: each legal move is an arm of a bandit. A node of the budget is one sample
of one move, and its depth is how many of the mover's turns a sample lasts.
"""

import math
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bygones.bots.budget import ENDLESS, Budget, deadline_in, has_passed, in_threads
from bygones.bots.search import SearchResult
from bygones.core.compiling import kernel
from bygones.core.contract import copy, imagine, pick, play, share
from bygones.core.jit.entries import compiled
from bygones.core.jit.luck import stream
from bygones.core.jit.machine import scramble
from bygones.core.jit.operations import operation
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE, OVER, REFEREE
from bygones.core.structs import Floats, Ints, Structs, duplicate, new

_FIRST_ROUND: Final = 256
"""The most samples that a move gets before the worse half of the moves is first dropped."""
_FINALISTS: Final = 2
_NO_MOVE: Final = -1
_GOLDEN_STEP: Final = 1_327_217_885  # 2**31 divided by the golden ratio
_TIE_BREAK: Final = 1e-9
"""What a point of score is worth, so that a bot still plays sensibly in a decided game."""


@operation("sampling")
def rollout_policy(rules: Any, state: Any, model: Any) -> int:
    raise NotImplementedError


@operation("sampling")
def evaluate(rules: Any, state: Any, model: Any, chances: Floats) -> None:
    raise NotImplementedError


class Arm:
    """A move that is being sampled."""

    token: int
    total: float
    chance: float
    """Until the search ends, how far behind the leader it was when it was last sampled."""


@kernel
def _low_discrepancy_luck(seed: int, number: int) -> int:
    """Luck that covers its range evenly as `number` counts up."""
    return ((seed >> 31) + (number & 0x7FFFFFFF) * _GOLDEN_STEP & 0x7FFFFFFF) << 32


@kernel
def rollout(
    rules: Any, state: Any, model: Any, seat: int, turns: int, seed: int, number: int, listed: Ints
) -> None:
    """Play sample `number` until `seat` has ended so many turns, counting the one it was just in.

    Each turn has a stream of luck of its own, so that a longer move does not shift later spins.
    """
    dice, luck = stream(seed, number), _low_discrepancy_luck(seed, number)
    whose, step = seat, 0
    while state.to_move != OVER:
        if state.turn != whose:
            turns -= whose == seat
            whose, dice, step = state.turn, stream(dice, 0), 0
            luck = scramble(dice)
        if state.to_move == CHANCE:
            token = pick(rules, state, luck, listed)
            step += 1
            luck = scramble(dice + step)
        elif turns > 0:
            token = rollout_policy(rules, state, model)
        else:
            return
        play(rules, state, token)


@kernel
def _rank(arms: Any, alive: int, samples: int) -> None:
    """Sort the moves that are still sampled, the best first, and note how far each is behind."""
    for i in range(1, alive):
        while i and arms[i].total > arms[i - 1].total:
            ahead, behind = arms[i - 1], arms[i]
            ahead.token, behind.token = behind.token, ahead.token
            ahead.total, behind.total = behind.total, ahead.total
            i -= 1
    for i in range(alive):
        arms[i].chance = (arms[i].total - arms[0].total) / samples


def _sampling(
    rules_in: Structs,
    states: Structs,
    models: Structs,
    arms: Any,
    viewer: int,
    nodes: int,
    round_end: int,
    depth: int,
    seed: int,
    deadline: Any,
    listed: Ints,
    chances: Floats,
    totals: Floats,
) -> int:
    """Sample `arms`, halving them after `round_end` samples and at each doubling of that.

    Add each seat's chance in every sample to `totals`, and return the nodes spent.
    """
    rules, model, root, deal, state = rules_in[0], models[0], states[0], states[1], states[2]
    mover, alive = root.turn, len(arms)
    samples = spent = first = 0
    # If time runs out during the first samples, the rollout policy's own choice has had one.
    favourite = rollout_policy(rules, root, model) if viewer != REFEREE else _NO_MOVE
    for i in range(alive):
        first = i if arms[i].token == favourite else first
    while not samples or (spent + alive <= nodes and not has_passed(deadline)):
        # Step 1. Successive halving: the worse half of the moves is dropped.
        if samples == round_end:
            _rank(arms, alive, samples)
            alive, round_end = min(alive, max((alive + 1) // 2, _FINALISTS)), 2 * round_end
        # Step 2. Determinization: what the mover cannot see is dealt anew.
        copy(rules, root, deal)
        if viewer != REFEREE:
            imagine(rules, deal, viewer, scramble(~seed - samples))
        # Step 3. Common random numbers: every move meets the same deal and the same luck.
        for tried in range(alive):
            i = (first + tried) % alive
            if not samples and tried >= _FINALISTS and has_passed(deadline):
                arms[i].total = -math.inf
                continue
            copy(rules, deal, state)
            if arms[i].token != _NO_MOVE:
                play(rules, state, arms[i].token)
            # Step 4. A truncated rollout, and then the evaluation.
            rollout(rules, state, model, mover, depth, seed, samples, listed)
            if state.to_move != OVER:
                evaluate(rules, state, model, chances)
            for seat in range(rules.players):
                if state.to_move == OVER:
                    chances[seat] = share(rules, state, seat)
                totals[seat] += chances[seat]
            arms[i].total += chances[mover] + _TIE_BREAK * state.scores[mover]
        samples += 1
        spent += alive
    _rank(arms, alive, samples)
    for i in range(len(arms)):
        arms[i].chance += arms[0].total / samples
    return spent


class _ThreadResult(NamedTuple):
    """What one thread found."""

    arms: Structs
    totals: NDArray[np.float64]
    nodes: int


def _run(
    game: Game,
    codes: list[int],
    budget: Budget,
    seed: int,
    round_end: int,
    model: Structs | None = None,
) -> list[_ThreadResult]:
    box, rules = game.setup.box, game.setup.rules
    entry: Any = compiled(_sampling, box)
    model = box.sampling.model() if model is None else model
    viewer = REFEREE if codes == [_NO_MOVE] else game.turn
    limits = viewer, budget.nodes // budget.threads, round_end, budget.depth or ENDLESS

    def work(thread: int) -> _ThreadResult:
        arms, totals = new(Arm, len(codes)), np.zeros(game.players)
        arms["token"] = codes
        structs = rules, duplicate(game.timeline.state, 3), duplicate(model), arms
        room = np.empty(box.kernel.MAX_LEGAL, np.int64), np.empty(game.players), totals
        return _ThreadResult(
            arms, totals, entry(*structs, *limits, stream(seed, thread), deadline, *room)
        )

    deadline = deadline_in(budget.seconds)
    return in_threads(work, budget, deadline)


def search(
    game: Game,
    budget: Budget,
    seed: int,
    *,
    lines: int = 1,
    among: Sequence[int] = (),
    model: Structs | None = None,
) -> SearchResult:
    """Every move is judged, unless time runs out before its first sample.

    Tuning passes a `model` of its own.
    """
    codes = list(among or game.timeline.legal())
    # The first round costs twice as much as each later one, which has half the moves.
    costs = len(codes) * budget.threads * ((len(codes) - 1).bit_length() + 1)
    round_end = min(max(2 * budget.nodes // costs, 1), _FIRST_ROUND)
    results = _run(game, codes, budget, seed, round_end, model)
    means = dict.fromkeys(codes, 0.0)
    for arms, _, _ in results:
        for code, chance in zip(arms["token"].tolist(), arms["chance"].tolist(), strict=True):
            means[code] += chance / len(results)
    tokens, ranked = game.setup.box.notation.TOKENS, sorted(codes, key=lambda code: -means[code])
    chances = {
        tokens[code]: min(max(means[code], 0.0), 1.0) for code in ranked if means[code] > -math.inf
    }
    return SearchResult(chances, sum(one.nodes for one in results))


def estimate(game: Game, budget: Budget, seed: int) -> list[float]:
    results = _run(game, [_NO_MOVE], budget, seed, ENDLESS)
    nodes = sum(one.nodes for one in results)
    return [float(sum(one.totals[seat] for one in results)) / nodes for seat in range(game.players)]
