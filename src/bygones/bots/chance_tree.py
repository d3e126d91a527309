"""The compiled half of expectimax: seat 0's chance in one position, so many chance steps ahead."""

from typing import Any, Final, NamedTuple

import numpy as np

from bygones.core.compiling import kernel
from bygones.core.contract import copy, legal, play, share, weight
from bygones.core.jit.machine import read_fresh, scramble
from bygones.core.jit.operations import operation
from bygones.core.seats import CHANCE, OVER
from bygones.core.setup import Setup
from bygones.core.structs import Floats, Ints, Structs, array, new

MAX_STEPS: Final = 7
UNKNOWN: Final = -1.0

_TRIAL: Final = MAX_STEPS + 1


@operation("expectimax")
def value(rules: Any, knowledge: Any, state: Any, scratch: Floats) -> float:
    raise NotImplementedError


@operation("expectimax")
def key(rules: Any, state: Any) -> int:
    raise NotImplementedError


class Memo:
    tag: int
    chance: float


class Stack:
    """One thread's way down the tree. The arrays are indexed by the chance steps still to go."""

    nodes: int
    outcome: Ints = array(MAX_STEPS + 1)
    outcomes: Ints = array(MAX_STEPS + 1)
    total_weight: Ints = array(MAX_STEPS + 1)
    weighted_sum: Floats = array(MAX_STEPS + 1, dtype=np.float64)


class Bench(NamedTuple):
    """All that one thread works with."""

    rules: Structs
    knowledge: Structs
    stack: Structs
    states: Structs
    listed: Any
    """The legal tokens of each of `states`."""
    memos: Structs
    scratch: Any


def new_bench(setup: Setup, memos: int) -> Bench:
    rules = setup.box.kernel
    part = setup.box.expectimax
    return Bench(
        setup.rules,
        part.knowledge(setup),
        new(Stack),
        new(rules.State, _TRIAL + 1),
        np.empty((_TRIAL + 1, rules.MAX_LEGAL), np.int64),
        new(Memo, 1 << max(memos.bit_length() - 1, 6)),
        np.empty(part.SCRATCH, np.float32),
    )


@kernel
def expect(bench: Bench, steps: int, part: int, parts: int, limit: int, stop: Any) -> float:
    """The chance in `bench.states[steps]`, or `UNKNOWN` at `limit` nodes or once `stop` is set.

    Of the first chance step, only every `parts`th outcome from `part` on is counted, so the
    results of all the parts add up to the whole.
    """
    rules, stack, states = bench.rules[0], bench.stack[0], bench.states
    make_best_moves(bench, states[steps])
    if steps == 0 or states[steps].to_move == OVER:
        return guess(bench, states[steps]) / parts
    level = steps
    _open(bench, level, part)
    while stack.nodes < limit and not read_fresh(stop):
        if stack.outcome[level] < stack.outcomes[level]:
            chance = _try_outcome(bench, level)
            if chance == UNKNOWN:
                level -= 1
                _open(bench, level, 0)
                continue
        else:
            chance = stack.weighted_sum[level] / stack.total_weight[level]
            if level == steps:
                return float(chance)
            memo = _memo(bench, states[level], level)
            memo.tag, memo.chance = _tag(rules, states[level], level), chance
            level += 1
        token = bench.listed[level, stack.outcome[level]]
        stack.weighted_sum[level] += weight(rules, states[level], token) * chance
        stack.outcome[level] += parts if level == steps else 1
    return UNKNOWN


@kernel
def _open(bench: Bench, level: int, first_outcome: int) -> None:
    rules, stack, state = bench.rules[0], bench.stack[0], bench.states[level]
    stack.outcome[level], stack.total_weight[level], stack.weighted_sum[level] = first_outcome, 0, 0
    stack.outcomes[level] = legal(rules, state, bench.listed[level])
    for i in range(stack.outcomes[level]):
        stack.total_weight[level] += weight(rules, state, bench.listed[level, i])


@kernel
def _try_outcome(bench: Bench, level: int) -> float:
    """Play on to the next chance step, one level down. `UNKNOWN` if that must be searched."""
    rules, stack, child = bench.rules[0], bench.stack[0], bench.states[level - 1]
    copy(rules, bench.states[level], child)
    play(rules, child, bench.listed[level, stack.outcome[level]])
    stack.nodes += 1
    make_best_moves(bench, child)
    if level == 1 or child.to_move == OVER:
        return guess(bench, child)
    memo = _memo(bench, child, level - 1)
    return float(memo.chance) if memo.tag == _tag(rules, child, level - 1) else UNKNOWN


@kernel
def make_best_moves(bench: Bench, state: Any) -> None:
    """Play what the evaluation likes best until a chance step comes or the game ends."""
    rules, trial, listed = bench.rules[0], bench.states[_TRIAL], bench.listed[_TRIAL]
    while state.to_move not in (CHANCE, OVER):
        count = legal(rules, state, listed)
        sign = 1 if rules.sides[state.to_move] == rules.sides[0] else -1
        best, best_chance = 0, -2.0
        for i in range(count if count > 1 else 0):
            copy(rules, state, trial)
            play(rules, trial, listed[i])
            chance = sign * guess(bench, trial)
            if chance > best_chance:
                best, best_chance = i, chance
        play(rules, state, listed[best])
        bench.stack[0].nodes += count


@kernel
def guess(bench: Bench, state: Any) -> float:
    """`value`, remembered."""
    rules = bench.rules[0]
    if state.to_move == OVER:
        return share(rules, state, 0)
    memo, tag = _memo(bench, state, 0), _tag(rules, state, 0)
    if memo.tag != tag:
        memo.tag, memo.chance = tag, value(rules, bench.knowledge[0], state, bench.scratch)
    return float(memo.chance)


@kernel
def _tag(rules: Any, state: Any, steps: int) -> int:
    return key(rules, state) * (MAX_STEPS + 1) + steps


@kernel
def _memo(bench: Bench, state: Any, steps: int) -> Any:
    return bench.memos[scramble(_tag(bench.rules[0], state, steps)) & len(bench.memos) - 1]
