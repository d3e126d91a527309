"""What a game's `drawing` and `gestures` parts hand to the page, to paper and to notebooks.

A table is a few panels, each an SVG drawing with its own coordinates. Panels never change during
a game; a scene puts pieces and marks on them. SVG here is trusted markup, in which users' text is
already escaped. It uses presentation attributes only: no `style`, script or outside reference.
Titles, labels, notes and cells may be sentences, for a front end to `tell`; SVG names nobody.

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
    unit: float = 0
    """The size of a piece, tile or dial in this drawing; 0 for that of an ordinary spot."""
    crop: tuple[float, float, float, float] | None = None
    """The x, y, width and height of the part to show when room is short."""
    shapes: Sequence["Panel"] = ()
    """Other drawings of this panel for other room, with the same spot ids and looks."""
    seat: int | None = None
    """Whose it is, if it is one seat's."""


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
    at: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """Where it stands in the panel's `shapes`, by id; if not given, in the middle of its spot."""


class ScorePad(Struct, frozen=True):
    """A table of text beside the board: the scores, or the lines used."""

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
    """By panel or shape: SVG that lies between the backdrop and the pieces."""
    notes: Sequence[str] = ()
    """A few words for each seat, such as "5 in hand"."""
    sheets: Sequence[ScorePad] = ()


class Gesture(Struct, frozen=True):
    """One way to make a legal token on the board. A token may have several."""

    token: str
    label: str
    """The move in a few of the players' words, for a button, a review or a screen reader."""
    picks: Sequence[str] = ()
    """The ids of the spots or pieces to pick, in order; none for a plain button.

    Picking a piece and then a spot shows the piece there while the gesture goes on.
    """
    confirm: str = ""
    """If set, this is shown, and the player confirms before the token is played."""
    covers: Sequence[str] = ()
    """Spots to point out meanwhile, and when the token is shown as a hint."""
    badges: Sequence[str] = ()
    """For each pick, a short text to show on it while it is the next, such as its count."""
    prompts: Sequence[str] = ()
    """For each pick, what to say while it is awaited; "" for the usual prompt."""
    row: bool = False
    """Whether the picks are the ends of `covers`, to be swept in one stroke. No piece travels."""
    score: int | None = None
    """What it earns, for a list of the moves with the best first."""
