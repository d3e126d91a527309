"""Tree search for three seats or more, in which each plays for its own share (max^n).

Alpha-beta would have to make all rivals one enemy, and then the deeper it looks the sooner it
settles for a draw. This is UCT with an evaluation in place of playouts.
"""

import math
from typing import Any, Final

import numpy as np

from bygones.bots.budget import has_passed
from bygones.bots.evaluation import (
    MAX_LEGAL,
    MAX_PLY,
    UNIT,
    adjudicate,
    copy_present,
    evaluate,
    generate_moves,
    is_in,
)
from bygones.core.compiling import kernel
from bygones.core.contract import play, share
from bygones.core.jit.machine import scramble
from bygones.core.seats import MAX_PLAYERS, OVER
from bygones.core.structs import Floats, Ints, Structs, array

EXPLORATION: Final = 0.07
_TOWARDS_BEST: Final = 0.5
"""How far a result is drawn towards the best child's mean, at each node on its way up."""
_CLOCK_EVERY: Final = 16
_QUIESCENCE_TOKENS: Final = 16
_LONGEST_PATH: Final = MAX_PLY - _QUIESCENCE_TOKENS


class Node:
    """A position in the tree. Its `count` children lie side by side, from `first` on."""

    token: int
    first: int
    count: int
    visits: int
    shares: Floats = array(MAX_PLAYERS, dtype=np.float32)
    """Each seat's mean over the visits."""


class SearchState:
    """What one thread is asked, and its room to work."""

    seed: int
    max_nodes: int
    max_depth: int
    nodes: int
    """How many tokens have been tried."""
    used: int
    """How much of the tree is in use."""
    length: int
    path: Ints = array(_LONGEST_PATH + 1)
    movers: Ints = array(_LONGEST_PATH)
    """The seat that chose at each node of the path."""
    tokens: Ints = array(MAX_LEGAL)
    priority: Ints = array(MAX_LEGAL)
    values: Ints = array(MAX_PLAYERS)
    shares: Floats = array(MAX_PLAYERS, dtype=np.float64)


def max_n(
    rules_in: Structs,
    state_in: Structs,
    weights: Any,
    search_in: Structs,
    tree: Structs,
    saved: Structs,
    deadline: Any,
) -> None:
    """Grow `tree` from a state, which is spoilt. Each root move is tried whatever the limits.

    To search only some tokens, give the root its children beforehand.
    """
    rules, state, search, root = rules_in[0], state_in[0], search_in[0], tree[0]
    copy_present(rules, state, saved[0])
    search.used = 1 + root.count
    while root.visits < max(root.count, 1) or (
        search.nodes < search.max_nodes
        and search.used + MAX_LEGAL <= len(tree)
        and (root.visits % _CLOCK_EVERY or not has_passed(deadline))
    ):
        copy_present(rules, saved[0], state)
        # Step 1. Selection and expansion.
        mover = _select(rules, state, search, tree)
        # Step 2. Quiescence, by a greedy rollout of tactical tokens.
        _quiesce(rules, state, search, mover)
        # Step 3. Evaluation.
        _evaluate_shares(rules, state, weights, search.values, search.shares)
        # Step 4. Backpropagation of every seat's share, by MaxMCTS(λ).
        _back_up(rules, search, tree)


@kernel
def _back_up(rules: Any, search: SearchState, tree: Any) -> None:
    """A plain mean would count every blunder that was tried on the way as if it might be played."""
    shares = search.shares
    for step in range(search.length, -1, -1):
        node = tree[search.path[step]]
        if step < search.length:
            best = tree[_best_by_mean(tree, node, search.movers[step])]
            for seat in range(rules.players):
                shares[seat] += _TOWARDS_BEST * (best.shares[seat] - shares[seat])
        node.visits += 1
        for seat in range(rules.players):
            node.shares[seat] += (shares[seat] - node.shares[seat]) / node.visits


@kernel
def _best_by_mean(tree: Any, node: Node, seat: int) -> int:
    best = node.first
    for at in range(node.first, node.first + node.count):
        best = at if tree[at].shares[seat] > tree[best].shares[seat] else best
    return best


@kernel
def _select(rules: Any, state: Any, search: SearchState, tree: Any) -> int:
    """Play down to a node that is new or deep enough, and return the seat that moved last."""
    mover: int = state.to_move
    at = turns = search.length = 0
    while (at == 0 or tree[at].visits) and state.to_move != OVER:
        if turns == search.max_depth or search.length == _LONGEST_PATH:
            break
        if not tree[at].count:
            _expand(rules, state, search, tree, tree[at])
        search.movers[search.length] = mover = state.to_move
        at = _best_by_ucb(tree, tree[at], mover)
        search.length += 1
        search.path[search.length] = at
        _make_move(rules, state, search, tree[at].token)
        turns += state.to_move != mover
    return mover


@kernel
def _expand(rules: Any, state: Any, search: SearchState, tree: Any, node: Node) -> None:
    """Tokens with priority come first, so that a threat's answer is known before the blunders."""
    node.first = front = search.used
    node.count = generate_moves(rules, state, False, search.tokens, search.priority)
    shift = scramble(search.seed + search.used) % node.count  # the seed chooses among equals
    for i in range(node.count):
        at = (i + shift) % node.count
        tree[node.first + i].token = search.tokens[at]
        if search.priority[at]:
            tree[node.first + i].token = tree[front].token
            tree[front].token = search.tokens[at]
            front += 1
    search.used += node.count


@kernel
def _best_by_ucb(tree: Any, node: Node, seat: int) -> int:
    """A child not yet visited, or else the one with the highest upper confidence bound."""
    best, best_bound = 0, -1.0
    exploration = EXPLORATION * math.sqrt(math.log(node.visits + 1))
    for at in range(node.first, node.first + node.count):
        if not tree[at].visits:
            return at
        bound = np.float64(tree[at].shares[seat]) + exploration / math.sqrt(tree[at].visits)
        if bound > best_bound:
            best, best_bound = at, float(bound)
    return best


@kernel
def _quiesce(rules: Any, state: Any, search: SearchState, mover: int) -> None:
    """Finish the mover's turn, and any tactical ones after it, by the tokens of top priority."""
    for _ in range(_QUIESCENCE_TOKENS):
        if state.to_move == OVER:
            return
        count = generate_moves(rules, state, state.to_move != mover, search.tokens, search.priority)
        if not count:
            return
        top, mover = 0, state.to_move
        for i in range(count):
            top = i if search.priority[i] > search.priority[top] else top
        _make_move(rules, state, search, search.tokens[top])


@kernel
def _make_move(rules: Any, state: Any, search: SearchState, token: int) -> None:
    play(rules, state, token)
    adjudicate(rules, state)
    search.nodes += 1


@kernel
def _evaluate_shares(rules: Any, state: Any, weights: Any, values: Ints, shares: Floats) -> None:
    """The softmax of the seats' evaluations, or their shares of a finished game."""
    total = 0.0
    if state.to_move != OVER:
        evaluate(rules, state, weights, values)
    for seat in range(rules.players):
        if state.to_move == OVER:
            shares[seat] = share(rules, state, seat)
        elif is_in(rules, state, seat):
            shares[seat] = math.exp(values[seat] / UNIT)
        else:
            shares[seat] = 0
        total += shares[seat]
    for seat in range(rules.players):
        shares[seat] /= total
