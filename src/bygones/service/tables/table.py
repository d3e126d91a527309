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
from bygones.core.play.standing import AGREED_DRAW, Declared, Standing, giving_up
from bygones.core.play.turns import Turn, cut_into_turns, take_back_point
from bygones.core.records.reading import read_record
from bygones.core.seats import CHANCE
from bygones.core.sentences import from_data, say
from bygones.service.changes import (
    Activity,
    Change,
    ChatLine,
    How,
    Metadata,
    Occupant,
    Reading,
    read_change,
)
from bygones.service.errors import DamagedError
from bygones.service.journal import Entry
from bygones.service.tables.upgrades import upgraded
from bygones.service.uptime import Uptime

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
    clock: Reading | None = None
    times: dict[int, int] = field(default_factory=dict)
    """By a token's number, the milliseconds that its seat had left after it."""
    uptime: Uptime = field(default_factory=Uptime)
    _points: dict[int, tuple[object, int | None]] = field(default_factory=dict)

    @staticmethod
    def of(journal: Iterable[Entry]) -> Table:
        """Replay a whole journal, or raise `DamagedError`. This compiles the game if need be."""
        first, *rest = journal
        try:
            opening = read_change(first.change)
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
            change = upgraded(read_change(entry.change))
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
            if asked := meta.proposal:
                named += [asked.by, asked.without, *asked.waiting, *asked.keeping]
            named += meta.agreed.winners if meta.agreed else []
        players = self.game.players
        if len((meta or self.meta).seats) != players or not set(named) <= set(range(players)):
            raise BygonesError("its seats do not fit the game")
        reading = change.clock or self.clock
        if len(reading.left if reading else ()) != players * bool((meta or self.meta).clock):
            raise BygonesError("its clocks do not fit the game")

    def apply(self, entry: Entry, change: Change) -> None:
        game = self.game
        if change.keep is not None:
            game.timeline.rewind(change.keep)
            del self.origins[change.keep :]
            self.times = {n: left for n, left in self.times.items() if n < change.keep}
            moved = (line._replace(length=min(line.length, game.length)) for line in self.activity)
            self.activity = deque(moved, LINES_KEPT)
        kept, meta = game.length, change.facts or self.meta
        for token, how in change.tokens:
            self.origins.append(_origin(game.turn, how, meta.branch, game.to_move == CHANCE))
            self.begun |= how == "played" and not meta.seats[game.turn].level
            game.play(token)
        if change.facts:
            self.set_meta(meta)
        if change.clock or change.times:
            self.clock = change.clock
            self.times.update(change.times)
        self._count_turns(kept)
        for what in change.activity:
            length = game.length if change.header else kept
            self.activity.append(Logged(self.activity_count, entry.at, length, what, meta.seats))
        if change.chat:
            self.chat.append(Said(self.chat_count, entry.at, change.chat))
        self.version = entry.version
        if change.alters_state:
            self.updated = entry.at

    def set_meta(self, meta: Metadata) -> None:
        """Also tell the game who has resigned and what was agreed, for it works out the result."""
        self.meta, game = meta, self.game
        resigned = tuple(n for n, one in enumerate(meta.seats) if one.resigned)
        late = tuple(n for n in resigned if meta.seats[n].timed_out)
        game.declared = Declared(resigned, timed_out=late)
        if not (agreed := meta.agreed) or game.result:
            return
        if agreed.reason:
            result = Outcome(agreed.winners, from_data(agreed.reason))
        elif agreed.winners:
            reason = giving_up(game.setup, resigned, late)
            result = Outcome(tuple(self.still_in), reason)
        else:
            result = AGREED_DRAW
        game.declared = Declared(resigned, result, game.length, timed_out=late)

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
            times=self.times.copy(),
        )

    def timed_game(self) -> Game:
        """A copy of the game, with the times that a record keeps."""
        game, times = self.game.copy(), tuple((n, left / 1000) for n, left in self.times.items())
        game.declared = game.declared._replace(times=times)
        return game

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
    def awaits_someone(self) -> bool:
        return any(one.kind == "open" for one in self.meta.seats)

    @property
    def actor(self) -> str | None:
        """The holder that the table is waiting for, if any."""
        if self.over:
            return None
        if self.game.to_move == CHANCE:
            return self.spins_for(self.game.turn)
        occupant = self.meta.seats[self.game.turn]
        return None if occupant.level else occupant.holder

    def spins_for(self, seat: int) -> str | None:
        """Who enters a seat's own dice. For a bot that is the host, unless they have left."""
        meta, occupant = self.meta, self.meta.seats[seat]
        if not occupant.level:
            return occupant.holder
        playing = [one.holder for one in meta.seats if one.holder and not one.level]
        helper = playing[0] if playing and meta.host not in playing else meta.host
        is_anothers = occupant.holder not in (None, helper) and not occupant.resigned
        # Whoever drew for a person who is away would see their tiles, so the table does it.
        return None if is_anothers and self.game.setup.has_secrets else helper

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
            point = take_back_point(self.game.timeline, latest.seat, latest.stop)
            self._points[latest.seat] = key, point
        return self._points[latest.seat][1]

    def knows(self, holder: str) -> bool:
        return holder in (self.meta.host, *self.meta.displaced) or bool(self.held_by(holder))

    def next_table(self, holder: str | None) -> str | None:
        """Where this device has gone on with the game, without someone who was away."""
        continued = self.meta.continued
        return continued.table if continued and holder in continued.holders else None

    def held_by(self, holder: str | None) -> list[int]:
        """A device's seats, with those that bots have taken over."""
        return held_by(self.meta.seats, holder)

    def played_by(self, holder: str | None) -> list[int]:
        return [seat for seat in self.held_by(holder) if not self.meta.seats[seat].level]

    def allows_hints(self, seat: int) -> bool:
        """Always against bots; against people, only if the table was made so."""
        if self.meta.rated:
            return False
        places = self.game.setup.seats
        return self.meta.hints or all(
            place.side == places[seat].side or one.resigned or (one.level and not one.holder)
            for place, one in zip(places, self.meta.seats, strict=True)
        )


def held_by(seats: Sequence[Occupant], holder: str | None) -> list[int]:
    return [n for n, one in enumerate(seats) if one.holder == holder] if holder else []


def _damaged(entry: Entry) -> DamagedError:
    """The cause is left out of the message, since it may name a hidden tile."""
    return DamagedError(
        say(
            "Table {table_id} is damaged at change {version}, so it cannot be opened.",
            table_id=entry.table_id,
            version=entry.version,
        )
    )
