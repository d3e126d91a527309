"""How much winning chance each bot gives away against perfect play at My Wife and I.

The board is solved first, or its checkpoint is read. The bots never see that table: it only plays
the other couple, and marks their moves.
"""

import argparse
import random
import statistics
from pathlib import Path

import bygones
from benchmarks.measure import print_table
from benchmarks.playing import decisions
from bygones.bots import checkpoints
from bygones.bots.levels import NAMES, Bot
from bygones.bots.solver import Solution
from bygones.core.jit.cores import usable_cores
from bygones.core.options import read_pairs
from bygones.core.play.game import Game, local_setup
from bygones.core.setup import Setup

TOLERANCE = 1e-4


def solved(setup: Setup, path: Path) -> Solution:
    solution = checkpoints.load(setup, path) if path.exists() else Solution.blank(setup)
    if solution.residual > TOLERANCE:
        for _ in solution.converge(TOLERANCE, usable_cores()):
            pass
        checkpoints.save(solution, path)
    return solution


def losses_in_a_game(solution: Solution, bot: Bot, number: int) -> list[float]:
    """In percentage points, at each decision: a move whose choice can change the chance."""
    losses = []
    for game in decisions(Game(solution.setup), random.Random(number)):
        if game.to_move != number % 2:
            game.play(solution.choose(game))
        else:
            chances, token = solution.chances(game), bot.choose(game)
            if len(set(chances.values())) > 1:
                losses.append(100 * (max(chances.values()) - chances[token]))
            game.play(token)
    return losses


def row(level: str, games: list[list[float]]) -> list[str]:
    count = statistics.fmean(map(len, games))
    loss = statistics.fmean(map(sum, games))
    each = loss / count
    # Decisions of one game are not independent, so the interval is that of a ratio over games.
    spread = statistics.stdev(sum(game) - each * len(game) for game in games)
    margin = 1.96 * spread / len(games) ** 0.5 / count
    return [level, f"{count:.1f}", f"{each:.3f} ± {margin:.3f}", f"{50 - loss:.1f}%"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rule", action="append", default=["board=village"], metavar="NAME=VALUE")
    parser.add_argument("--checkpoint", type=Path)
    parser.add_argument("--level", action="append", choices=NAMES)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, help="in place of the default of one second a move")
    asked = parser.parse_args()
    rules = {name: value for rule in asked.rule for name, value in read_pairs([rule]).items()}
    setup = local_setup("my-wife-and-i", 2, rules)
    solution = solved(setup, asked.checkpoint or checkpoints.usual_path(setup))
    rows = []
    for level in asked.level or NAMES:
        bot = bygones.bot(level, nodes=asked.nodes, seed=1)
        rows.append(row(level, [losses_in_a_game(solution, bot, n) for n in range(asked.games)]))
    print_table(["bot", "decisions a game", "points lost a decision", "its winning chance"], rows)


if __name__ == "__main__":
    main()
