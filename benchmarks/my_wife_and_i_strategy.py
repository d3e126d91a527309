"""What rules of thumb cost at My Wife and I for two, by the solved table.

Both couples play perfectly, and each rule is asked what it would have done. Where it leaves a
choice, the mean of those plays counts.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.measure import print_table
from benchmarks.perfect_play import solved
from benchmarks.playing import decisions
from bygones.bots import checkpoints
from bygones.core.play.game import Game, local_setup
from bygones.games.my_wife_and_i.notation import HUSBAND, WIFE
from bygones.games.my_wife_and_i.rules.track import row_of, spouse


class Play(NamedTuple):
    """What a play leads to. Pieces are given by their rows."""

    chance: float
    husband: int
    wife: int
    rivals: int
    corners: int
    """1 with both in the house on one number, -1 on different numbers, and otherwise 0."""


HABITS = {
    "any play": lambda p: 0,
    "go furthest": lambda p: p.husband + p.wife,
    "bring on the husband": lambda p: p.husband,
    "bring on the wife": lambda p: p.wife,
    "capture": lambda p: -p.rivals,
    "match corners": lambda p: p.corners,
    "match corners, or else go furthest": lambda p: (p.corners, p.husband + p.wife),
    "match corners, capture, go furthest": lambda p: (p.corners, -p.rivals, p.husband + p.wife),
}


def plays(solution, game):
    side, house = game.to_move, solution.setup.plan.house
    for token, chance in solution.chances(game).items():
        game.play(token)
        placement = int(game.timeline.position().state.placement)
        game.undo()
        husband, wife, *rivals = (
            row_of(placement, spouse(s, who)) for s in (side, 1 - side) for who in (HUSBAND, WIFE)
        )
        corners = (min(husband, wife) >= house) * (1 if husband == wife else -1)
        yield Play(chance, husband, wife, sum(rivals), corners)


def choices(solution, games):
    """Each decision as its kind and its plays."""
    for number in range(games):
        for game in decisions(Game(solution.setup), random.Random(number)):
            doubled = game.timeline.position().state.lucky_doubles
            yield "a lucky double" if doubled else "a plain spin", list(plays(solution, game))
            game.play(solution.choose(game))


def cost(habit, offers):
    liked = max(map(habit, offers))
    return max(offers).chance - fmean(play.chance for play in offers if habit(play) == liked)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", default="market-town")
    parser.add_argument("--checkpoint", type=Path)
    parser.add_argument("--games", type=int, default=3000)
    chosen = parser.parse_args()
    setup = local_setup("my-wife-and-i", 2, {"board": chosen.board})
    solution = solved(setup, chosen.checkpoint or checkpoints.usual_path(setup))
    costs, captures = defaultdict(float), []
    for kind, offers in choices(solution, chosen.games):
        for name, habit in HABITS.items():
            costs[name, kind] += 100 * cost(habit, offers) / (2 * chosen.games)
        if len(rivals := {play.rivals for play in offers}) > 1:
            captures.append(max(offers).rivals < max(rivals))
    kinds = "a plain spin", "a lucky double"
    print_table(
        ["points lost a game by", *(f"on {kind}" for kind in kinds)],
        ([name, *(f"{costs[name, kind]:.2f}" for kind in kinds)] for name in HABITS),
    )
    print(f"\nPerfect play takes {fmean(captures):.0%} of {len(captures):,} optional captures.")
