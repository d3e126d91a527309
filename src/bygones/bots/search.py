"""What every search offers, and the budget that it keeps to.

A game declares the search that suits it, as a part with the name of a module of this package.
One that declares none gets tree search with random playouts.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from types import MappingProxyType
from typing import NamedTuple, Protocol, cast

from bygones.bots.budget import ENDLESS as ENDLESS
from bygones.bots.budget import Budget as Budget
from bygones.core.box import Box, PartName
from bygones.core.errors import BygonesError
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE

SEARCHES: tuple[PartName, ...] = ("lookahead", "expectimax", "sampling")
EVERY = 1 << 20
"""As `lines`: give every token its chance."""


class SearchResult(NamedTuple):
    chances: dict[str, float]
    """By token, the best first: the mover's expected `share` of the game after playing it."""
    nodes: int
    replies: Mapping[str, Sequence[str]] = MappingProxyType({})
    """By token, where the search can tell: the rest of its principal variation."""
    proved: frozenset[str] = frozenset()
    """The tokens whose result holds against any play."""


class Search(Protocol):
    """Both calls leave the game as it was, and may run in several threads at once."""

    def search(
        self, game: Game, budget: Budget, seed: int, /, *, lines: int = 1, among: Sequence[int] = ()
    ) -> SearchResult:
        """The chances of at least the best `lines` tokens, by what the seat to move knows.

        Given the codes of some legal tokens, it looks only `among` those.
        """

    def estimate(self, game: Game, budget: Budget, seed: int, /) -> list[float]:
        """Each seat's expected `share` as the referee sees it, at any step of a game in play."""


class _WarmedUp:
    """A search that is compiled before its clock starts, so that a first move is no worse."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._warm: set[tuple[str, int]] = set()

    def search(
        self, game: Game, budget: Budget, seed: int, /, *, lines: int = 1, among: Sequence[int] = ()
    ) -> SearchResult:
        if budget.may_take_long and ("search", game.players) not in self._warm:
            self._search.search(game, Budget(nodes=1), seed, among=game.timeline.legal()[:1])
            self._warm.add(("search", game.players))
        return self._search.search(game, budget, seed, lines=lines, among=among)

    def estimate(self, game: Game, budget: Budget, seed: int, /) -> list[float]:
        if budget.may_take_long and ("estimate", game.players) not in self._warm:
            self._search.estimate(game, Budget(nodes=1), seed)
            self._warm.add(("estimate", game.players))
        return self._search.estimate(game, budget, seed)


@cache
def search_for(box: Box) -> Search:
    name = next(filter(box.has, SEARCHES), "tree_search")
    return _WarmedUp(cast("Search", import_module(f"bygones.bots.{name}")))


def require_decision(game: Game) -> None:
    if game.to_move is None or game.to_move == CHANCE:
        now = "the game is over" if game.to_move is None else "a spin or a draw comes first"
        raise BygonesError(f"there is no move to choose: {now}")


def best_first(chances: Mapping[str, float]) -> dict[str, float]:
    """Equal tokens keep their order."""
    return dict(sorted(chances.items(), key=lambda pair: -pair[1]))
