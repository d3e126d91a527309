"""What a game's `drawing` and `gestures` parts hand to the page, to paper and to notebooks.

A table is a few panels, each an SVG drawing with its own coordinates. Panels never change during
a game; a scene puts pieces and marks on them. SVG here is trusted markup, in which users' text is
already escaped. It uses presentation attributes only: no `style`, script or outside reference.

A server makes and sends hundreds of these a move, which msgspec does faster than dataclasses.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct, field


class Spot(Struct, frozen=True):
    """A place that a piece can visit or a player can pick. `x` and `y` are its centre."""

    id: str
    label: str
    x: float
    y: float
    width: float
    height: float
    round: bool = False


class Panel(Struct, frozen=True):
    id: str
    title: str
    width: float
    height: float
    backdrop: str
    spots: Sequence[Spot] = ()
    looks: Mapping[str, str] = field(default_factory=dict)
    """How each kind of piece on this panel is drawn, centred on 0,0."""


class Piece(Struct, frozen=True):
    """Anything that moves, turns or comes and goes. One that keeps its `id` is animated."""

    id: str
    panel: str
    look: str
    x: float
    y: float
    label: str = ""
    spot: str = ""
    """The spot that it stands on, if any."""
    angle: float = 0
    """Degrees clockwise. A `spin` event turns its piece round a few times on the way there."""


class Sheet(Struct, frozen=True):
    """A table of text beside the board, such as a score pad."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


class Scene(Struct, frozen=True):
    main: str
    """The panel to show large."""
    tray: Sequence[str] = ()
    """Panels that are needed to play, such as a rack or a spinner: always in sight."""
    aside: Sequence[str] = ()
    """Panels that are only looked at now and then."""
    pieces: Sequence[Piece] = ()
    marks: Mapping[str, str] = field(default_factory=dict)
    """By panel: SVG that lies between the backdrop and the pieces."""
    notes: Sequence[str] = ()
    """A few words for each seat, such as "5 in hand"."""
    sheets: Sequence[Sheet] = ()


class Gesture(Struct, frozen=True):
    """One way to make a legal token on the board. A token may have several."""

    token: str
    label: str
    """The move in words, for a button or a screen reader."""
    picks: Sequence[str] = ()
    """The ids of the spots or pieces to pick, in order; none for a plain button.

    Picking a piece and then a spot shows the piece there while the gesture goes on.
    """
    confirm: str = ""
    """If set, this is shown, and the player confirms before the token is played."""
    covers: Sequence[str] = ()
    """Spots to point out meanwhile, and when the token is shown as a hint."""
