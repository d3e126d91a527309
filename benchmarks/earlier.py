"""Random play beside that of an earlier Bygones, and under each single option, in CPU time."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import bygones
from benchmarks.measure import print_table, rates
from benchmarks.speed import RACES, ROUNDS, ours
from bygones.core.box.registry import find_box
from bygones.core.setup import Setup

GAMES = {"my-wife-and-i": 10_000, "triple-junction": 6_000, "pa-ka": 3_000}
"""In a run: enough for setting it up to take a small part of its time."""

_WORKER = """
import json, sys, time
from bygones.lab import simulate
for line in sys.stdin:
    game, rules, games = json.loads(line)
    began = time.process_time()
    tokens = simulate(game, ["random", "random"], games, rules=rules, seed=1, jobs=1).tokens
    print(tokens / (time.process_time() - began), flush=True)
"""


@contextmanager
def running(program: str, source: Path, **settings: str) -> Iterator[Any]:
    """A function that asks `program`, run on the Bygones in `source`, in lines of JSON."""
    environment = os.environ | {"PYTHONPATH": str(source.resolve()), **settings}
    command, pipe = [sys.executable, "-c", program], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:

        def ask(*question: object) -> Any:
            assert process.stdout
            print(json.dumps(question), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask


def against(source: Path, cache: str) -> None:
    here = Path(bygones.__file__).parents[1]
    worker = partial(running, _WORKER, BYGONES_CACHE=cache)
    with worker(here) as now, worker(source) as before:

        def row(name: str) -> list[str]:
            game, rules, _ = RACES[name]
            games = GAMES[game]
            pairs = [(now(game, rules, games), before(game, rules, games)) for _ in range(ROUNDS)]
            millions = (f"{statistics.median(one) / 1e6:.1f}" for one in zip(*pairs, strict=True))
            return [name, *millions, f"{statistics.median(a / b for a, b in pairs):.2f} ×"]

        print_table(["random play", "million tokens a second", "before", "ratio"], map(row, RACES))


def options(game: str) -> None:
    """Other rules make other games, so these ratios mix the cost of a rule with its effect."""
    works = {"default": partial(ours, game, {}, GAMES[game])}
    for option in find_box(game).options.OPTIONS:
        for choice in option.choices[1:]:
            rules = {option.name: choice.value}
            with suppress(bygones.OptionError):  # it needs another option
                Setup.of(game, 2, rules)
                works[f"`{option.name}={choice.value}`"] = partial(ours, game, rules, GAMES[game])
    found = rates(works)
    rows = ([name, f"{rate / found['default']:.2f} ×"] for name, rate in found.items())
    print_table([game, "tokens a second, against the default"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, nargs="?", help="the earlier version's src folder")
    parser.add_argument("--options", action="store_true", help="time each option's values too")
    chosen = parser.parse_args()
    if not (chosen.source or chosen.options):
        parser.error("give an earlier version's src folder, or --options")
    if chosen.source and not (chosen.source / "bygones").is_dir():
        parser.error(f"{chosen.source} has no folder named bygones")
    if chosen.source:
        with tempfile.TemporaryDirectory() as folder:
            against(chosen.source, folder)
    for name in GAMES if chosen.options else ():
        options(name)
