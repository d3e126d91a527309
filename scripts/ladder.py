"""Measure a game's ladder, and write it to the game's folder. Run it after changing the levels.

A first round measures every half level. The rungs are placed evenly along that curve, and a second
round with other seeds measures them: only that round's figures are kept.
"""

import argparse
import math
import time
from collections.abc import Sequence
from functools import partial
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import numpy as np

from bygones import read_records
from bygones.bots.ladder import FILE, Ladder, Rung, RungBot, judge_choices
from bygones.bots.levels import NAMES, skill_of
from bygones.core.box.registry import find_box
from bygones.core.files.atomic import replacing
from bygones.lab import tournament

LOWEST_RATING = 800
CHEAP, CHEAP_GAMES = NAMES.index("casual"), 4
"""Bots up to this strength hardly search, so they play so many times the games."""
METHODS = {
    "results": "Each rung played a tournament with the one below, with seats rotated and chance "
    f"paired. A rating is the sum of the steps, from {LOWEST_RATING}.",
    "choices": "Each rung played a tournament with itself, and its choices were judged as a "
    "player's are.",
}


def by_results(game: str, strengths: Sequence[float], games: int, seed: int) -> list[Rung]:
    rungs = [Rung(strengths[0], LOWEST_RATING, 0, 0)]
    for place, pair in enumerate(pairwise(strengths)):
        bots = [partial(RungBot, strength) for strength in pair]
        wanted = games * (CHEAP_GAMES if pair[1] <= CHEAP else 1)
        result = tournament(game, bots, wanted, seed=100 * seed + place, jobs=1)
        upper = next(one for one in result.ratings if one.name == result.entrants[1])
        assert not result.forfeits, result.forfeits
        rating, margin = rungs[-1].value + 2 * upper.rating, upper.high - upper.low
        rungs.append(Rung(pair[1], round(rating), round(margin), result.games))
        print(rungs[-1], f"{time.process_time():.0f} s", flush=True)
    return rungs


def by_choices(game: str, strengths: Sequence[float], games: int, seed: int) -> list[Rung]:
    rungs = []
    for place, strength in enumerate(strengths):
        with TemporaryDirectory() as folder:
            file, bots = Path(folder, "games.txt"), [partial(RungBot, strength)] * 2
            tournament(game, bots, games, seed=100 * seed + place, jobs=1, records=file)
            played = read_records(file)
        # The two games of a pair have the same spins, so they make one sample.
        judged = np.array([judge_choices(one, n % 2) for n, one in enumerate(played)])
        taken, offered = judged.reshape(-1, 2, 2).sum(axis=1).T
        score = taken.sum() / offered.sum()
        error = np.std(taken - score * offered, ddof=1) / offered.mean() / math.sqrt(len(taken))
        rungs.append(
            Rung(strength, round(100 * float(score), 1), round(196 * float(error), 1), len(played))
        )
        print(rungs[-1], f"{time.process_time():.0f} s", flush=True)
    return rungs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--by", choices=METHODS, default="results")
    parser.add_argument("--rungs", type=int, default=6)
    parser.add_argument("--top", choices=NAMES[1:], default=NAMES[-1])
    parser.add_argument("--games", type=int, default=200, help="of a rung; half that at first")
    parser.add_argument("--strengths", type=float, nargs="+", help="in place of the first round")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    box, measure = find_box(asked.game), by_results if asked.by == "results" else by_choices
    if not (strengths := asked.strengths):
        grid = [half / 2 for half in range(2 * NAMES.index(asked.top) + 1)]
        curve = [one.value for one in measure(box.id, grid, asked.games // 2, 2 * asked.seed)]
        even = np.linspace(curve[0], max(curve), asked.rungs)
        strengths = np.interp(even, np.maximum.accumulate(curve), grid).round(2).tolist()
    rungs = measure(box.id, strengths, asked.games, 2 * asked.seed + 1)
    command = (
        f"python -m scripts.ladder {box.id} --by {asked.by} --games {asked.games} "
        f"--seed {asked.seed} --strengths {' '.join(map(str, strengths))}"
    )
    levels = {name: skill_of(box, name)._asdict() for name in NAMES[1:]}
    ladder = Ladder(1, asked.by, f"{METHODS[asked.by]} To repeat: {command}", levels, tuple(rungs))
    with replacing(Path(str(files(box.package) / FILE))) as draft:
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(ladder)) + b"\n")


if __name__ == "__main__":
    main()
