"""The search for games without chance or secrets. A node of the budget is one token tried."""

from typing import Any

import numpy as np

from bygones.bots.alpha_beta import Frame, Job, alpha_beta
from bygones.bots.judgement import MAX_PLY, EvaluationPart, chance_of, odds
from bygones.bots.search import Budget, Verdict, alarm, side_by_side
from bygones.bots.transpositions import new_table
from bygones.core.compiling import compiled
from bygones.core.contract import share
from bygones.core.game import Game
from bygones.core.seats import OVER
from bygones.core.structs import Floats, Structs, duplicate, new

_NODES_A_SECOND = 10_000_000
"""Roughly; it only sizes the table."""


def search(game: Game, budget: Budget, seed: int, *, every: bool, weights: Any = None) -> Verdict:
    """`weights` take the place of the game's own, for tuning."""
    setup = game.setup
    evaluation: EvaluationPart = setup.box.part("evaluation")
    if weights is None:
        weights = evaluation.weights(setup)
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
        frames, saved = new(Frame, MAX_PLY + 1), new(evaluation.Present, MAX_PLY + 1)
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


def estimate(game: Game, budget: Budget, seed: int) -> list[float]:
    if game.players == 2:
        chance = next(iter(search(game, budget, seed, every=False).chances.values()))
        return [chance if seat == game.to_move else 1 - chance for seat in range(2)]
    # A search expects all to gang up on the mover. So let each play on for itself, then weigh.
    steps, game = 2 * game.players, game.copy()
    brief = Budget(budget.nodes // steps, budget.seconds and budget.seconds / steps, budget.depth)
    for _ in range(steps):
        if game.to_move is not None:
            game.play(next(iter(search(game, brief, seed, every=False).chances)))
    setup, shares = game.setup, np.zeros(game.players)
    evaluation: EvaluationPart = setup.box.part("evaluation")
    entry: Any = compiled(_weigh_seats, setup.box)
    entry(setup.rules, game.timeline.state, evaluation.weights(setup), shares)
    return [float(part) for part in shares / shares.sum()]


def _weigh_seats(rules_in: Structs, state_in: Structs, weights: Any, shares: Floats) -> None:
    rules, state = rules_in[0], state_in[0]
    for seat in range(rules.players):
        if state.to_move == OVER:
            shares[seat] = share(rules, state, seat)
        else:
            shares[seat] = odds(rules, state, seat, weights)
