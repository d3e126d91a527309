"""The search for games without chance or secrets. A node of the budget is one token tried.

Two players get `alpha_beta`, and more get `free_for_all`.
"""

from collections import Counter
from typing import Any

from bygones.bots.alpha_beta import Frame, Job, alpha_beta
from bygones.bots.free_for_all import Climb, Fork, free_for_all
from bygones.bots.judgement import MAX_LEGAL, MAX_PLY, chance_of
from bygones.bots.search import Budget, Verdict, alarm, side_by_side
from bygones.bots.transpositions import new_table
from bygones.core.jit.entries import compiled
from bygones.core.play.game import Game
from bygones.core.structs import Structs, duplicate, new

_NODES_A_SECOND = 10_000_000
"""Roughly; it only sizes the table."""
_MOST_FORKS = 1_500_000  # 84 MB, for all threads together


def search(game: Game, budget: Budget, seed: int, *, every: bool, weights: Any = None) -> Verdict:
    """`weights` take the place of the game's own, for tuning."""
    if weights is None:
        weights = game.setup.box.lookahead.weights(game.setup)
    if game.players == 2:
        return _duel(game, budget, seed, every, weights)
    forks, nodes = _grow(game, budget, seed, weights)
    visits: Counter[int] = Counter()
    won = dict.fromkeys(game.timeline.legal(), 0.0)
    for fork in forks:
        visits[int(fork["token"])] += int(fork["visits"])
        won[int(fork["token"])] += float(fork["visits"] * fork["shares"][game.turn])
    # The token that was tried most is the best: a higher mean from fewer tries is not believed.
    means = {code: won[code] / visits[code] for code in visits}
    ranked = sorted(visits, key=lambda code: (-visits[code], -means[code]))
    tokens, ceiling = game.setup.box.notation.TOKENS, means[ranked[0]]
    return Verdict({tokens[code]: min(means[code], ceiling, 1.0) for code in ranked}, nodes)


def estimate(game: Game, budget: Budget, seed: int) -> list[float]:
    if game.players == 2:
        chance = next(iter(search(game, budget, seed, every=False).chances.values()))
        return [chance if seat == game.to_move else 1 - chance for seat in range(2)]
    forks, _ = _grow(game, budget, seed, game.setup.box.lookahead.weights(game.setup))
    shares = max(forks, key=lambda fork: fork["visits"])["shares"][: game.players].tolist()
    return [part / sum(shares) for part in shares]


def _duel(game: Game, budget: Budget, seed: int, every: bool, weights: Any) -> Verdict:
    setup = game.setup
    entry: Any = compiled(alpha_beta, setup.box)
    # Threads race for the table, so a search that must repeat has only one.
    threads, expected = 1, budget.nodes
    if budget.seconds is not None:
        threads = budget.threads
        expected = min(expected, int(budget.seconds * threads * _NODES_A_SECOND))
    table = new_table(expected)

    def work(thread: int) -> Any:
        jobs, state = new(Job), duplicate(game.timeline.state)
        jobs["seed"], jobs["every"] = seed + 1000 * thread, every
        jobs["most_nodes"], jobs["most_depth"] = budget.nodes // threads, budget.depth or MAX_PLY
        frames, saved = new(Frame, MAX_PLY + 1), new(game.setup.box.lookahead.Present, MAX_PLY + 1)
        entry(setup.rules, state, weights, jobs, frames, saved, table, stop)
        return jobs[0]

    with alarm(budget.seconds) as stop:
        jobs = side_by_side(work, threads)
    job = max(jobs, key=lambda job: job["depth"])
    best, values = int(job["best"]), job["values"]
    codes = game.timeline.legal() if every else [best]
    codes.sort(key=lambda code: (-values[code], code != best))
    chances = {setup.box.notation.TOKENS[code]: chance_of(values[code]) for code in codes}
    return Verdict(chances, sum(int(job["nodes"]) for job in jobs))


def _grow(game: Game, budget: Budget, seed: int, weights: Any) -> tuple[list[Any], int]:
    """A fork for each legal token from each thread's tree, and the nodes spent."""
    entry: Any = compiled(free_for_all, game.setup.box)
    nodes = budget.nodes // budget.threads
    room = min(nodes, _MOST_FORKS // budget.threads) + MAX_LEGAL + 1

    def work(thread: int) -> tuple[Structs, int]:
        climb, tree = new(Climb), new(Fork, room)
        climb["seed"], climb["most_nodes"] = seed + room * thread, nodes
        climb["most_depth"] = budget.depth or MAX_PLY
        state, saved = duplicate(game.timeline.state), new(game.setup.box.lookahead.Present)
        entry(game.setup.rules, state, weights, climb, tree, saved, stop)
        return duplicate(tree[1 : 1 + game.timeline.count]), int(climb["nodes"][0])

    with alarm(budget.seconds) as stop:
        grown = side_by_side(work, budget.threads)
    return [fork for forks, _ in grown for fork in forks], sum(nodes for _, nodes in grown)
