"""A match: who plays what, on which deals. Each of its games follows from its number."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from bygones.core.contract import share
from bygones.core.errors import OptionError
from bygones.core.jit.entries import compiled
from bygones.core.play.game import Game
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import OVER
from bygones.core.setup import Setup
from bygones.core.structs import Structs, new
from bygones.lab import loops
from bygones.lab.entrants import RANDOM, BotError, Entrant

WHOLE: Final = 12
"""Shares of a game are counted in twelfths, so that their sums are exact in any order."""

Integers = NDArray[np.int64]

_shared_bots = threading.RLock()


class ForfeitError(BotError):
    """The bot in `seat` failed, and left the game as `game`."""

    seat: int
    game: Game


@dataclass(frozen=True)
class Match:
    setup: Setup
    entrants: tuple[Entrant, ...]
    seed: int
    rotate: bool = False
    opening: int = 0
    """So many first tokens are played at random."""
    limit: int = MAX_TOKENS

    @cached_property
    def lineups(self) -> list[tuple[Entrant, ...]]:
        """The ways in which the entrants sit. Each deal is played once in each of them."""
        found = [self.entrants]
        while self.rotate and (moved := (found[-1][-1], *found[-1][:-1])) != self.entrants:
            found.append(moved)
        return found

    @property
    def is_random(self) -> bool:
        return all(entrant == RANDOM for entrant in self.entrants)

    @cached_property
    def has_shared_bot(self) -> bool:
        return any(entrant.shared for entrant in self.entrants)

    @cached_property
    def _shares(self) -> Integers:
        table = np.zeros((1 << self.setup.players, self.setup.players), np.int64)
        state = new(self.setup.box.kernel.State)[0]
        for state.winners, seat in np.ndindex(table.shape):
            table[state.winners, seat] = round(WHOLE * share(self.setup.rules[0], state, seat))
        return table

    def shares(self, results: Structs) -> Integers:
        """For each game and seat, its share in twelfths."""
        shares: Integers = self._shares[results["winners"]]
        return shares

    def scratch(self) -> Integers:
        return np.empty(self.setup.box.kernel.MAX_LEGAL, np.int64)

    def play(
        self, numbers: Sequence[int], stop: threading.Event, codes: list[Integers] | None = None
    ) -> Structs:
        """The `Result` of each of these games, counted from 0. Their tokens go into `codes`."""
        results = new(loops.Result, len(numbers))
        for i, number in enumerate(numbers):
            deal, turn = divmod(number, len(self.lineups))
            try:
                played = self.play_one(self.lineups[turn], deal, stop, results[i : i + 1])
            except BotError as error:
                cause = f"game {number + 1} of seed {self.seed}: {error}"
                raise BotError(cause) from error.__cause__
            if codes is not None:
                codes.append(played.copy())
        return results

    def play_at_random(self, deals: range) -> Structs:
        """The same results as `play` for a match that `is_random`, in one compiled call."""
        results = new(loops.Result, len(deals))
        buffers = new(self.setup.box.kernel.State), new(loops.Streams), self.scratch()
        run: Callable[..., None] = compiled(loops.random_games, self.setup.box)
        games = self.seed, deals.start, self.limit, results
        run(self.setup.rules, self.setup.first_state, *buffers, *games)
        return results

    def game(self, number: int) -> Game:
        """Game `number`, counted from 0, with tags that say where it comes from."""
        codes: list[Integers] = []
        self.play([number], threading.Event(), codes)
        game = caught_up(Game(self.setup), codes[0])
        lineup = self.lineups[number % len(self.lineups)]
        game.tags["Seats"] = ",".join(entrant.name for entrant in lineup)
        game.tags["Simulation"] = f"game {number + 1} of seed {self.seed}"
        return game

    def play_one(
        self, lineup: Sequence[Entrant], deal: int, stop: threading.Event, result: Structs
    ) -> Integers:
        """Fill in `result` and return the tokens, or raise `ForfeitError`."""
        setup, playout, codes = self.setup, new(loops.Playout), np.empty(self.limit, np.int64)
        seats = [seat for seat, entrant in enumerate(lineup) if entrant != RANDOM]
        playout[0] = 0, self.seed, deal, self.opening, self.limit, sum(1 << s for s in seats), 0, 0
        buffers = new(setup.box.kernel.State), playout, self.scratch(), codes, result
        play_on: Callable[..., int] = compiled(loops.games_with_bots, setup.box)
        length, game, token, bots = playout["length"], Game(setup), -1, {}
        try:
            with _shared_bots if self.has_shared_bot else nullcontext():
                for seat in seats:
                    bots[seat] = lineup[seat].make(
                        setup.box, loops.stream_of(self.seed, deal, seat)
                    )
                while (seat := play_on(setup.rules, setup.first_state, *buffers, token)) != OVER:
                    if stop.is_set():
                        raise CancelledError
                    lineup[seat].move(bots[seat], caught_up(game, codes[: length[0]]))
                    token = game.timeline.codes[-1]
        except BotError as error:
            forfeit = ForfeitError(str(error))
            forfeit.seat, forfeit.game = seat, game
            raise forfeit from error.__cause__
        return codes[: length[0]]


def caught_up(game: Game, codes: Integers) -> Game:
    """`game`, once it has played those of `codes` that it has not yet."""
    for code in codes[game.length :].tolist():
        game.timeline.advance(code)
    return game


def sides_of(setup: Setup) -> list[int]:
    """The first seat of each side."""
    sides = [seat.side for seat in setup.seats]
    return [sides.index(side) for side in dict.fromkeys(sides)]


def require_play(setup: Setup) -> Setup:
    if setup.position is not None and setup.first_state[0]["to_move"] == OVER:
        raise OptionError("the game is already over in that position")
    return setup
