"""What every search offers, and the budget that it keeps to.

A game declares the search that suits it, as a part with the name of a module of this package.
One that declares none gets tree search with random playouts.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from typing import NamedTuple, Protocol, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from bygones.core.box import Box, PartName
from bygones.core.play.game import Game

ENDLESS = 2**62
SEARCHES: tuple[PartName, ...] = ("lookahead", "expectimax", "sampling")

T = TypeVar("T")


@dataclass(frozen=True)
class Budget:
    """A search stops at whichever limit comes first. Without `seconds` it repeats exactly."""

    nodes: int = ENDLESS
    seconds: float | None = None
    depth: int = 0
    threads: int = 1


class Verdict(NamedTuple):
    chances: dict[str, float]
    """By token, the best first: the mover's expected `share` of the game after playing it."""
    nodes: int


class Search(Protocol):
    """Both calls leave the game as it was, and may run in several threads at once."""

    def search(self, game: Game, budget: Budget, seed: int, /, *, every: bool) -> Verdict:
        """Judge by what the seat to move knows: `every` legal token, or else at least the best."""

    def estimate(self, game: Game, budget: Budget, seed: int, /) -> list[float]:
        """Each seat's expected `share` as the referee sees it, at any step of a game in play."""


class _Ready:
    """A search that is compiled before its clock starts, so that a first move is no worse."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._tried: set[tuple[str, int]] = set()

    def search(self, game: Game, budget: Budget, seed: int, /, *, every: bool) -> Verdict:
        search = partial(self._search.search, every=every)
        return self._run("search", search, game, budget, seed)

    def estimate(self, game: Game, budget: Budget, seed: int, /) -> list[float]:
        return self._run("estimate", self._search.estimate, game, budget, seed)

    def _run(
        self,
        name: str,
        call: Callable[[Game, Budget, int], T],
        game: Game,
        budget: Budget,
        seed: int,
    ) -> T:
        if budget.seconds is not None and (name, game.players) not in self._tried:
            call(game, Budget(nodes=1), seed)
            self._tried.add((name, game.players))
        return call(game, budget, seed)


@cache
def search_for(box: Box) -> Search:
    name = next(filter(box.has, SEARCHES), "tree_search")
    return _Ready(cast("Search", import_module(f"bygones.bots.{name}")))


@contextmanager
def alarm(seconds: float | None) -> Iterator[NDArray[np.int64]]:
    """A flag that turns to 1 when the time is up, for a kernel to poll with `read_fresh`."""
    flag = np.zeros(1, np.int64)
    if seconds is None:
        yield flag
        return
    timer = threading.Timer(seconds, flag.fill, [1])
    timer.daemon = True
    timer.start()
    try:
        yield flag
    finally:
        timer.cancel()


def side_by_side(work: Callable[[int], T], threads: int) -> list[T]:
    """The results of `work(0)`, `work(1)` and so on, each in a thread of its own."""
    if threads == 1:
        return [work(0)]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, range(threads)))
