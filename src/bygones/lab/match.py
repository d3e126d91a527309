"""A match: who plays what, on which luck. Each of its games follows from its number."""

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

from bygones.bots.levels import Bot
from bygones.core.contract import share
from bygones.core.errors import BygonesError
from bygones.core.jit.entries import compiled
from bygones.core.play.game import Game
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import OVER
from bygones.core.setup import Setup
from bygones.core.structs import Structs, new
from bygones.lab import loops
from bygones.lab.entrants import RANDOM, BotError, Entrant, Level, fault

WHOLE: Final = 12
"""Shares of a game are counted in twelfths, so that their sums are exact in any order."""

Integers = NDArray[np.int64]

_shared_bots = threading.RLock()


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
            try:
                with _shared_bots if self.has_shared_bot else nullcontext():
                    played = self._play(number, stop, results[i : i + 1])
            except BotError as error:
                cause = f"game {number + 1} of seed {self.seed}: {error}"
                raise BotError(cause) from error.__cause__
            if codes is not None:
                codes.append(played.copy())
        return results

    def play_at_random(self, deals: range) -> Structs:
        """The same results as `play` for a match that `is_random`, in one compiled call."""
        results = new(loops.Result, len(deals))
        buffers = new(self.setup.box.kernel.State), new(loops.Luck), self.scratch()
        run = compiled(loops.random_games, self.setup.box)
        run(self.setup.rules, *buffers, self.seed, deals.start, self.limit, results)
        return results

    def game(self, number: int) -> Game:
        """Game `number`, counted from 0, with tags that say where it comes from."""
        codes: list[Integers] = []
        self.play([number], threading.Event(), codes)
        game = Game(self.setup)
        for code in codes[0].tolist():
            game.timeline.advance(code)
        lineup = self.lineups[number % len(self.lineups)]
        game.tags["Seats"] = ",".join(entrant.name for entrant in lineup)
        game.tags["Simulation"] = f"game {number + 1} of seed {self.seed}"
        return game

    def _play(self, number: int, stop: threading.Event, result: Structs) -> Integers:
        deal, turn = divmod(number, len(self.lineups))
        box, lineup = self.setup.box, self.lineups[turn]
        bots = {
            seat: entrant.make(box, loops.stream_of(self.seed, deal, seat))
            for seat, entrant in enumerate(lineup)
            if entrant != RANDOM
        }
        course, codes = new(loops.Course), np.empty(self.limit, np.int64)
        thinkers = sum(1 << seat for seat in bots)
        course[0] = 0, self.seed, deal, self.opening, self.limit, thinkers, 0, 0
        buffers = self.setup.rules, new(box.kernel.State), course, self.scratch(), codes, result
        play_on: Callable[..., int] = compiled(loops.games_with_bots, box)
        length = course["length"]
        game, token = None, -1
        while (seat := play_on(*buffers, token)) != OVER:
            if stop.is_set():
                raise CancelledError
            game = game or Game(self.setup)
            for code in codes[game.length : length[0]].tolist():
                game.timeline.advance(code)
            _let_move(lineup[seat], bots[seat], game)
            token = game.timeline.codes[-1]
        return codes[: length[0]]


def _let_move(entrant: Entrant, bot: Bot, game: Game) -> None:
    if isinstance(entrant, Level):
        game.play(bot.choose(game))
        return
    who = f"the bot {entrant.name}, at token {game.length + 1},"
    try:
        token = bot.choose(game.copy())  # it may leave its copy in any state
    except (Exception, SystemExit) as error:
        raise BotError(f"{who} raised {fault(error)}") from error
    try:
        game.play(token)
    except BygonesError as error:
        raise BotError(f"{who} chose a token that cannot be played: {error}") from None
