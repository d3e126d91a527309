"""How a newcomer fares against `beginner` in Triple Junction. The aim is a fair share of wins.

The novice is a script. It completes a fresh line if it can, else stands where a rival could
complete one, and else moves at random. It removes men at random.
"""

import argparse
import random
from collections import Counter
from functools import partial

import bygones
from benchmarks.measure import print_table
from benchmarks.playing import one_against, play_out
from bygones.games.triple_junction.ai.advice import threats
from bygones.games.triple_junction.text.reading import completed_by, seats_in


def novice(game, rng):
    position, moves = game.timeline.position(), game.legal_moves()
    if moves[0].startswith(("x", "pass")):
        return rng.choice(moves)
    takes = [move for move in moves if completed_by(position, game.setup.box.codes[move]).fresh]
    dangers = {point for rival in seats_in(position)[1:] for point in threats(position, rival)}
    return rng.choice(takes or [move for move in moves if move[-2:] in dangers] or moves)


def results(players, level, games, seed, **options):
    rng, count = random.Random(seed), Counter()
    for number in range(games):
        game, seat = bygones.new_game("triple-junction", players, **options), number % players
        rival = bygones.bot(level, nodes=10**9, seed=rng.getrandbits(30))
        play_out(game, one_against(seat, partial(novice, rng=rng), rival.choose))
        winners = game.outcome.winners
        count["won" if seat in winners else "lost" if winners else "drawn"] += 1
    return count["won"], count["drawn"], count["lost"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", choices=[2, 3, 4], default=[2, 3, 4])
    parser.add_argument("--level", default="beginner", choices=["random", "beginner", "casual"])
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()
    print_table(
        ["players", "the novice won", "drew", "lost"],
        ((n, *results(n, chosen.level, chosen.games, chosen.seed)) for n in chosen.players),
    )
