"""The expert and the review on Morris puzzles that a perfect database has certified.

FILE is JSON: a list of puzzles, each with Sanmill's `fen` and its `listed_first_turns`.
"""

import argparse
import json
from pathlib import Path

import bygones
from benchmarks.measure import print_table
from benchmarks.playing import play_out
from bygones.bots.levels import skill_of
from bygones.bots.review import review


def opened(puzzle):
    return bygones.read_record(f'[FEN "{puzzle["fen"]}"]', game="morris")


def expert_turn(puzzle, nodes, seed):
    game = opened(puzzle)
    nodes = nodes or skill_of(game.setup.box, "expert").nodes
    expert, seat = bygones.bot("expert", nodes=nodes, seed=seed), game.to_move
    play_out(game, expert.choose, until=lambda game: game.to_move != seat)
    return " ".join(game.history)


def is_listed(turn, puzzle):
    """A listed turn that stops before its removal leaves that open."""
    return any(f"{turn} ".startswith(f"{listed} ") for listed in puzzle["listed_first_turns"])


def graded(puzzle, nodes, seed):
    """The listed turns to which a review gives a grade."""
    for turn in puzzle["listed_first_turns"]:
        game = opened(puzzle)
        for token in turn.split():
            game.play(token)
        if mistakes := review(game, nodes=nodes, seed=seed).mistakes:
            yield mistakes[0].grade, f"{turn}: {mistakes[0].text}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--nodes", type=int, help="default: the expert's own, and the review's")
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()
    puzzles = json.loads(chosen.file.read_bytes())
    solved = errors = slower = 0
    for puzzle in puzzles:
        turn = expert_turn(puzzle, chosen.nodes, chosen.seed)
        solved += is_listed(turn, puzzle)
        if not is_listed(turn, puzzle):
            print(f"{puzzle['id']}: the expert played {turn}", flush=True)
        for grade, complaint in graded(puzzle, chosen.nodes, chosen.seed):
            slower, errors = slower + (grade == "missed win"), errors + (grade != "missed win")
            print(f"{puzzle['id']}: {grade}, {complaint}", flush=True)
    turns = sum(len(puzzle["listed_first_turns"]) for puzzle in puzzles)
    print_table(
        ["puzzles", "the expert's turn is listed", "listed turns", "errors", "missed wins"],
        [(len(puzzles), solved, turns, errors, slower)],
    )
