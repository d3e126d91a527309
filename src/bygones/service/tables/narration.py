"""A table's tokens as steps and as entries of the log."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bygones.core.events import Event
from bygones.core.play import story
from bygones.core.play.turns import Turn
from bygones.core.seats import Viewer
from bygones.core.setup import Position
from bygones.service.protocol.models import GameEvent, LogEntry, Step
from bygones.service.tables import wording
from bygones.service.tables.table import Table

_LONGEST_TURN = 60
"""An entry tells no more tokens than these, however long a record makes a turn."""


class Transition(NamedTuple):
    number: int
    before: Position
    code: int
    after: Position


class Narration:
    """It remembers the events of the turn in play, whose entry is told anew at each token."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._events: dict[tuple[int, Viewer], list[Event]] = {}

    def transitions(self, start: int, stop: int) -> Iterator[Transition]:
        walk = islice(self._table.game.timeline.steps(start), max(stop - start, 0))
        return (Transition(number, *step) for number, step in enumerate(walk, start))

    def step(self, transition: Transition, reader: Viewer) -> Step:
        number, before, code, _ = transition
        seat, how, _, _ = self._table.origins[number]
        events = [
            GameEvent(e.kind, e.text, e.rule, e.seat, e.piece, e.path)
            for e in self._events_of(transition, reader)
        ]
        return Step(number, seat, story.token_as_seen(before, code, reader), how, events)

    def turns(self, start: int, stop: int) -> Sequence[Turn]:
        """Those with a token from `start` up to `stop`."""
        turns = self._table.turns
        first = bisect_left(turns, start + 1, key=lambda turn: turn.stop)
        return turns[first : bisect_left(turns, stop, first, key=lambda turn: turn.start)]

    def entry(self, turn: Turn, reader: Viewer) -> LogEntry:
        numbers = range(max(turn.start, turn.stop - _LONGEST_TURN), turn.stop)
        if untold := [n for n in numbers if (n, reader) not in self._events]:
            for transition in self.transitions(untold[0], untold[-1] + 1):
                self._events_of(transition, reader)
        events = (event for n in numbers for event in self._events[n, reader])
        text = story.summary(events)
        return LogEntry(turn.number, turn.seat, turn.start, turn.stop, text)

    def forget(self, kept: int) -> None:
        """The tokens from `kept` on have changed. Turns before theirs are not told again."""
        turns = self.turns(max(kept - 1, 0), kept)
        first = max(turns[0].start, kept - _LONGEST_TURN) if turns else kept
        self._events = {key: told for key, told in self._events.items() if first <= key[0] < kept}

    def _events_of(self, transition: Transition, reader: Viewer) -> list[Event]:
        number, before, code, after = transition
        if (events := self._events.get((number, reader))) is None:
            events = self._events[number, reader] = story.events(before, code, after, reader)
            if events and events[-1].kind == "end" and self._table.game.declared.resigned:
                end = events[-1]  # the rules may name a winner who has resigned
                events[-1] = Event(end.kind, wording.prompt(self._table, after), end.rule)
        return events
