"""A position as a client is shown it. Everything here is built from the viewer's own view."""

from collections.abc import Sequence

from bygones.core.drawing.scene import Gesture, Panel, Scene
from bygones.core.events import View
from bygones.core.play import story
from bygones.core.play.showing import gestures
from bygones.core.seats import Viewer
from bygones.core.setup import Position, Setup
from bygones.service.protocol.models import Frame


def panels(setup: Setup) -> Sequence[Panel]:
    if not setup.box.has("drawing"):
        return ()
    drawing = setup.box.drawing
    return drawing.panels(setup)


def scene(setup: Setup, view: View) -> Scene | None:
    return setup.box.drawing.scene(setup, view) if setup.box.has("drawing") else None


def frame(position: Position, viewer: Viewer) -> Frame:
    view = story.view(position, viewer)
    return Frame(view, scene(position.setup, view), story.prompt(position))


def gesture_of(position: Position, code: int) -> Gesture:
    """The first way to make a legal token."""
    return gestures(position, [code])[0]


def spin_label(position: Position) -> str:
    """The button that a person presses at a chance step; "" if it just happens."""
    box = position.setup.box
    return box.gestures.chance_label(position) if box.has("gestures") else ""
