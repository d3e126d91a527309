"""The shipped puzzles with at most four men a side, marked by `separate_solver`.

A win must take the stated number of turns, and every other first move must win later or never.
A defence must keep the game going for longer than every other move, each of which must lose.
Triple Junction needs tables for each set of used lines: allow five minutes and some gigabytes.
"""

import argparse

from benchmarks.endings import whole_turns
from benchmarks.measure import print_table
from benchmarks.separate_solver import Solver
from bygones.bots.puzzles import shipped
from bygones.core.box.registry import find_named
from bygones.core.setup import Setup
from bygones.games.triple_junction.text.reading import used_by


def distance(solver, game, seat):
    """After a turn of `seat`: above 0 if it wins, in so many turns of both sides, this one too."""
    if game.outcome:
        return 1 if game.outcome.winners == (seat,) else 0
    men, position = game.view(None)["men"], game.timeline.position()
    sides = 1 - seat, seat
    used = [frozenset(map(frozenset, () if solver.reuse else used_by(position, s))) for s in sides]
    theirs = solver.turns(*(frozenset(men[side]) for side in sides), *used)
    return theirs and (-theirs - 1 if theirs > 0 else -theirs + 1)


def worth(turns):
    return 1 / turns if turns else 0


def is_right(solver, game, puzzle):
    seat, best = game.turn, {}
    for after in whole_turns(game):
        found = distance(solver, after, seat)
        best[after.history[0]] = max(best.get(after.history[0], found), found, key=worth)
    key = best.pop(puzzle.answer[0])
    if puzzle.goal == "win":
        return key == 2 * puzzle.turns - 1 and all(worth(d) < worth(key) for d in best.values())
    return all(d < 0 and worth(d) < worth(key) for d in best.values())


def marks(name, most_men):
    morris, setup = name == "morris", Setup.of(name)
    solver = Solver(diagonals=not morris, reuse=morris)
    for puzzle in shipped(find_named(name)):
        game = puzzle.start(setup)
        view = game.view(None)
        men = list(map(len, view["men"]))
        if not any(view["hands"]) and max(men) <= 4 and sum(men) <= min(most_men, 7 + morris):
            yield is_right(solver, game, puzzle)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--men", type=int, default=8, help="the most on the board")
    most = parser.parse_args().men
    found = ((name, list(marks(name, most))) for name in ("morris", "triple-junction"))
    print_table(["set", "within reach", "right"], ((n, len(m), sum(m)) for n, m in found))
