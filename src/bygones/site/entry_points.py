"""The entry points that a browser needs, and their types: found by playing in plain Python."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any, NamedTuple

from bygones.bots.budget import Budget
from bygones.bots.search import search_for
from bygones.core.box import Box
from bygones.core.jit.entries import stand_in
from bygones.core.jit.wasm_backend import signature_of, symbol
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE
from bygones.core.setup import Setup
from bygones.lab.entrants import Level
from bygones.lab.match import Match

_LEAST = Budget(nodes=1, depth=1)
_MOST_GAMES = 20


class Call(NamedTuple):
    entry: Any
    arguments: tuple[Any, ...]


def calls_of(box: Box) -> dict[str, Call]:
    """An example of each call, by its symbol. The process must not have played the game yet."""
    found: dict[str, Call] = {}

    @contextmanager
    def noting(*, run: bool) -> Iterator[None]:
        def make(entry: Any) -> Callable[..., Any]:
            def call(*arguments: Any) -> Any:
                found[symbol(entry, signature_of(arguments))] = Call(entry, arguments)
                return entry(*arguments) if run else 0

            return call

        before = stand_in.set(make)
        try:
            yield
        finally:
            stand_in.reset(before)

    setups = [Setup.of(box.id, players) for players in box.about.PLAYERS]
    with noting(run=True):
        for setup in setups:
            _think(setup)
    if box.has("endgame"):
        with noting(run=False):  # plain Python would take hours over a table
            _reach_an_ending(setups[0])
    return found


def _think(setup: Setup) -> None:
    """Bots, hints, reviews and analyses all come down to the first two, and trials to the third."""
    game = next(game for game in _at_random(setup) if game.to_move != CHANCE)
    search = search_for(setup.box)
    search.search(game, _LEAST, 0, among=game.timeline.legal()[:1])
    search.estimate(game, _LEAST, 0)
    seats = (Level("beginner", "beginner", None),) * setup.players
    Match(setup, seats, seed=0, opening=1, limit=1).play([0], Event())


def _reach_an_ending(setup: Setup) -> None:
    for game in _at_random(setup):
        if setup.box.endgame.probe(game.timeline.position()) is not None:
            return


def _at_random(setup: Setup) -> Iterator[Game]:
    """Every step of some games."""
    luck = random.Random(0)
    for _ in range(_MOST_GAMES):
        game = Game(setup)
        while game.to_move is not None:
            yield game
            game.timeline.advance(luck.choice(game.timeline.legal()))
