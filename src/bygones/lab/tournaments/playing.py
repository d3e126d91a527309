"""Playing a tournament's tables, and what is kept of them."""

import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bygones.core.play.game import Game
from bygones.core.play.seating import Player, with_players
from bygones.core.play.standing import Standing
from bygones.core.structs import new
from bygones.lab.loops import CUT_OFF, Result
from bygones.lab.match import WHOLE, ForfeitError, Match, caught_up, sides_of
from bygones.lab.tournaments.pairings import Pairings, Seating

MAX_FORFEITS_TOLD = 20

Scores = tuple[tuple[int, int, int], ...]
"""Of a table. For each entrant at it, in order: its index, its sides, and the twelfths it took."""


class Forfeit(NamedTuple):
    game: int
    """Its number, from 1."""
    name: str
    reason: str


@dataclass
class Totals:
    """Of some tables. It grows with the kinds of result, not with their number."""

    scores: Counter[Scores] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    """Of `draws` and games `cut_off`; and of each entrant's `wins`, `draws` and `forfeits`, with
    its index after the word."""
    forfeits: list[Forfeit] = field(default_factory=list)

    @property
    def tables(self) -> int:
        return self.scores.total()

    def __add__(self, later: "Totals") -> "Totals":
        forfeits = (self.forfeits + later.forfeits)[:MAX_FORFEITS_TOLD]
        return Totals(self.scores + later.scores, self.counts + later.counts, forfeits)


class Batch(NamedTuple):
    totals: Totals
    records: str


@dataclass(frozen=True)
class Schedule:
    """All that decides a tournament's games."""

    match: Match
    """Its entrants are the tournament's, however many seats there are."""
    names: tuple[str, ...]
    keeps_records: bool

    @cached_property
    def sides(self) -> list[int]:
        """The first seat of each."""
        return sides_of(self.match.setup)

    @cached_property
    def pairings(self) -> Pairings:
        return Pairings(len(self.names), len(self.sides), self.match.seed)

    def play(self, first: int, tables: int, stop: threading.Event, *, step: int) -> list[Batch]:
        """The tables from `first` on, in parts that end at the multiples of `step`."""
        parts: dict[int, tuple[Totals, list[str]]] = {}
        for table in range(first, first + tables):
            totals, records = parts.setdefault(table // step, (Totals(), []))
            seatings, taken = self.pairings.table(table), Counter[int]()
            for number, seating in enumerate(seatings, table * len(seatings) + 1):
                shares = self._play_game(table, number, seating, stop, totals, records)
                for entrant, share in zip(seating, shares, strict=True):
                    taken[entrant] += share
            company = sorted(Counter(seatings[0]).items())
            totals.scores[tuple((one, sides, taken[one]) for one, sides in company)] += 1
        return [Batch(totals, "".join(records)) for totals, records in parts.values()]

    def _play_game(
        self,
        deal: int,
        number: int,
        seating: Seating,
        stop: threading.Event,
        totals: Totals,
        records: list[str],
    ) -> Sequence[int]:
        """Each side's twelfths."""
        match, seats, result = self.match, self.match.setup.seats, new(Result)
        by_side = {seats[seat].side: one for seat, one in zip(self.sides, seating, strict=True)}
        seated = [by_side[seat.side] for seat in seats]
        try:
            codes = match.play_one([match.entrants[one] for one in seated], deal, stop, result)
        except ForfeitError as error:
            game, loser = error.game, seated[error.seat]
            shares = self._forfeit(game, seated, loser)
            game.tags["Termination"] = f"{self.names[loser]} forfeits: {error!s:.500}"
            totals.counts[f"forfeits {loser}"] += 1
            if len(totals.forfeits) < MAX_FORFEITS_TOLD:
                totals.forfeits.append(Forfeit(number, self.names[loser], str(error)))
        else:
            game = caught_up(Game(match.setup), codes if self.keeps_records else codes[:0])
            shares = match.shares(result)[0, self.sides].tolist()
            totals.counts["draws"] += int(result["drawn"][0])
            if result["ending"][0] == CUT_OFF:
                totals.counts["cut_off"] += 1
                game.tags["Termination"] = f"cut off at {match.limit} tokens"
        kind = "draws" if result["drawn"][0] else "wins"
        sharers = {one for one, share in zip(seating, shares, strict=True) if share}
        totals.counts.update(f"{kind} {one}" for one in sharers)
        if self.keeps_records:
            players = [Player(self.names[one], match.entrants[one].name) for one in seated]
            about = {"Tournament": f"game {number} of seed {match.seed}"}
            game.tags = with_players(about, players) | game.tags
            records.append(game.to_record() + "\n")
        return shares

    def _forfeit(self, game: Game, seated: list[int], loser: int) -> list[int]:
        """The loser's seats resign, and the other sides that are still in split the game."""
        others = [seat for seat in self.sides if seated[seat] != loser]
        heirs = [seat for seat in others if game.standing[seat] is Standing.IN] or others
        for seat in self.sides:
            if seat not in others and game.standing[seat] is Standing.IN and not game.result:
                game.resign(seat)
        return [WHOLE // len(heirs) * (seat in heirs) for seat in self.sides]
