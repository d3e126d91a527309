"""Does the expert keep the win or the draw in endings of three and four men?

Positions are drawn at random from those in which it matters: some turn keeps the result, and some
turn does not. `separate_solver` marks the expert's whole turn, and each probe of our own tables.
"""

import argparse
import random

import numpy as np

import bygones
from benchmarks.measure import print_table
from benchmarks.morris import MORRIS
from benchmarks.playing import play_out
from benchmarks.separate_solver import SETS, Solver, are_apart
from bygones.bots.levels import skill_of
from bygones.games.triple_junction.geometry import LINES

LONG = 11
"""Turns, of both sides."""


def game_at(own, other, used, options):
    text = [f"red={','.join(own)} blue={','.join(other)}"]
    for colour, lines in zip(("red", "blue"), used, strict=True):
        if spelt := ["-".join(line) for line in LINES if frozenset(line) in lines]:
            text.append(f"{colour}-used={','.join(spelt)}")
    return bygones.new_game("triple-junction", position=" ".join(text), **options)


def result_after(solver, game, own, used):
    """For Red, who has just had a turn: 1, 0 or -1."""
    if game.outcome:
        return 1 if game.outcome.winners == (0,) else -len(game.outcome.winners)
    red, blue = map(frozenset, game.view(None)["men"])
    made = {red} if not solver.reuse and len(own) == 3 and red in solver.lines else set()
    return -np.sign(solver.turns(blue, red, used[1], used[0] | made))


def whole_turns(game):
    for token in game.legal_moves():
        after = game.copy()
        after.play(token)
        yield from whole_turns(after) if after.to_move == game.to_move else [after]


def trial(solver, options, men, used, wanted, count, chosen, rng):
    """How many positions there were, in how many our table agreed, and in how many the expert."""
    fewer = men[0] < men[1]
    table = solver.tables(max(men), min(men), *(used[::-1] if fewer else used))[fewer]
    pool = np.flatnonzero(wanted(table) & are_apart(*men))
    tried = agreed = kept = 0
    for at in (pool[n] for n in rng.sample(range(len(pool)), min(len(pool), 100 * count))):
        own, other = (SETS[n][i] for n, i in zip(men, divmod(at, table.shape[1]), strict=True))
        if tried == count:
            break
        game, turns = game_at(own, other, used, options), int(table.flat[at])
        if all(result_after(solver, g, own, used) == np.sign(turns) for g in whole_turns(game)):
            continue
        tried += 1
        agreed += game.setup.box.endgame.probe(game.timeline.position()) == turns
        nodes = chosen.nodes or skill_of(game.setup.box, "expert").nodes
        expert = bygones.bot("expert", nodes=nodes, seed=rng.getrandbits(30))
        play_out(game, expert.choose, until=lambda game: game.to_move != 0)
        kept += result_after(solver, game, own, used) == np.sign(turns)
    return np.array([tried, agreed, kept])


def is_four_against_three(game):
    view = game.view(None)
    return sorted(map(len, view["men"])) == [3, 4] and not any(view["hands"])


def used_lines(rng):
    """As a game between casual bots has them when one side is down to three men."""
    while True:
        game = bygones.new_game("triple-junction")
        player = bygones.bot("casual", nodes=2000, seed=rng.getrandbits(30))
        play_out(game, player.choose, until=is_four_against_three)
        if game.to_move is not None:
            pages = game.timeline.state["used"][0, :2, 0].tolist()
            sets = [frozenset(frozenset(LINES[n]) for n in range(20) if p >> n & 1) for p in pages]
            return sets if len(game.view(None)["men"][0]) == 4 else sets[::-1]


def rows(name, chosen):
    rng, morris = random.Random(chosen.seed), name == "morris"
    kinds = {"short wins": lambda t: (t > 1) & (t < LONG), "long wins": lambda t: t >= LONG}
    kinds["draws"] = lambda table: table == 0
    totals = {}
    for _ in range(1 if morris else chosen.games):
        solver, options = Solver(diagonals=not morris, reuse=morris), MORRIS if morris else {}
        four, three = (frozenset(), frozenset()) if morris else used_lines(rng)
        for men in (3, 3), (4, 3), (3, 4), *([(4, 4)] if morris else []):
            used = (three, four) if men == (3, 4) else (four, three)
            for kind, wanted in kinds.items():
                found = trial(solver, options, men, used, wanted, chosen.positions, chosen, rng)
                totals[men, kind] = totals.get((men, kind), 0) + found
    for (men, kind), counts in totals.items():
        yield name, f"{men[0]} against {men[1]}", kind, *counts
    yield name, "all", "", *sum(totals.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", action="append", choices=["morris", "default"])
    parser.add_argument("--positions", type=int, default=10, help="of each kind")
    parser.add_argument("--games", type=int, default=2, help="whose used lines are taken")
    parser.add_argument("--nodes", type=int, help="default: the expert's own")
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()
    print_table(
        ["rules", "the mover's men", "kind", "positions", "same distance", "result kept"],
        (row for name in chosen.rules or ["morris", "default"] for row in rows(name, chosen)),
    )
