"""`simulate`: many games between bots, and who won them."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from operator import add
from typing import Any, NamedTuple

import numpy as np

import bygones
from bygones.core.options import Value, whole_number
from bygones.core.play.game import Game
from bygones.core.records.reading import MAX_TOKENS
from bygones.lab.arguments import Rules, check_callback, read_entrants, read_match, read_setup
from bygones.lab.entrants import Entrant, OwnBot, Player
from bygones.lab.estimates import Estimate, Sums, proportion, ratio, sums_of, variance
from bygones.lab.loops import CUT_OFF
from bygones.lab.match import WHOLE, Integers, Match
from bygones.lab.pools import open_pool
from bygones.lab.workers import in_batches

FORMAT = 1
MAX_GAMES = 10**12
_MAX_BATCH = 100_000
"""Deals; it bounds the memory of a worker."""


@dataclass(frozen=True)
class Simulation:
    game: str
    players: int
    rules: dict[str, Value]
    seats: list[str]
    seed: int
    rotate: bool
    opening: int
    max_tokens: int
    games: int
    wins: list[int]
    """For each seat, the games that it won, alone or not. Rotating bots move; seats do not."""
    draws: int
    cut_off: int
    """Games stopped at `max_tokens`. They are neither won nor drawn."""
    endings: dict[str, int]
    tokens: int
    """In all games together, chance included."""
    shares: dict[str, Estimate]
    """For each bot, the part of a finished game that one of its seats takes; draws are split."""
    position: str | None = None
    """Where every game started, if not at the usual opening."""

    @property
    def mean_tokens(self) -> float:
        return self.tokens / self.games

    def as_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": bygones.__version__,
            **asdict(self),
            "shares": {name: share._asdict() for name, share in self.shares.items()},
            "mean_tokens": self.mean_tokens,
        }


class _Totals(NamedTuple):
    winners: Integers
    """How often each set of seats won; the empty set stands for draws and games cut off."""
    endings: Integers
    """How often each ending came, after the count of games cut off."""
    tokens: int
    shares: Sums
    """Of these columns: finished games, then each bot's twelfths."""


def simulate(
    game: str,
    seats: Sequence[Player],
    games: int = 1000,
    *,
    rules: Rules = None,
    position: str | None = None,
    seed: int | None = None,
    rotate: bool = False,
    opening: int = 0,
    max_tokens: int = MAX_TOKENS,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[Simulation], object] | None = None,
) -> Simulation:
    """Play many games, on `jobs` threads (all cores by default) or on a Dask `scheduler`.

    A seat is a level (`"casual"`), a level with a node budget (`"expert@2000"`), `"module:name"`,
    an object with `choose`, or a class or function that makes one for each game and is given
    `seed=` if it takes that. With `rotate`, each deal is played once for each way of moving the
    bots round the table, and `games` is rounded up to fit. The first `opening` tokens are random.
    Every game starts from `position`, a line from `Game.position`, if that is given.
    `progress` is given the result so far, several times a second; it may raise to stop the run.
    """
    match = _match(game, seats, rules, position, seed, rotate, opening, max_tokens)
    check_callback(progress)
    deals = -(-whole_number("games", games, range(1, MAX_GAMES + 1)) // len(match.lineups))
    with open_pool(jobs, scheduler, alone=match.has_shared_bot) as workers:
        totals = None
        for _, batch in in_batches(workers, partial(_add_up, match), range(deals), _MAX_BATCH):
            totals = _Totals(*map(add, totals, batch)) if totals else batch
            if progress:
                progress(_summary(match, totals))
    assert totals
    return _summary(match, totals)


def simulated_game(
    game: str,
    seats: Sequence[Player],
    number: int,
    *,
    seed: int,
    rules: Rules = None,
    position: str | None = None,
    rotate: bool = False,
    opening: int = 0,
    max_tokens: int = MAX_TOKENS,
) -> Game:
    """Game `number`, counted from 1, of the simulation that has the same arguments."""
    match = _match(game, seats, rules, position, seed, rotate, opening, max_tokens)
    return match.game(whole_number("a game's number", number, range(1, MAX_GAMES + 1)) - 1)


def _match(
    game: str,
    seats: Sequence[Player],
    rules: Rules,
    position: str | None,
    seed: int | None,
    rotate: bool,
    opening: int,
    max_tokens: int,
) -> Match:
    entrants = _told_apart(read_entrants("seats", seats))
    setup = read_setup(game, len(entrants), rules, position)
    return read_match(setup, entrants, seed, rotate, opening, max_tokens)


def _told_apart(entrants: list[Entrant]) -> tuple[Entrant, ...]:
    """Different bots that go by one name, such as two of a class, get their seats' numbers."""
    return tuple(
        replace(entrant, name=f"{entrant.name} {entrants.index(entrant) + 1}")
        if isinstance(entrant, OwnBot)
        and any(other.name == entrant.name and other != entrant for other in entrants)
        else entrant
        for entrant in entrants
    )


def _add_up(match: Match, first: int, deals: int, stop: threading.Event) -> _Totals:
    numbers = range(first * len(match.lineups), (first + deals) * len(match.lineups))
    results = match.play_at_random(numbers) if match.is_random else match.play(numbers, stop)
    seated = np.array([entrant.name for lineup in match.lineups for entrant in lineup])
    shares = match.shares(results).reshape(deals, -1)
    finished = (results["ending"] != CUT_OFF).reshape(deals, -1).sum(axis=1)
    winners = results["winners"] * (results["drawn"] == 0)
    endings = len(match.setup.box.narration.ENDINGS)
    return _Totals(
        np.bincount(winners, minlength=1 << match.setup.players),
        np.bincount(results["ending"] - CUT_OFF, minlength=1 + endings),
        int(results["tokens"].sum()),
        sums_of(finished, *(shares @ (seated == name) for name in _names(match))),
    )


def _names(match: Match) -> list[str]:
    return list(dict.fromkeys(entrant.name for entrant in match.entrants))


def _summary(match: Match, totals: _Totals) -> Simulation:
    setup, seats = match.setup, [entrant.name for entrant in match.entrants]
    winners, (cut_off, *counts) = totals.winners.tolist(), totals.endings.tolist()
    endings: dict[str, int] = {}
    for ending, count in zip(setup.box.narration.ENDINGS, counts, strict=True):
        endings[ending.name] = endings.get(ending.name, 0) + count
    shares = {}
    for column, name in enumerate(_names(match) if sum(counts) else [], 2):
        sums, whole = totals.shares, WHOLE * seats.count(name)
        value, gradient = ratio(sums, column, 1)
        shares[name] = proportion(value / whole, variance(sums, gradient) / whole**2, sums[0, 0])
    return Simulation(
        game=setup.box.id,
        players=setup.players,
        rules=dict(setup.options),
        seats=seats,
        seed=match.seed,
        rotate=match.rotate,
        opening=match.opening,
        max_tokens=match.limit,
        games=sum(winners),
        wins=[
            sum(count for mask, count in enumerate(winners) if mask >> seat & 1)
            for seat in range(setup.players)
        ],
        draws=winners[0] - cut_off,
        cut_off=cut_off,
        endings=endings,
        tokens=totals.tokens,
        shares=shares,
        position=setup.position,
    )
