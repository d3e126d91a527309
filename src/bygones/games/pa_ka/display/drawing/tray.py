"""What a player needs at hand: the rack with the pool, and the six spinners.

Each is a strip to go under the layout, and has a second shape, a block, to go beside it.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from bygones.core.drawing import svg
from bygones.core.drawing.scene import Panel, Piece, Spot
from bygones.core.drawing.style import CARD, CHALK, FIGURES, SANS, badge, lettering, pointer
from bygones.core.drawing.svg import Point
from bygones.core.languages import cache_by_language
from bygones.core.seats import COLOURS
from bygones.core.sentences import say
from bygones.games.pa_ka.display.drawing import parts
from bygones.games.pa_ka.display.drawing.parts import NIGHT, TILE, WIDTH
from bygones.games.pa_ka.notation import LONGEST_ROW, SPINNERS
from bygones.games.pa_ka.options import Setup
from bygones.games.pa_ka.view import PaKaView

_RACK_BLOCK, _SPINNERS_BLOCK = "rack-block", "spinners-block"
_BLOCK_WIDTH = 330
_DIAL = 42
"""A spinner's radius here."""
_NAME = _DIAL + 17
"""How far below a spinner's middle its name is."""
_USED, _IN_PLAY = say("used"), say("in play")


@cache_by_language()
def rack() -> Panel:
    looks = {str(digit): parts.tile(digit) for digit in range(10)} | {"back": parts.tile(None)}
    title = say("Rack and pool")
    shelves = _shelf(6, 18, 520), _shelf(6, 18, 256) + _shelf(6, 88, 256)
    strip = parts.ground(80) + shelves[0] + _pool_words(586, 62, 19, 110)
    block = parts.ground(152, _BLOCK_WIDTH) + shelves[1] + _pool_words(295, 96, 17, 60)
    other = Panel(_RACK_BLOCK, title, _BLOCK_WIDTH, 152, block, looks=looks, unit=TILE)
    return Panel("rack", title, WIDTH, 80, strip, looks=looks, unit=TILE, shapes=(other,))


def _shelf(x: float, y: float, width: float) -> str:
    back = svg.rect(x + 4, y, width - 8, 50, rx=5, fill="#a9713c")
    return back + svg.rect(x, y + 46, width, 10, rx=4, fill="#7c4e25")


def _pool_words(x: float, y: float, size: float, width: float) -> str:
    return lettering(SANS, svg.fitted(x, y, say("POOL"), size, width), fill=CHALK)


@cache
def pool_marks(count: int) -> dict[str, str]:
    return {
        "rack": lettering(FIGURES, svg.text(586, 30, count, 40), fill=CHALK),
        _RACK_BLOCK: lettering(FIGURES, svg.text(295, 66, count, 30), fill=CHALK),
    }


def racked(hand: list[int] | None, size: int) -> list[Piece]:
    """A tile keeps its id while it is held, so it slides along when others come and go."""
    return list(_racked(None if hand is None else tuple(hand), size))


@lru_cache(maxsize=4096)
def _racked(hand: tuple[int, ...] | None, size: int) -> list[Piece]:
    if hand is None:
        return [_racked_tile("back", place, place) for place in range(size)]
    return [
        _racked_tile(str(digit), place - hand.index(digit), place)
        for place, digit in enumerate(hand)
    ]


@cache
def _racked_tile(look: str, copy: int, place: int) -> Piece:
    label = say("a hidden tile") if look == "back" else say("tile {digit}", digit=look)
    at: dict[str, Point] = {_RACK_BLOCK: (44 + 60 * (place % 4), 36 + 70 * (place // 4))}
    return Piece(f"held-{look}-{copy}", "rack", look, 49 + 62 * place, 36, label, at=at)


@cache_by_language()
def spinners() -> Panel:
    block: list[Point] = [(57 + 108 * (n % 3), 52 + 124 * (n // 3)) for n in range(len(SPINNERS))]
    other = _spinners(_SPINNERS_BLOCK, (_BLOCK_WIDTH, 254), block, ())
    return _spinners("spinners", (WIDTH, 126), list(map(_in_strip, SPINNERS)), (other,))


def _in_strip(top: int) -> Point:
    return 57.5 + 107 * SPINNERS.index(top), 50


def _spinners(name: str, size: Point, places: list[Point], shapes: tuple[Panel, ...]) -> Panel:
    dials, names, spots = [], [], []
    for top, (x, y) in zip(SPINNERS, places, strict=True):
        dials.append(svg.at(x, y, parts.dial(top, 22), scale=_DIAL / parts.DIAL))
        names.append(svg.text(x, y + _NAME, f"1–{top}", 22))
        label = say("spinner 1 to {top}", top=top)
        spots.append(Spot(f"s{top}", label, x, y, 2 * _DIAL, 2 * _DIAL, round=True))
    backdrop = parts.ground(size[1], size[0]) + "".join(dials) + lettering(SANS, *names, fill=CHALK)
    looks = {
        "pointer": pointer(22),
        **{f"used-{owner}": _used(owner) for owner in (*COLOURS, "all")},
        **{f"spun-{number}": _in_play(number) for number in range(LONGEST_ROW + 1)},
    }
    return Panel(name, say("Spinners"), *size, backdrop, spots, looks, 2 * _DIAL, shapes=shapes)


def _used(owner: str) -> str:
    shade = svg.circle(0, 0, _DIAL + 1, fill=NIGHT, fill_opacity=0.8)
    stamp = svg.circle(0, 0, 15, fill=CARD) + badge(owner, 0, 0, 10) if owner in COLOURS else ""
    word = lettering(SANS, svg.fitted(0, _NAME, _USED, 21, 100), fill=CHALK)
    return shade + stamp + _plate(NIGHT) + word


def _in_play(number: int) -> str:
    """0 while it is still spinning."""
    ring = svg.stroke(svg.disc(0, 0, _DIAL + 1), CHALK, 4)
    words = svg.fitted(0, _NAME, say("{length:single|row of #}", length=number), 20, 92)
    return ring + (_plate(CARD) + lettering(SANS, words) if number else "")


def _plate(fill: str) -> str:
    """Covers a spinner's name."""
    return svg.rect(-52, _NAME - 13, 104, 26, rx=13, fill=fill)


def on_spinners(setup: Setup, view: PaKaView) -> Iterator[Piece]:
    """The pointers and, for the seat on turn, which spinner is in play and which are used."""
    yield from map(_pointer, SPINNERS, view["pointers"])
    spin = view["spin"] if view["step"] in ("spin", "lay") else None
    owner = "all" if setup.options["spinners"] == "shared" else COLOURS[view["turn"]]
    for top in view["used"][view["turn"]]:
        if spin and top == spin["spinner"]:
            yield _cover(top, f"spun-{spin['number'] or 0}", _IN_PLAY)
        else:
            yield _cover(top, f"used-{owner}", _USED)


@cache
def _pointer(top: int, number: int) -> Piece:
    label = say("last gave {number}", number=number) if number else say("not yet spun")
    angle = parts.angle(top, number) if number else 0
    return Piece(f"pointer-{top}", "spinners", "pointer", *_in_strip(top), label, f"s{top}", angle)


@cache
def _cover(top: int, look: str, label: str) -> Piece:
    return Piece(f"cover-{top}", "spinners", look, *_in_strip(top), label, f"s{top}")
