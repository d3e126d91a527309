"""A table's latest tokens and its present. Each part is worked out once for all who may see it."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from bygones.core.drawing.scene import Scene
from bygones.core.events import View
from bygones.core.languages import spoken
from bygones.core.play import story
from bygones.core.play.standing import Standing, standings
from bygones.core.seats import CHANCE, Viewer
from bygones.core.setup import Position
from bygones.service import frames
from bygones.service.protocol.models import Frame, LogEntry, Step
from bygones.service.tables import wording
from bygones.service.tables.narration import Narration, Transition
from bygones.service.tables.reports import Reporter
from bygones.service.tables.table import Table

T = TypeVar("T")


class Presenter:
    """What is worth keeping from one update of a table to the next."""

    def __init__(self, table: Table) -> None:
        self.table, self.narration, self.reporter = table, Narration(table), Reporter(table)


class Update:
    def __init__(
        self, presenter: Presenter, start: int, *, animate: bool, rewound: bool = False
    ) -> None:
        """With `rewound`, a take back has cut the turn before `start` short."""
        table, game = presenter.table, presenter.table.game
        self.start, self._narration = start, presenter.narration
        self._transitions = list(self._narration.transitions(start, game.length))
        self._turns = self._narration.turns(start - rewound, game.length)
        self.position = (
            self._transitions[-1].after if self._transitions else game.timeline.position()
        )
        standing = standings(self.position, game.declared.resigned)
        self.still_in = [seat for seat, one in enumerate(standing) if one is Standing.IN]
        self.report = presenter.reporter.report(standing)
        self._prompt, self._animate = wording.prompt(table, self.position), animate
        self._secrets = game.setup.has_secrets
        self._known: dict[Hashable, Any] = {}

    def frame(self, viewer: Viewer) -> Frame:
        now = self.position
        return Frame(self._view(now, viewer), self._scene(now, viewer), self._prompt)

    def steps(self, viewer: Viewer, reader: Viewer) -> list[Step]:
        """With scenes as `viewer` sees them, and events as `reader` may know them."""
        reader = reader if self._secrets else None
        told = self.once(
            ("steps", reader), lambda: [self._narration.step(t, reader) for t in self._transitions]
        )
        if not self._animate:
            return told
        return [
            Step(s.number, s.seat, s.token, s.how, s.events, self._scene_after(t, s, viewer))
            for t, s in zip(self._transitions, told, strict=True)
        ]

    def log(self, reader: Viewer) -> Sequence[LogEntry]:
        reader = reader if self._secrets else None
        return self.once(
            ("log", reader), lambda: [self._narration.entry(turn, reader) for turn in self._turns]
        )

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = make()
        made: T = self._known[key]
        return made

    def _scene_after(self, transition: Transition, step: Step, viewer: Viewer) -> Any:
        after = transition.after
        if after is self.position:  # most of a message, so it is not sent twice
            return "frame" if self._scene(after, viewer) else None
        passing = after.state.to_move == CHANCE and not any(e.path for e in step.events)
        return None if passing and not frames.spin_label(after) else self._scene(after, viewer)

    def _view(self, position: Position, viewer: Viewer) -> View:
        knower = viewer if self._secrets else None
        known = self.once(("view", id(position), knower), lambda: story.view(position, knower))
        return {**known, "seat": viewer}

    def _scene(self, position: Position, viewer: Viewer) -> Scene | None:
        key = "scene", spoken(), id(position), viewer
        return self.once(key, lambda: frames.scene(position.setup, self._view(position, viewer)))
