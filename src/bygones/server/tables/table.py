"""A table as its journal leaves it, and what follows from that."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.records.reading import read_record
from bygones.core.seats import CHANCE
from bygones.core.setup import Position
from bygones.server.frames import Step
from bygones.server.storage.changes import Change, Facts, How, Result
from bygones.server.storage.store import Entry


class Origin(NamedTuple):
    """Where a token came from."""

    seat: int
    how: How
    branch: int


_origin = lru_cache(maxsize=1024)(Origin)  # long games share a few of them


@lru_cache(maxsize=256)
def _opening(header: str) -> Game:
    """Tables with one header share its set-up, which is larger than a game."""
    return read_record(header)


@dataclass
class Table:
    id: str
    game: Game
    facts: Facts
    created: int
    updated: int = 0
    version: int = -1
    origins: list[Origin] = field(default_factory=list)

    @staticmethod
    def of(journal: Iterable[Entry]) -> Table:
        """Replay a whole journal. This compiles the game if need be."""
        first, *rest = journal
        opening = Change.model_validate_json(first.change)
        assert opening.header
        assert opening.facts
        table = Table(first.table_id, _opening(opening.header).copy(), opening.facts, first.at)
        for entry in first, *rest:
            table.apply(entry)
        return table

    def apply(self, entry: Entry) -> int:
        """Make the journal's next change, and return how many tokens it left untouched."""
        change = Change.model_validate_json(entry.change)
        if change.keep is not None:
            self.game.timeline.rewind(change.keep)
            del self.origins[change.keep :]
        kept = self.game.length
        self.facts = change.facts or self.facts
        for token, how in change.tokens:
            self.origins.append(_origin(self.game.turn, how, self.facts.branch))
            self.game.play(token)
        self.version, self.updated = entry.version, entry.at
        return kept

    def copy(self) -> Table:
        return replace(self, game=self.game.copy(), origins=self.origins.copy())

    def steps(self, start: int, stop: int) -> Iterator[Step]:
        walk = islice(self.game.timeline.steps(start), max(stop - start, 0))
        for number, (before, code, after) in enumerate(walk, start):
            yield Step(number, self.origins[number].how, before, code, after)

    @property
    def over(self) -> bool:
        return self.facts.agreed is not None or self.game.to_move is None

    @property
    def result(self) -> Result | None:
        outcome = self.game.outcome
        if not outcome:
            return self.facts.agreed
        rule = story.ending(self.game.timeline.position()).rule
        text = story.verdict(self.game.setup, outcome)
        return Result(winners=outcome.winners, text=text, rule=rule)

    def prompt(self, now: Position) -> str:
        return self.facts.agreed.text if self.facts.agreed else story.prompt(now)

    @property
    def actor(self) -> str | None:
        """The holder that the table is waiting for, if any."""
        if self.over:
            return None
        sitter = self.facts.seats[self.game.turn]
        if sitter.kind != "bot":
            return sitter.holder
        return self.facts.host if self.game.to_move == CHANCE else None

    @property
    def bot_to_move(self) -> str | None:
        """The level of the bot that must choose next, if one must."""
        if self.over or self.game.to_move == CHANCE:
            return None
        return self.facts.seats[self.game.turn].level

    def knows(self, holder: str) -> bool:
        return holder == self.facts.host or bool(self.held_by(holder))

    def held_by(self, holder: str | None) -> list[int]:
        """A device's seats, with those that bots have taken over."""
        return [
            n for n, sitter in enumerate(self.facts.seats) if holder and sitter.holder == holder
        ]

    def played_by(self, holder: str | None) -> list[int]:
        return [seat for seat in self.held_by(holder) if not self.facts.seats[seat].level]

    def last_move_of(self, seats: list[int]) -> int | None:
        """The number of the last token that one of these seats chose at this table."""
        for number in reversed(range(len(self.origins))):
            seat, how, _ = self.origins[number]
            if how == "recorded":
                break
            if how == "played" and seat in seats:
                return number
        return None

    def allows_hints(self, seat: int) -> bool:
        """Always against bots; against people, only if the table was made so."""
        sides = [place.side for place in self.game.setup.seats]
        return self.facts.hints or all(
            side == sides[seat] or sitter.resigned or (sitter.level and not sitter.holder)
            for side, sitter in zip(sides, self.facts.seats, strict=True)
        )

    def title(self, seat: int) -> str:
        return self.game.setup.seats[seat].name
