"""A position to look at and to handle, in any game."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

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


def outcomes(position: Position, codes: Sequence[int]) -> list[Gesture]:
    """A chance step's buttons for people with their own dice, labelled with the numbers shown.

    A secret step offers all that its stand-in could hide, since what is left would betray hands.
    """
    setup = position.setup
    tokens = setup.box.notation.TOKENS
    offered = [tokens[code] for code in codes]
    if setup.has_secrets:
        seen = {setup.box.secrets.token_as_seen(position, code, None) for code in codes}
        offered = [token for token in tokens if any(fnmatchcase(token, mask) for mask in seen)]
    return [Gesture(token, ", ".join(re.findall(r"[0-9]+", token)) or token) for token in offered]


def picture(setup: Setup, view: View, panel_id: str = "", *, ink: bool = False) -> str:
    """A panel, or the main one, with its pieces, as an SVG document. `ink` is black and white."""
    drawing = setup.box.drawing
    scene = drawing.scene(setup, view)
    panel = next(panel for panel in drawing.panels(setup) if panel.id == (panel_id or scene.main))
    pieces = "".join(
        svg.at(piece.x, piece.y, panel.looks[piece.look], turn=piece.angle)
        for piece in scene.pieces
        if piece.panel == panel.id
    )
    drawn = panel.backdrop + scene.marks.get(panel.id, "") + pieces
    return svg.document(panel.width, panel.height, in_ink(drawn) if ink else drawn)
