"""Training, for every game: play, fit, save, and at last a match against the shipped weights."""

import io
import json
import statistics
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from random import Random
from typing import Any, Protocol

import numpy as np

from benchmarks.playing import Choose, play_out, shares_of
from bygones.bots.budget import Budget
from bygones.bots.search import search_for
from bygones.core.files.atomic import write_file
from bygones.core.play.game import Game
from bygones.core.setup import Setup

GENERATIONS_KEPT = 3


class Learner(Protocol):
    """A module with what is particular to one game."""

    @property
    def SHIPPED(self) -> Path: ...
    @property
    def KINDS(self) -> Sequence[str]:
        """The kinds of table that are trained apart."""

    @property
    def DEFAULTS(self) -> Mapping[str, Any]:
        """Of the flags that it reads."""

    def new_table(self, kind: str, rng: Random, /) -> Game: ...

    def examples(self, weights: Any, kind: str, flags: Namespace, rng: Random, /) -> Any:
        """One generation's, from play by `weights`."""

    def fit(self, weights: Any, kind: str, kept: list[Any], flags: Namespace, /) -> str:
        """Improve `weights` in place by the last few generations' examples, and say how it went."""

    def playing_by(self, weights: Any, setup: Setup, /) -> AbstractContextManager[object]:
        """Meanwhile the game's search has these weights."""


def read(path: Path) -> Any:
    data = path.read_bytes()
    return dict(np.load(io.BytesIO(data))) if data.startswith(b"PK") else json.loads(data)


def save(weights: Any, path: Path, like: Path) -> None:
    """JSON has a row of numbers to a line, so that a change can be read."""
    if like.suffix == ".npz":
        np.savez_compressed(packed := io.BytesIO(), **weights)
        write_file(path, packed.getvalue())
        return
    text = json.dumps(weights, separators=(",", ":")).replace("],", "],\n").replace("[[", "[\n[")
    write_file(path, f"{text}\n".encode())


def train(
    learner: Learner, weights: Any, kind: str, flags: Namespace, rng: Random
) -> Iterator[str]:
    """The news of each step."""
    kept: list[Any] = []
    for generation in range(1, flags.generations + 1):
        kept = [*kept, learner.examples(weights, kind, flags, rng)][-GENERATIONS_KEPT:]
        news = learner.fit(weights, kind, kept, flags)
        save(weights, flags.output, learner.SHIPPED)
        yield f"generation {generation}: {news}; saved in {flags.output}"
    if flags.match:
        gains = [_gain(learner, weights, kind, flags.nodes, rng) for _ in range(flags.match)]
        error = 1.96 * statistics.stdev(gains) / len(gains) ** 0.5
        mean = statistics.mean(gains)
        yield f"against the shipped weights: {mean:+.1f} ± {error:.1f} points of share"


def _gain(learner: Learner, weights: Any, kind: str, nodes: int, rng: Random) -> float:
    """What a side gains by the new weights, in two games from one start with the same luck."""
    start, seed = learner.new_table(kind, rng), rng.getrandbits(60)
    seat, seats = rng.randrange(start.players), start.setup.seats
    candidate = learner.playing_by(weights, start.setup)

    def shipped(game: Game) -> str:
        found = search_for(game.setup.box).search(game, Budget(nodes), seed + game.length)
        return next(iter(found.chances))

    def new(game: Game) -> str:
        if seats[game.turn].side != seats[seat].side:
            return shipped(game)
        with candidate:
            return shipped(game)

    def share(choose: Choose) -> float:
        return shares_of(play_out(start.copy(), choose, Random(seed)))[seat]

    return 100 * (share(new) - share(shipped))
