"""A table as its journal leaves it, and what follows from that."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from bygones.core.errors import BygonesError
from bygones.core.events import Outcome
from bygones.core.play.game import Game
from bygones.core.play.standing import AGREED_DRAW, Declared, Standing
from bygones.core.play.turns import Turn, cut_into_turns, take_back_point
from bygones.core.records.reading import read_record
from bygones.core.seats import CHANCE
from bygones.core.sentences import say, who
from bygones.server.errors import DamagedError
from bygones.server.storage.changes import Activity, Change, ChatLine, How, Metadata, Occupant
from bygones.server.storage.store import Entry

LINES_KEPT = 200
"""Of activity, and of chat. Older ones stay in the journal."""


class Origin(NamedTuple):
    """Where a token came from."""

    seat: int
    how: How
    branch: int
    by_chance: bool


class Logged(NamedTuple):
    number: int
    at: int
    length: int
    what: Activity
    seats: tuple[Occupant, ...]
    """Who sat where at the time."""


class Said(NamedTuple):
    number: int
    at: int
    line: ChatLine


_origin = lru_cache(maxsize=1024)(Origin)  # long games share a few of them


@lru_cache(maxsize=256)
def _opening(header: str) -> Game:
    """Tables with one header share its set-up, which is larger than a game."""
    return read_record(header)


@dataclass
class Table:
    id: str
    game: Game
    meta: Metadata
    created: int
    updated: int = 0
    version: int = -1
    origins: list[Origin] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    begun: bool = False
    """Whether a person has moved here."""
    activity: deque[Logged] = field(default_factory=lambda: deque(maxlen=LINES_KEPT))
    chat: deque[Said] = field(default_factory=lambda: deque(maxlen=LINES_KEPT))
    _points: dict[int, tuple[object, int | None]] = field(default_factory=dict)

    @staticmethod
    def of(journal: Iterable[Entry]) -> Table:
        """Replay a whole journal, or raise `DamagedError`. This compiles the game if need be."""
        first, *rest = journal
        try:
            opening = Change.model_validate_json(first.change)
            if not (opening.header and opening.facts):
                raise BygonesError("it has no beginning")
            table = Table(first.table_id, _opening(opening.header).copy(), opening.facts, first.at)
        except ValueError as error:
            raise _damaged(first) from error
        for entry in first, *rest:
            table.replay(entry)
        return table

    def replay(self, entry: Entry) -> Change:
        """Make a change that was read from the store."""
        try:
            change = Change.model_validate_json(entry.change)
            self._check(entry, change)
            self.apply(entry, change)
        except ValueError as error:
            raise _damaged(entry) from error
        return change

    def _check(self, entry: Entry, change: Change) -> None:
        if entry.version != self.version + 1 or not isinstance(entry.at, int):
            raise BygonesError("an earlier change is missing")
        if not 0 <= (change.keep or 0) <= self.game.length:
            raise BygonesError("it keeps more tokens than there are")
        named = [n for line in change.activity for n in (line.by or 0, *line.seats)]
        if meta := change.facts:
            bytes.fromhex(meta.seed)
            named += [one.handed_by or 0 for one in meta.seats]
            named += [meta.proposal.by, *meta.proposal.waiting] if meta.proposal else []
            named += meta.agreed.winners if meta.agreed else []
        players = self.game.players
        if len((meta or self.meta).seats) != players or not set(named) <= set(range(players)):
            raise BygonesError("its seats do not fit the game")

    def apply(self, entry: Entry, change: Change) -> None:
        game, seats_before = self.game, self.meta.seats
        if change.keep is not None:
            game.timeline.rewind(change.keep)
            del self.origins[change.keep :]
        kept, meta = game.length, change.facts or self.meta
        for token, how in change.tokens:
            self.origins.append(_origin(game.turn, how, meta.branch, game.to_move == CHANCE))
            self.begun |= how == "played" and not meta.seats[game.turn].level
            game.play(token)
        if change.facts:
            self.set_meta(meta)
        self._count_turns(kept)
        for what in change.activity:
            seats = seats_before if what.kind == "reopened" else meta.seats
            length = game.length if change.header else kept
            self.activity.append(Logged(self.activity_count, entry.at, length, what, seats))
        if change.chat:
            self.chat.append(Said(self.chat_count, entry.at, change.chat))
        self.version = entry.version
        if change.alters_state:
            self.updated = entry.at

    def set_meta(self, meta: Metadata) -> None:
        """Also tell the game who has resigned and what was agreed, for it works out the result."""
        self.meta, game = meta, self.game
        resigned = tuple(n for n, one in enumerate(meta.seats) if one.resigned)
        game.declared = Declared(resigned)
        if not (agreed := meta.agreed) or game.result:
            return
        if agreed.reason:
            result = Outcome(agreed.winners, agreed.reason)
        elif agreed.winners:
            reason = say("{gone} resigned", gone=who(game.setup, *resigned))
            result = Outcome(tuple(self.still_in), reason)
        else:
            result = AGREED_DRAW
        game.declared = Declared(resigned, result, game.length)

    def _count_turns(self, kept: int) -> None:
        """Anew from the round of token `kept`, so that long games cost no more."""
        turns = self.turns
        while turns and turns[-1].start >= kept:
            turns.pop()
        start, number = 0, turns[-1].number if turns else 1
        while turns and turns[-1].number == number:
            start = turns.pop().start
        turns += cut_into_turns((origin.seat for origin in self.origins[start:]), start, number)

    def copy(self) -> Table:
        """One that a thread may read while play goes on."""
        return replace(
            self,
            game=self.game.copy(),
            origins=self.origins.copy(),
            turns=self.turns.copy(),
            activity=self.activity.copy(),
            chat=self.chat.copy(),
        )

    @property
    def activity_count(self) -> int:
        return self.activity[-1].number + 1 if self.activity else 0

    @property
    def chat_count(self) -> int:
        return self.chat[-1].number + 1 if self.chat else 0

    @property
    def over(self) -> bool:
        game, declared = self.game, self.game.declared
        return game.to_move is None or bool(declared.result or (declared.resigned and game.result))

    @property
    def still_in(self) -> list[int]:
        return [seat for seat, one in enumerate(self.game.standing) if one is Standing.IN]

    @property
    def actor(self) -> str | None:
        """The holder that the table is waiting for, if any."""
        if self.over:
            return None
        occupant = self.meta.seats[self.game.turn]
        if not occupant.level:
            return occupant.holder
        return self.banker if self.game.to_move == CHANCE else None

    @property
    def banker(self) -> str:
        """Who enters the bots' spins at a table with own dice: the host, unless they have left."""
        playing = [one.holder for one in self.meta.seats if one.holder and not one.level]
        return playing[0] if playing and self.meta.host not in playing else self.meta.host

    @property
    def bot_to_move(self) -> str | None:
        """The level of the bot that must choose next, if one must."""
        if self.over or self.game.to_move == CHANCE:
            return None
        return self.meta.seats[self.game.turn].level

    def take_back_point(self, latest: Turn) -> int | None:
        """For the seat whose `latest` turn this is. Every state asks, so the answer is kept."""
        key = self.meta.branch, latest
        if self._points.get(latest.seat, (None,))[0] != key:
            self._points[latest.seat] = key, take_back_point(self.game.timeline, latest.seat)
        return self._points[latest.seat][1]

    def knows(self, holder: str) -> bool:
        meta = self.meta
        sat = (one.holder for seat in meta.seats for one in (seat, *seat.former))
        return holder == meta.host or holder in sat or holder in meta.displaced

    def held_by(self, holder: str | None) -> list[int]:
        """A device's seats, with those that bots have taken over."""
        return held_by(self.meta.seats, holder)

    def played_by(self, holder: str | None) -> list[int]:
        return [seat for seat in self.held_by(holder) if not self.meta.seats[seat].level]

    def allows_hints(self, seat: int) -> bool:
        """Always against bots; against people, only if the table was made so."""
        places = self.game.setup.seats
        return self.meta.hints or all(
            place.side == places[seat].side or one.resigned or (one.level and not one.is_a_persons)
            for place, one in zip(places, self.meta.seats, strict=True)
        )


def held_by(seats: Sequence[Occupant], holder: str | None) -> list[int]:
    return [n for n, one in enumerate(seats) if one.holder == holder] if holder else []


def _damaged(entry: Entry) -> DamagedError:
    """The cause is left out of the message, since it may name a hidden tile."""
    return DamagedError(
        f"Table {entry.table_id} is damaged at change {entry.version}, so it cannot be opened."
    )
