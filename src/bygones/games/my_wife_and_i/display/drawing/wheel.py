"""The Spinawheel's panel: the wheel, and beside it the spin in large figures."""

from functools import cache
from typing import Final, NamedTuple

from msgspec.structs import replace

from bygones.core.drawing import svg
from bygones.core.drawing.scene import Panel, Piece
from bygones.core.drawing.style import CARD, FIGURES, PAPER, SERIF, SOLID, badge, lettering, pointer
from bygones.core.drawing.svg import Point
from bygones.core.languages import cache_by_language
from bygones.core.sentences import say, tell
from bygones.games.my_wife_and_i.board import COLOURS
from bygones.games.my_wife_and_i.display.drawing import buildings, figures, spinawheel
from bygones.games.my_wife_and_i.display.spins import Spin, spins
from bygones.games.my_wife_and_i.notation import FACES
from bygones.games.my_wife_and_i.rules.track import side_of
from bygones.games.my_wife_and_i.view import PIECE_IDS, WifeView

_CIRCLES = say("outer"), say("inner")
_NAME = say("The Spinawheel")


class _Shape(NamedTuple):
    id: str
    size: Point
    wheel: Point
    radius: float
    plates: tuple[Point, Point]
    scale: float
    """Of a plate, which is 104 by 60 and holds a number and the piece that moves by it."""
    caption: Point
    caption_size: float


_FULL = _Shape("wheel", (540, 216), (108, 108), 100, ((300, 104), (454, 104)), 1.4, (377, 180), 25)
_SHAPES: Final = (
    _FULL,
    _Shape("wheel-strip", (440, 70), (36, 35), 33, ((128, 35), (238, 35)), 1, (366, 35), 16),
    _Shape("wheel-tall", (228, 322), (114, 112), 106, ((59, 255), (169, 255)), 1, (114, 304), 19),
)


@cache_by_language()
def panel() -> Panel:
    full, *others = map(_drawn, _SHAPES)
    return replace(full, shapes=others)


def _drawn(shape: _Shape) -> Panel:
    plates = [
        svg.at(*at, _plate(word), scale=shape.scale)
        for at, word in zip(shape.plates, _CIRCLES, strict=True)
    ]
    wheel = spinawheel.draw(rim_numbers=shape.radius >= spinawheel.RADIUS)
    sign = say("SPINAWHEEL")
    name = (377, 32, sign, 30, 300) if shape is _FULL else (*shape.caption, sign, 16, 136)
    backdrop = (
        svg.rect(0, 0, *shape.size, rx=10, fill=PAPER)
        + svg.at(*shape.wheel, wheel, scale=shape.radius / spinawheel.RADIUS)
        + "".join(plates)
        + lettering(SERIF, svg.fitted(*name), fill=SOLID["red"])
    )
    numbers = {str(n): lettering(FIGURES, svg.text(0, -6, n, 44)) for n in range(1, FACES + 1)}
    movers = {name: svg.at(0, -6, look) for name, look in figures.counters().items()}
    looks = {
        name: svg.at(0, 0, look, scale=shape.scale) for name, look in (numbers | movers).items()
    }
    looks["pointer"] = pointer(spinawheel.POINTER * shape.radius / spinawheel.RADIUS)
    return Panel(shape.id, _NAME, *shape.size, backdrop, looks=looks, unit=60 * shape.scale)


def _plate(word: str) -> str:
    plate = buildings.outlined(svg.rect(-52, -31, 104, 62, rx=7, fill=CARD))
    return plate + lettering(SERIF, svg.text(0, 22, word, 13, font_weight="normal"))


def pieces(view: WifeView) -> list[Piece]:
    """The pointer comes last. A plain spin has beside each number the piece that moves by it."""
    if not (shown := spins(view)):
        return [_pointer(0, 0)]
    seat, outer, inner = shown[0]
    movers = PIECE_IDS[seat :: view["players"]] if outer != inner or view["opening"] else ()
    return [
        *(_on_plate("mover", plate, name, -24) for plate, name in enumerate(movers)),
        *(
            _on_plate("number", plate, str(number), 24 * (plate < len(movers)))
            for plate, number in enumerate((outer, inner))
        ),
        _pointer(outer, inner),
    ]


def marks(view: WifeView) -> dict[str, str]:
    """A caption for the other spin of the opening, or for a double."""
    shown = spins(view)
    if len(shown) > 1:
        _, outer, inner = shown[1]
        return _caption(shown[1], say("spun {outer} and {inner}", outer=outer, inner=inner))
    if not shown or shown[0].outer != shown[0].inner or view["opening"]:
        return {}
    words = say("lucky: 14" if view["lucky_doubles"] else "double {outer}", outer=shown[0].outer)
    return _caption(shown[0], words)


@cache_by_language()
def _caption(spin: Spin, words: str) -> dict[str, str]:
    drawn = {}
    for shape in _SHAPES:
        size = shape.caption_size
        left = -size * (0.3 * len(tell(words)) + 0.7)
        text = svg.text(left + 1.3 * size, 0, words, size, text_anchor="start")
        side = badge(COLOURS[side_of(spin.seat)], left + size / 2, 0, size * 0.45)
        drawn[shape.id] = svg.at(
            *shape.caption, svg.rect(-70, -13, 140, 26, fill=PAPER), side, lettering(FIGURES, text)
        )
    return drawn


@cache
def _on_plate(kind: str, plate: int, look: str, aside: int) -> Piece:
    label = say("inner {number}" if plate else "outer {number}", number=look)
    if kind == "mover":
        label = say("for the {role}", role=figures.PARTNERS[look[-1]])
    at = {s.id: (s.plates[plate][0] + aside * s.scale, s.plates[plate][1]) for s in _SHAPES}
    return Piece(f"{_CIRCLES[plate]}-{kind}", "wheel", look, *at.pop(_FULL.id), label, at=at)


@cache
def _pointer(outer: int, inner: int) -> Piece:
    angle = spinawheel.angle(outer, inner) if outer else 0
    at = {shape.id: shape.wheel for shape in _SHAPES[1:]}
    return Piece("pointer", "wheel", "pointer", *_FULL.wheel, _NAME, angle=angle, at=at)
