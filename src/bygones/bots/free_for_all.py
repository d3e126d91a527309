"""Tree search for three seats or more, in which each plays for its own share.

Alpha-beta would have to make all rivals one enemy, and then the deeper it looks the sooner it
settles for a draw. Here a path goes down by upper confidence bounds, plays out the sharp tokens,
and takes every seat's `strength` back up.
"""

import math
from typing import Any, Final

import numpy as np

from bygones.bots.judgement import (
    MAX_LEGAL,
    MAX_PLY,
    UNIT,
    candidates,
    copy_present,
    foresee,
    is_in,
    strength,
)
from bygones.core.compiling import kernel
from bygones.core.contract import play, share
from bygones.core.jit.machine import read_fresh, scramble
from bygones.core.seats import MAX_PLAYERS, OVER
from bygones.core.structs import Floats, Ints, Structs, array

_CURIOSITY: Final = 0.1
_MOST_SHARP: Final = 16
_LONGEST_PATH: Final = MAX_PLY - _MOST_SHARP


class Fork:
    """A position in the tree. Those that follow it lie side by side, from `first` on."""

    token: int
    first: int
    count: int
    visits: int
    shares: Floats = array(MAX_PLAYERS, dtype=np.float32)
    """Each seat's mean over the visits."""


class Climb:
    """What one thread is asked, and its room to work."""

    seed: int
    most_nodes: int
    most_depth: int
    nodes: int
    size: int
    """How many forks are in use."""
    length: int
    path: Ints = array(_LONGEST_PATH + 1)
    tokens: Ints = array(MAX_LEGAL)
    urgency: Ints = array(MAX_LEGAL)
    shares: Floats = array(MAX_PLAYERS, dtype=np.float64)


def free_for_all(
    rules_in: Structs,
    state_in: Structs,
    weights: Any,
    climb_in: Structs,
    tree: Structs,
    saved: Structs,
    stop: Any,
) -> None:
    """Grow `tree` from a state, which is spoilt. Each token is tried whatever the limits."""
    rules, state, climb, root = rules_in[0], state_in[0], climb_in[0], tree[0]
    copy_present(rules, state, saved[0])
    climb.size = 1
    while root.visits < max(root.count, 1) or (
        climb.nodes < climb.most_nodes
        and climb.size + MAX_LEGAL <= len(tree)
        and not read_fresh(stop)
    ):
        copy_present(rules, saved[0], state)
        mover = _descend(rules, state, climb, tree)
        _play_out_sharp(rules, state, climb, mover)
        _weigh(rules, state, weights, climb.shares)
        for step in range(climb.length + 1):
            fork = tree[climb.path[step]]
            fork.visits += 1
            for seat in range(rules.players):
                fork.shares[seat] += (climb.shares[seat] - fork.shares[seat]) / fork.visits


@kernel
def _descend(rules: Any, state: Any, climb: Climb, tree: Any) -> int:
    """Play down to a fork that is new or deep enough, and return the seat that moved last."""
    mover: int = state.to_move
    at = turns = climb.length = 0
    while (at == 0 or tree[at].visits) and state.to_move != OVER:
        if turns == climb.most_depth or climb.length == _LONGEST_PATH:
            break
        if not tree[at].count:
            _open(rules, state, climb, tree, tree[at])
        mover = state.to_move
        at = _most_promising(tree, tree[at], mover)
        climb.length += 1
        climb.path[climb.length] = at
        _try(rules, state, climb, tree[at].token)
        turns += state.to_move != mover
    return mover


@kernel
def _open(rules: Any, state: Any, climb: Climb, tree: Any, fork: Fork) -> None:
    fork.first = climb.size
    fork.count = candidates(rules, state, False, climb.tokens, climb.urgency)
    shift = scramble(climb.seed + climb.size) % fork.count  # the seed chooses among equals
    for i in range(fork.count):
        tree[fork.first + i].token = climb.tokens[(i + shift) % fork.count]
    climb.size += fork.count


@kernel
def _most_promising(tree: Any, fork: Fork, seat: int) -> int:
    best, best_bound, doubt = 0, -1.0, _CURIOSITY * math.sqrt(math.log(fork.visits + 1))
    for at in range(fork.first, fork.first + fork.count):
        if not tree[at].visits:
            return at
        bound = tree[at].shares[seat] + doubt / math.sqrt(tree[at].visits)
        if bound > best_bound:
            best, best_bound = at, bound
    return best


@kernel
def _play_out_sharp(rules: Any, state: Any, climb: Climb, mover: int) -> None:
    """Finish the mover's turn, and any sharp ones after it, by the most urgent tokens."""
    for _ in range(_MOST_SHARP):
        if state.to_move == OVER:
            return
        count = candidates(rules, state, state.to_move != mover, climb.tokens, climb.urgency)
        if not count:
            return
        top, mover = 0, state.to_move
        for i in range(count):
            top = i if climb.urgency[i] > climb.urgency[top] else top
        _try(rules, state, climb, climb.tokens[top])


@kernel
def _try(rules: Any, state: Any, climb: Climb, token: int) -> None:
    play(rules, state, token)
    foresee(rules, state)
    climb.nodes += 1


@kernel
def _weigh(rules: Any, state: Any, weights: Any, shares: Floats) -> None:
    total = 0.0
    for seat in range(rules.players):
        if state.to_move == OVER:
            shares[seat] = share(rules, state, seat)
        elif is_in(rules, state, seat):
            shares[seat] = math.exp(strength(rules, state, seat, weights) / UNIT)
        else:
            shares[seat] = 0
        total += shares[seat]
    for seat in range(rules.players):
        shares[seat] /= total
