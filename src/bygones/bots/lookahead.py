"""The search for games without chance or secrets. A node of the budget is one token tried.

Two seats get `alpha_beta`, as do the last two of a larger table, and more get `max_n`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bygones.bots import alpha_beta, max_n
from bygones.bots.budget import Budget, deadline_in, in_threads
from bygones.bots.evaluation import MAX_LEGAL, MAX_PLY, SURE, WIN, chance_of
from bygones.bots.move_ordering import Frame
from bygones.bots.search import SearchResult
from bygones.bots.transpositions import new_table
from bygones.core.jit.entries import compiled
from bygones.core.play.game import Game
from bygones.core.structs import Structs, duplicate, new

_NODES_A_SECOND = 10_000_000
"""Roughly; it only sizes the table."""
_MAX_TREE_NODES = 1_500_000  # 84 MB, for all threads together
_TRUSTED_VISITS = 50
"""A line is followed down the tree while its nodes have had this many."""


class Child(NamedTuple):
    """A root move in the tree of `max_n`."""

    code: int
    visits: int
    shares: list[float]
    line: list[int]


def search(
    game: Game, budget: Budget, seed: int, *, lines: int = 1, among: Sequence[int] = ()
) -> SearchResult:
    weights = game.setup.box.lookahead.weights(game.setup, seed)
    if len(seats_in(game)) == 2:
        return _search_for_two(game, budget, seed, lines, among or game.timeline.legal(), weights)
    if not 0 < len(among) <= lines:
        return _ranked(game, *grow(game, budget, seed, weights, among))
    # In one tree a poor token would hardly be visited, so each gets a tree of its own.
    each = replace(budget, nodes=max(budget.nodes // len(among), 1))
    each = replace(each, seconds=budget.seconds and budget.seconds / len(among))
    found = [_ranked(game, *grow(game, each, seed, weights, [code])) for code in among]
    found.sort(key=lambda one: -max(one.chances.values()))
    return SearchResult(
        {token: chance for one in found for token, chance in one.chances.items()},
        sum(one.nodes for one in found),
        {token: line for one in found for token, line in one.replies.items()},
    )


def estimate(game: Game, budget: Budget, seed: int) -> list[float]:
    if len(seats := seats_in(game)) == 2:
        chance = next(iter(search(game, budget, seed).chances.values()))
        shares = {seat: chance if seat == game.to_move else 1 - chance for seat in seats}
        return [shares.get(seat, 0.0) for seat in range(game.players)]
    children, _ = grow(game, budget, seed, game.setup.box.lookahead.weights(game.setup, seed))
    parts = max(children, key=lambda child: child.visits).shares[: game.players]
    return [part / sum(parts) for part in parts]


def seats_in(game: Game) -> list[int]:
    _, rules, state = game.timeline.position()
    is_in = game.setup.box.lookahead.is_in
    return [seat for seat in range(game.players) if is_in(rules, state, seat)]


def _search_for_two(
    game: Game, budget: Budget, seed: int, lines: int, codes: Sequence[int], weights: Any
) -> SearchResult:
    setup, names = game.setup, game.setup.box.notation.TOKENS
    entry: Any = compiled(alpha_beta.alpha_beta, setup.box)
    expected = budget.nodes
    if budget.seconds is None:  # threads race for the table, so a search that must repeat has one
        budget = replace(budget, threads=1)
    else:
        expected = min(expected, int(budget.seconds * budget.threads * _NODES_A_SECOND))
    table = new_table(expected)

    def work(thread: int) -> tuple[Any, Structs]:
        asked, moves = new(alpha_beta.SearchState), new(alpha_beta.RootMove, len(codes))
        asked["seed"], asked["lines"], moves["token"] = seed + 1000 * thread, lines, codes
        asked["max_nodes"] = budget.nodes // budget.threads
        asked["max_depth"] = budget.depth or MAX_PLY
        frames, saved = new(Frame, MAX_PLY + 1), new(setup.box.lookahead.Present, MAX_PLY + 1)
        state = duplicate(game.timeline.state)
        entry(setup.rules, state, duplicate(weights), asked, moves, frames, saved, table, deadline)
        return asked[0], moves

    deadline = deadline_in(budget.seconds)
    searches = in_threads(work, budget, deadline)
    deepest, moves = max(searches, key=lambda one: one[0]["depth"])
    best, values = codes.index(int(deepest["best"])), moves["value"][:, 0].tolist()
    found = [at for at, value in enumerate(values) if value > -WIN] if lines > 1 else [best]
    found.sort(key=lambda at: (-values[at], at != best))
    lengths, replies = moves["length"][:, 0].tolist(), moves["line"][:, 0]
    return SearchResult(
        {names[codes[at]]: chance_of(values[at]) for at in found},
        sum(int(one["nodes"]) for one, _ in searches),
        {names[codes[at]]: [names[c] for c in replies[at, : lengths[at]].tolist()] for at in found},
        frozenset(names[codes[at]] for at in found if abs(values[at]) > SURE),
    )


def grow(
    game: Game, budget: Budget, seed: int, weights: Any, among: Sequence[int] = ()
) -> tuple[list[Child], int]:
    """The root's children in each thread's tree, and the nodes spent."""
    entry: Any = compiled(max_n.max_n, game.setup.box)
    nodes = budget.nodes // budget.threads
    room = min(nodes, _MAX_TREE_NODES // budget.threads) + MAX_LEGAL + 1

    def work(thread: int) -> tuple[list[Child], int]:
        asked, tree = new(max_n.SearchState), new(max_n.Node, room)
        asked["seed"], asked["max_nodes"] = seed + room * thread, nodes
        asked["max_depth"] = budget.depth or MAX_PLY
        if among:
            tree["first"][0], tree["count"][0] = 1, len(among)
            tree["token"][1 : 1 + len(among)] = among
        state, saved = duplicate(game.timeline.state), new(game.setup.box.lookahead.Present)
        entry(game.setup.rules, state, duplicate(weights), asked, tree, saved, deadline)
        return _children_of_root(tree), int(asked["nodes"][0])

    deadline = deadline_in(budget.seconds)
    grown = in_threads(work, budget, deadline)
    return [child for children, _ in grown for child in children], sum(n for _, n in grown)


def _children_of_root(tree: Structs) -> list[Child]:
    """Whole columns are read, since NumPy is slow to read a record's fields one by one."""
    tokens, firsts, counts, visits = (tree[name] for name in ("token", "first", "count", "visits"))

    def most_visited(at: int) -> list[int]:
        line = []
        while visits[at] >= _TRUSTED_VISITS and counts[at]:
            at = firsts[at] + visits[firsts[at] : firsts[at] + counts[at]].argmax()
            line.append(int(tokens[at]))
        return line

    end = 1 + int(counts[0])
    columns = (column[1:end].tolist() for column in (tokens, visits, tree["shares"]))
    return list(map(Child, *columns, map(most_visited, range(1, end))))


def _ranked(game: Game, children: list[Child], nodes: int) -> SearchResult:
    """The most visited token is the best: a higher mean from fewer visits is not believed."""
    names, seat = game.setup.box.notation.TOKENS, game.turn
    visits: dict[str, int] = {}
    won: dict[str, float] = {}
    for child in children:
        token = names[child.code]
        visits[token] = visits.get(token, 0) + child.visits
        won[token] = won.get(token, 0.0) + child.visits * child.shares[seat]
    means = {token: won[token] / visits[token] for token in visits}
    ranked = sorted(visits, key=lambda token: (-visits[token], -means[token]))
    ceiling = min(means[ranked[0]], 1.0)
    replies = {names[c.code]: [names[code] for code in c.line] for c in children if c.line}
    return SearchResult({token: min(means[token], ceiling) for token in ranked}, nodes, replies)
