"""Monte Carlo tree search with random playouts: the bot of a game that has no evaluation.

A node of the budget is one playout.
"""

import math
from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from bygones.bots.budget import Budget, deadline_in, has_passed, in_threads
from bygones.bots.search import SearchResult, best_first
from bygones.core.compiling import kernel
from bygones.core.contract import copy, imagine, legal, pick, play, share
from bygones.core.jit.entries import compiled
from bygones.core.jit.luck import stream
from bygones.core.jit.machine import scramble
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE, OVER, REFEREE
from bygones.core.structs import Floats, Ints, Structs, duplicate, new

_MAX_TREE_NODES: Final = 2_000_000  # 128 MB, for all threads together
_LONGEST_PLAYOUT: Final = 10_000
EXPLORATION: Final = 0.7
_ROOT: Final = 0


class Node:
    """The root is never a child, so its index also stands for no node."""

    token: int
    seat: int
    parent: int
    child: int
    sibling: int
    visits: int
    won: float


@kernel
def _child(tree: Any, parent: int, token: int) -> int:
    child: int = tree[parent].child
    while child != _ROOT and tree[child].token != token:
        child = tree[child].sibling
    return child


@kernel
def _best_by_ucb(rules: Any, state: Any, tree: Any, parent: int, listed: Ints) -> int:
    """A token not yet tried here, or else the one with the highest upper confidence bound."""
    count = legal(rules, state, listed)
    exploration = EXPLORATION * math.sqrt(math.log(tree[parent].visits + 1.0))
    best, best_bound = 0, -1.0
    for i in range(count):
        child = _child(tree, parent, listed[i])
        if child == _ROOT:
            return listed[i]
        visits = tree[child].visits
        bound = tree[child].won / visits + exploration / math.sqrt(visits)
        if bound > best_bound:
            best, best_bound = listed[i], bound
    return best


@kernel
def _select(rules: Any, state: Any, tree: Any, size: int, dice: int, listed: Ints) -> int:
    """Play down the tree to a leaf. If there is room, that is a new one, at index `size`."""
    at = _ROOT
    while state.to_move != OVER:
        dice += 1
        seat = state.to_move
        if seat == CHANCE:
            token = pick(rules, state, scramble(dice), listed)
        else:
            token = _best_by_ucb(rules, state, tree, at, listed)
        play(rules, state, token)
        child = _child(tree, at, token)
        if child == _ROOT:
            if size == len(tree):
                return at
            leaf = tree[size]
            leaf.token, leaf.seat, leaf.parent, leaf.sibling = token, seat, at, tree[at].child
            tree[at].child = size
            return size
        at = child
    return at


@kernel
def _result(rules: Any, state: Any, seat: int) -> float:
    return share(rules, state, seat) if state.to_move == OVER else 1 / int(rules.players)


def _tree_search(
    rules_in: Structs,
    states: Structs,
    viewer: int,
    tree: Structs,
    playouts: int,
    seed: int,
    deadline: Any,
    listed: Ints,
    won: Floats,
) -> None:
    """Grow `tree` from `states[0]`, and add each seat's share of every playout to `won`."""
    rules, root, state = rules_in[0], states[0], states[1]
    size = 1
    for number in range(playouts):
        dice = stream(seed, number)
        # Step 1. Determinization: what the searcher cannot see is dealt anew.
        copy(rules, root, state)
        if viewer != REFEREE:
            imagine(rules, state, viewer, scramble(dice))
        # Step 2. Selection by UCT, and expansion.
        at = _select(rules, state, tree, size, stream(dice, 0), listed)
        size += at == size
        # Step 3. A random playout.
        for token_number in range(1, _LONGEST_PLAYOUT):
            if state.to_move == OVER:
                break
            play(rules, state, pick(rules, state, scramble(dice + token_number), listed))
        for seat in range(rules.players):
            won[seat] += _result(rules, state, seat)
        # Step 4. Backpropagation.
        while at != _ROOT:
            tree[at].visits += 1
            if tree[at].seat != CHANCE:
                tree[at].won += _result(rules, state, tree[at].seat)
            at = tree[at].parent
        tree[_ROOT].visits += 1
        if has_passed(deadline):
            return


def _grow(
    game: Game, viewer: int, budget: Budget, seed: int
) -> list[tuple[Structs, NDArray[np.float64]]]:
    """For each thread, its tree and what each seat won in its playouts."""
    box, state = game.setup.box, game.timeline.state
    entry: Any = compiled(_tree_search, box)
    playouts = max(budget.nodes // budget.threads, 1)

    def grow(thread: int) -> tuple[Structs, NDArray[np.float64]]:
        tree = new(Node, min(playouts + 1, _MAX_TREE_NODES // budget.threads))
        states, won = duplicate(state, 2), np.zeros(game.players)
        listed = np.empty(box.kernel.MAX_LEGAL, np.int64)
        dice = stream(seed, thread)
        entry(game.setup.rules, states, viewer, tree, playouts, dice, deadline, listed, won)
        return tree, won

    deadline = deadline_in(budget.seconds)
    return in_threads(grow, budget, deadline)


def search(
    game: Game, budget: Budget, seed: int, *, lines: int = 1, among: Sequence[int] = ()
) -> SearchResult:
    trees = [tree for tree, _ in _grow(game, game.timeline.words[0], budget, seed)]
    chances = {}
    for code in among or game.timeline.legal():
        token = game.setup.box.notation.TOKENS[code]
        children = [tree[at] for tree in trees if (at := _child(tree, _ROOT, code))]
        # One lost playout is added, so that a move that was hardly tried does not look best.
        chances[token] = float(sum(c.won for c in children) / (1 + sum(c.visits for c in children)))
    return SearchResult(best_first(chances), sum(int(tree[_ROOT].visits) for tree in trees))


def estimate(game: Game, budget: Budget, seed: int) -> list[float]:
    grown = _grow(game, REFEREE, budget, seed)
    playouts = sum(int(tree[_ROOT].visits) for tree, _ in grown)
    return [float(sum(won[seat] for _, won in grown)) / playouts for seat in range(game.players)]
