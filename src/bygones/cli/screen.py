"""A game as a terminal shows it."""

from collections.abc import Iterator

from rich.console import Console, RenderableType
from rich.text import Text

from bygones.core.events import Event
from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.seats import Viewer
from bygones.core.setup import Setup

_STYLES = {"red": "red", "blue": "bright_blue", "green": "green", "gold": "yellow"}


def plain_console() -> Console:
    """One that prints users' text as it is."""
    return Console(markup=False, highlight=False, emoji=False)


def board(game: Game, viewer: Viewer) -> RenderableType:
    """A game with no `terminal` part shows its scores."""
    if game.setup.box.has("terminal"):
        part = game.setup.box.terminal
        return part.draw(game.setup, game.view(viewer))
    scores = zip(game.setup.seats, game.scores, strict=True)
    return Text("  ".join(f"{seat.name}: {score}" for seat, score in scores))


def events_since(game: Game, length: int, viewer: Viewer) -> Iterator[Event]:
    for step in game.timeline.steps(length):
        yield from story.events(*step, viewer)


def event_line(setup: Setup, event: Event) -> Text:
    style = "bold" if event.seat is None else _STYLES[setup.seats[event.seat].colour]
    return Text.assemble(("│ ", style), (event.text, "bold" if event.kind == "end" else ""))
