"""Fit a game's weights by self-play: `python -m scripts.tune GAME`, from the project's folder.

It goes on from the shipped weights, writes new ones to a file of its own, and ends in a match
between the two. To ship the new ones, copy that file over the game's.
"""

import argparse
import random
import time
from pathlib import Path
from zipfile import BadZipFile

from . import my_wife_and_i, pa_ka, triple_junction
from .training import Learner, read, train

LEARNERS: dict[str, Learner] = {
    "my-wife-and-i": my_wife_and_i,
    "pa-ka": pa_ka,
    "triple-junction": triple_junction,
}
FLAGS = {
    "generations": "rounds of playing and fitting",
    "positions": "in a generation",
    "nodes": "for each search",
    "rate": "of learning",
    "pooled": "passes in which all kinds of table teach one network",
    "match": "pairs of games against the shipped weights, or 0",
    "seed": "of all chance",
}


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m scripts.tune", description=__doc__)
    commands = parser.add_subparsers(dest="name", required=True)
    for name, learner in LEARNERS.items():
        own = commands.add_parser(name, description=learner.__doc__)
        for flag, usual in {"generations": 4, **learner.DEFAULTS, "match": 500, "seed": 1}.items():
            meaning = f"{FLAGS[flag]}; default: {usual}"
            own.add_argument(f"--{flag}", type=type(usual), default=usual, help=meaning)
        own.add_argument("--kind", action="append", choices=learner.KINDS, help="default: all")
        own.add_argument("--start", type=Path, default=learner.SHIPPED, help="default: as shipped")
        own.add_argument("--output", type=Path, default=f"tuned-{name}{learner.SHIPPED.suffix}")
        own.add_argument("--overwrite", action="store_true", help="replace an output that exists")
    return parser


def main() -> None:
    parser = arguments()
    flags = parser.parse_args()
    if small := [name for name in ("generations", "positions", "nodes") if vars(flags)[name] < 1]:
        parser.error(f"--{small[0]} must be 1 or more")
    if flags.match < 0 or flags.match == 1:
        parser.error("--match must be 0, or 2 or more")
    if flags.output.exists() and not flags.overwrite:
        parser.error(f"{flags.output} exists: name another --output, or give --overwrite")
    if not flags.output.parent.is_dir():
        parser.error(f"--output is in {flags.output.parent}, which is not a folder")
    learner, rng = LEARNERS[flags.name], random.Random(flags.seed)
    try:
        weights = read(flags.start)
    except (OSError, ValueError, BadZipFile) as error:
        parser.error(f"--start {flags.start} cannot be read: {error}")
    if not isinstance(weights, dict) or weights.keys() != read(learner.SHIPPED).keys():
        parser.error(f"--start {flags.start} holds no weights of {flags.name}")
    for kind in flags.kind or learner.KINDS:
        for news in train(learner, weights, kind, flags, rng):
            print(f"{kind}, {time.process_time():.0f} s, {news}", flush=True)


main()
