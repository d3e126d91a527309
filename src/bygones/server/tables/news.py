"""A table's latest tokens and its present. Each part is worked out once for all who may see it."""

from collections.abc import Callable, Hashable
from typing import Any, Literal, TypeVar

from msgspec import Raw

from bygones.core.events import Event, View
from bygones.core.play import story
from bygones.core.seats import CHANCE, Viewer
from bygones.core.setup import Position
from bygones.server import frames
from bygones.server.replies import encode
from bygones.server.tables.reports import table_report
from bygones.server.tables.table import Table

T = TypeVar("T")


class News:
    def __init__(self, table: Table, start: int, *, animate: bool) -> None:
        self.start, self.report = start, table_report(table)
        self._steps = list(table.steps(start, table.game.length))
        self.position = self._steps[-1].after if self._steps else table.game.timeline.position()
        self._prompt, self._animate = table.prompt(self.position), animate
        self._secrets = table.game.setup.has_secrets
        self._known: dict[Hashable, Any] = {}

    def frame(self, viewer: Viewer) -> dict[str, Any]:
        view, scene = self._shown(self.position, viewer)
        return {"view": view, "scene": scene, "prompt": self._prompt}

    def steps(self, viewer: Viewer, reader: Viewer) -> list[dict[str, Any]]:
        """With scenes as `viewer` sees them, and events as `reader` may know them."""
        reader = reader if self._secrets else None
        told = self._once(("told", reader), lambda: [frames.told(s, reader) for s in self._steps])
        if not self._animate:
            return told
        return [
            {**words, "scene": self._scene_after(step, words["events"], viewer)}
            for step, words in zip(self._steps, told, strict=True)
        ]

    def _scene_after(
        self, step: frames.Step, events: list[Event], viewer: Viewer
    ) -> Raw | Literal["frame"] | None:
        if step is self._steps[-1]:
            return "frame"  # a scene is most of a message, so it is not sent twice
        hurried = step.after.state.to_move == CHANCE and not frames.spin_label(step.after)
        if hurried and not any(event.path for event in events):
            return None
        return self._shown(step.after, viewer)[1]

    def _shown(self, position: Position, viewer: Viewer) -> tuple[View, Raw]:
        def show() -> tuple[View, Raw]:
            knower = viewer if self._secrets else None
            view = self._once(("view", id(position), knower), lambda: story.view(position, knower))
            own: View = {**view, "seat": viewer}
            return own, Raw(encode(frames.scene(position.setup, own)))  # once for all spectators

        return self._once(("shown", id(position), viewer), show)

    def _once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = make()
        made: T = self._known[key]
        return made
