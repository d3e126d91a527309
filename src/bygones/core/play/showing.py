"""A position to look at and to handle, in any game."""

from collections.abc import Sequence

from bygones.core.drawing import svg
from bygones.core.drawing.scene import Gesture
from bygones.core.drawing.style import in_ink
from bygones.core.events import View
from bygones.core.setup import Position, Setup


def gestures(position: Position, codes: Sequence[int]) -> list[Gesture]:
    """A game with no `gestures` part is played by a button for each token."""
    box = position.setup.box
    if not box.has("gestures"):
        return [Gesture(box.notation.TOKENS[code], box.notation.TOKENS[code]) for code in codes]
    part = box.gestures
    return part.gestures(position, codes)


def picture(setup: Setup, view: View, *, ink: bool = False) -> str:
    """The main panel with its pieces, as an SVG document. With `ink`, in black and white."""
    drawing = setup.box.drawing
    scene = drawing.scene(setup, view)
    panel = next(panel for panel in drawing.panels(setup) if panel.id == scene.main)
    pieces = "".join(
        svg.at(piece.x, piece.y, panel.looks[piece.look], turn=piece.angle)
        for piece in scene.pieces
        if piece.panel == panel.id
    )
    drawn = panel.backdrop + scene.marks.get(panel.id, "") + pieces
    return svg.document(panel.width, panel.height, in_ink(drawn) if ink else drawn)
