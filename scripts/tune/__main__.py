"""Fit a bot's weights by self-play: `python -m scripts.tune NAME`, from the project's folder.

It goes on from the shipped weights and writes new ones to a file of its own. To ship them, copy
that file over the game's.
"""

import argparse
import json
import random
import time
from pathlib import Path
from typing import Any

from bygones.core.files.atomic import write_file

from . import my_wife_and_i, pa_ka, triple_junction, win_rate
from .fitting import Trainer

TRAINERS: dict[str, Trainer] = {
    "my-wife-and-i": my_wife_and_i,
    "pa-ka": pa_ka,
    "triple-junction": triple_junction,
    "win-rate": win_rate,
}
FLAGS = {
    "generations": "rounds of playing and fitting",
    "positions": "in a generation",
    "nodes": "for each search",
    "rate": "of learning",
    "level": "who plays the games",
    "match": "games against the starting weights, after the last generation",
    "seed": "of all chance",
}


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m scripts.tune", description=__doc__)
    commands = parser.add_subparsers(dest="name", required=True)
    for name, trainer in TRAINERS.items():
        own = commands.add_parser(name, description=trainer.__doc__)
        for flag, usual in {"generations": 4, **trainer.DEFAULTS, "seed": 1}.items():
            meaning = f"{FLAGS[flag]}; default: {usual}"
            own.add_argument(f"--{flag}", type=type(usual), default=usual, help=meaning)
        if trainer.KINDS:
            own.add_argument("--kind", action="append", choices=trainer.KINDS, help="default: all")
        own.add_argument("--start", type=Path, default=trainer.SHIPPED, help="default: as shipped")
        own.add_argument("--output", type=Path, default=Path(f"tuned-{name}.json"))
        own.add_argument("--overwrite", action="store_true", help="replace an output that exists")
    return parser


def save(weights: Any, path: Path) -> None:
    """A row of numbers to a line, so that a change can be read."""
    text = json.dumps(weights, separators=(",", ":")).replace("],", "],\n").replace("[[", "[\n[")
    write_file(path, f"{text}\n".encode())


def main() -> None:
    parser = arguments()
    flags = parser.parse_args()
    if small := [n for n in ("generations", "positions", "nodes") if getattr(flags, n, 1) < 1]:
        parser.error(f"--{small[0]} must be 1 or more")
    if flags.output.exists() and not flags.overwrite:
        parser.error(f"{flags.output} exists: name another --output, or give --overwrite")
    if not flags.output.parent.is_dir():
        parser.error(f"--output is in {flags.output.parent}, which is not a folder")
    try:
        weights = json.loads(flags.start.read_bytes())
    except (OSError, ValueError) as error:
        parser.error(f"--start {flags.start} cannot be read: {error}")
    trainer, rng = TRAINERS[flags.name], random.Random(flags.seed)
    for kind in getattr(flags, "kind", None) or trainer.KINDS or [flags.name]:
        for number, news in enumerate(trainer.train(weights, kind, flags, rng), 1):
            save(weights, flags.output)
            took = f"{time.process_time():.0f} s; saved in {flags.output}"
            print(f"{kind}, generation {number}: {news}; {took}", flush=True)


main()
