"""The compiled half of expectimax: seat 0's chance in one position, so many chance steps ahead."""

from typing import Any, Final, NamedTuple

import numpy as np

from bygones.bots.budget import has_passed
from bygones.core.compiling import kernel
from bygones.core.contract import copy, legal, play, share, weight
from bygones.core.jit.machine import scramble
from bygones.core.jit.operations import operation
from bygones.core.seats import CHANCE, OVER
from bygones.core.setup import Setup
from bygones.core.structs import Floats, Ints, Structs, array, new

MAX_STEPS: Final = 7
UNKNOWN: Final = -1.0

_CLOCK_EVERY: Final = 16
_SPARE: Final = MAX_STEPS + 1
"""The index of the state in which moves are tried out."""


@operation("expectimax")
def evaluate(rules: Any, model: Any, state: Any, scratch: Floats) -> float:
    raise NotImplementedError


@operation("expectimax")
def position_key(rules: Any, state: Any) -> int:
    raise NotImplementedError


class CacheEntry:
    tag: int
    chance: float


class Stack:
    """One thread's way down the tree. The arrays are indexed by the chance steps still to go."""

    nodes: int
    outcome: Ints = array(MAX_STEPS + 1)
    outcomes: Ints = array(MAX_STEPS + 1)
    total_weight: Ints = array(MAX_STEPS + 1)
    weighted_sum: Floats = array(MAX_STEPS + 1, dtype=np.float64)


class Workspace(NamedTuple):
    """All that one thread works with."""

    rules: Structs
    model: Structs
    stack: Structs
    states: Structs
    listed: Any
    """The legal tokens of each of `states`."""
    cache: Structs
    scratch: Any


def new_workspace(setup: Setup, entries: int) -> Workspace:
    rules = setup.box.kernel
    part = setup.box.expectimax
    return Workspace(
        setup.rules,
        part.model(setup),
        new(Stack),
        new(rules.State, _SPARE + 1),
        np.empty((_SPARE + 1, rules.MAX_LEGAL), np.int64),
        new(CacheEntry, 1 << max(entries.bit_length() - 1, 6)),
        np.empty(part.SCRATCH, np.float32),
    )


@kernel
def expected_value(
    work: Workspace, steps: int, part: int, parts: int, limit: int, deadline: Any
) -> float:
    """The chance in `work.states[steps]`, or `UNKNOWN` at `limit` nodes or the deadline.

    Of the first chance step, only every `parts`th outcome from `part` on is counted, so the
    results of all the parts add up to the whole.
    """
    rules, stack, states = work.rules[0], work.stack[0], work.states
    play_greedily(work, states[steps])
    if steps == 0 or states[steps].to_move == OVER:
        return cached_value(work, states[steps]) / parts
    level, rounds = steps, 0
    _expand(work, level, part)
    while stack.nodes < limit and (rounds % _CLOCK_EVERY or not has_passed(deadline)):
        rounds += 1
        if stack.outcome[level] < stack.outcomes[level]:
            chance = _try_outcome(work, level)
            if chance == UNKNOWN:
                level -= 1
                _expand(work, level, 0)
                continue
        else:
            chance = stack.weighted_sum[level] / stack.total_weight[level]
            if level == steps:
                return float(chance)
            entry = _cache_entry(work, states[level], level)
            entry.tag, entry.chance = _tag(rules, states[level], level), chance
            level += 1
        # Step 5. The chance node's value is the weighted mean of its outcomes.
        token = work.listed[level, stack.outcome[level]]
        stack.weighted_sum[level] += weight(rules, states[level], token) * chance
        stack.outcome[level] += parts if level == steps else 1
    return UNKNOWN


@kernel
def _expand(work: Workspace, level: int, first_outcome: int) -> None:
    rules, stack, state = work.rules[0], work.stack[0], work.states[level]
    stack.outcome[level], stack.total_weight[level], stack.weighted_sum[level] = first_outcome, 0, 0
    stack.outcomes[level] = legal(rules, state, work.listed[level])
    for i in range(stack.outcomes[level]):
        stack.total_weight[level] += weight(rules, state, work.listed[level, i])


@kernel
def _try_outcome(work: Workspace, level: int) -> float:
    """Play on to the next chance step, one level down. `UNKNOWN` if that must be searched."""
    rules, stack, child = work.rules[0], work.stack[0], work.states[level - 1]
    copy(rules, work.states[level], child)
    play(rules, child, work.listed[level, stack.outcome[level]])
    stack.nodes += 1
    # Step 3. Forward pruning: below the root, only the greedy move is searched.
    play_greedily(work, child)
    if level == 1 or child.to_move == OVER:
        return cached_value(work, child)
    # Step 4. Transposition table probe.
    entry = _cache_entry(work, child, level - 1)
    return float(entry.chance) if entry.tag == _tag(rules, child, level - 1) else UNKNOWN


@kernel
def play_greedily(work: Workspace, state: Any) -> None:
    """Play what the evaluation likes best until a chance step comes or the game ends."""
    rules, trial, listed = work.rules[0], work.states[_SPARE], work.listed[_SPARE]
    while state.to_move not in (CHANCE, OVER):
        count = legal(rules, state, listed)
        sign = 1 if rules.sides[state.to_move] == rules.sides[0] else -1
        best, best_chance = 0, -2.0
        for i in range(count if count > 1 else 0):
            copy(rules, state, trial)
            play(rules, trial, listed[i])
            chance = sign * cached_value(work, trial)
            if chance > best_chance:
                best, best_chance = i, chance
        play(rules, state, listed[best])
        work.stack[0].nodes += count


@kernel
def cached_value(work: Workspace, state: Any) -> float:
    """The evaluation, which is cached since many spins lead to one position."""
    rules = work.rules[0]
    if state.to_move == OVER:
        return share(rules, state, 0)
    entry, tag = _cache_entry(work, state, 0), _tag(rules, state, 0)
    if entry.tag != tag:
        entry.tag, entry.chance = tag, evaluate(rules, work.model[0], state, work.scratch)
    return float(entry.chance)


@kernel
def _tag(rules: Any, state: Any, steps: int) -> int:
    return position_key(rules, state) * (MAX_STEPS + 1) + steps


@kernel
def _cache_entry(work: Workspace, state: Any, steps: int) -> Any:
    return work.cache[scramble(_tag(work.rules[0], state, steps)) & len(work.cache) - 1]
