"""PA-KA on the table: a layout for each seat, the rack and pool, the spinners and the score pad."""

from functools import cache, lru_cache

from bygones.core.drawing import svg
from bygones.core.drawing.scene import Panel, Piece, Scene, Sheet, Spot
from bygones.core.drawing.style import CARD, CHALK, FIGURES, SANS, badge, lettering, pointer
from bygones.core.seats import COLOURS
from bygones.games.pa_ka.board import Layout
from bygones.games.pa_ka.display.drawing import parts
from bygones.games.pa_ka.display.drawing.parts import CELL, DIAL, NIGHT
from bygones.games.pa_ka.notation import CELLS, SPINNERS
from bygones.games.pa_ka.options import Setup, layout_of
from bygones.games.pa_ka.view import PaKaView

_RACK_HEIGHT = 84
_SPINNERS_HEIGHT = 146
_DIAL_Y = 60
_WOOD = "#a9713c"


@lru_cache(maxsize=64)
def panels(setup: Setup) -> tuple[Panel, ...]:
    return (*(_layout(setup, seat) for seat in range(setup.players)), _rack(), _spinners())


def scene(setup: Setup, view: PaKaView) -> Scene:
    """A seated viewer sees its own layout and rack large; anyone else follows the turn."""
    seats, viewer = range(setup.players), view["seat"]
    near = viewer if viewer is not None and viewer in seats else view["turn"]
    hand = view["hands"][near]
    pieces = []
    for seat in seats:
        tiles = _laid_tiles(layout_of(setup, seat), seat)
        pieces += [tiles[cell] for cell in view["covered"][seat]]
    pieces += _racked(hand, view["hand_sizes"][near])
    pieces += map(_pointer, SPINNERS, view["pointers"])
    marks = {"rack": _pool(view["pool"]), "spinners": _spinner_marks(setup, view)}
    if hand and view["step"] not in ("deal", "over"):
        marks[f"layout-{near}"] = _veil(layout_of(setup, near), frozenset(hand))
    return Scene(
        f"layout-{near}",
        tray=("rack", "spinners"),
        aside=[f"layout-{seat}" for seat in seats if seat != near],
        pieces=pieces,
        marks=marks,
        notes=[_note(view, seat, near) for seat in seats],
        sheets=[_score_pad(setup, view)],
    )


def _note(view: PaKaView, seat: int, near: int) -> str:
    hand, size = view["hands"][seat], view["hand_sizes"][seat]
    if hand and seat != near:
        return "holds " + " ".join(map(str, hand))
    return f"{size} {'tile' if size == 1 else 'tiles'}"


def _score_pad(setup: Setup, view: PaKaView) -> Sheet:
    rows = [
        [str(number), *(_pad_entry(turns) for turns in entries)]
        for number, entries in enumerate(view["pad"], 1)
    ]
    rows.append(["Total", *map(_signed, view["scores"])])
    return Sheet("Score pad", ["Round", *(seat.name for seat in setup.seats)], rows)


def _pad_entry(turns: list[int]) -> str:
    return ", ".join(map(_signed, turns))


def _signed(score: int) -> str:
    return str(score).replace("-", "−")


def _layout(setup: Setup, seat: int) -> Panel:
    digits, letter = layout_of(setup, seat), str(setup.options["layouts"])[seat]
    colour = COLOURS[seat]
    spots = [
        Spot(f"{seat}:{name}", f"{name}, {digit}", *parts.centre(cell), CELL, CELL)
        for cell, (name, digit) in enumerate(zip(CELLS, "".join(digits), strict=True))
    ]
    return Panel(
        f"layout-{seat}",
        f"{colour.title()}'s layout",
        parts.WIDTH,
        parts.HEIGHT,
        parts.layout(setup, letter, colour),
        spots,
        {str(digit): parts.tile(digit, colour) for digit in range(10)},
    )


@lru_cache(maxsize=256)
def _laid_tiles(digits: Layout, seat: int) -> dict[str, Piece]:
    """By cell: the tile that would cover it."""
    return {
        name: Piece(
            f"tile-{seat}:{name}",
            f"layout-{seat}",
            digit,
            *parts.centre(cell),
            "covered",
            f"{seat}:{name}",
        )
        for cell, (name, digit) in enumerate(zip(CELLS, "".join(digits), strict=True))
    }


@lru_cache(maxsize=1024)
def _veil(digits: Layout, held: frozenset[int]) -> str:
    """Fades the cells that no tile in hand matches, so that the possible rows stand out."""
    cells = [cell for cell, digit in enumerate("".join(digits)) if int(digit) not in held]
    return svg.path(map(parts.square, cells), fill="#e6dfcd", fill_opacity=0.62)


@cache
def _rack() -> Panel:
    backdrop = (
        parts.ground(_RACK_HEIGHT)
        + svg.rect(10, 18, 512, 52, rx=5, fill=_WOOD)
        + svg.rect(6, 66, 520, 11, rx=4, fill="#7c4e25")
        + lettering(SANS, svg.text(586, 64, "IN POOL", 19), fill=CHALK)
    )
    looks = {str(digit): parts.tile(digit) for digit in range(10)} | {"back": parts.tile(None)}
    return Panel("rack", "Rack and pool", parts.WIDTH, _RACK_HEIGHT, backdrop, looks=looks)


def _racked(hand: list[int] | None, size: int) -> list[Piece]:
    """A tile keeps its id while it is held, so it slides along when others come and go."""
    if hand is None:
        return [_racked_tile("back", place, place) for place in range(size)]
    return [
        _racked_tile(str(digit), place - hand.index(digit), place)
        for place, digit in enumerate(hand)
    ]


@cache
def _racked_tile(look: str, copy: int, place: int) -> Piece:
    label = "a hidden tile" if look == "back" else f"tile {look}"
    return Piece(f"held-{look}-{copy}", "rack", look, 49 + 62 * place, 38, label)


@cache
def _pool(count: int) -> str:
    return lettering(FIGURES, svg.text(586, 31, count, 40), fill=CHALK)


def _dial_x(top: int) -> float:
    return 58 + 106.8 * SPINNERS.index(top)


@cache
def _spinners() -> Panel:
    dials = [svg.at(_dial_x(top), _DIAL_Y, parts.dial(top)) for top in SPINNERS]
    names = [svg.text(_dial_x(top), 128, f"1–{top}", 21) for top in SPINNERS]
    backdrop = parts.ground(_SPINNERS_HEIGHT) + "".join(dials) + lettering(SANS, *names, fill=CHALK)
    spots = [
        Spot(f"s{top}", f"spinner 1 to {top}", _dial_x(top), _DIAL_Y, 2 * DIAL, 2 * DIAL, True)
        for top in SPINNERS
    ]
    looks = {"pointer": pointer(29)}
    return Panel("spinners", "Spinners", parts.WIDTH, _SPINNERS_HEIGHT, backdrop, spots, looks)


@cache
def _pointer(top: int, number: int) -> Piece:
    label = f"last gave {number}" if number else "not yet spun"
    angle = parts.angle(top, number) if number else 0
    place = _dial_x(top), _DIAL_Y
    return Piece(f"pointer-{top}", "spinners", "pointer", *place, label, f"s{top}", angle)


def _spinner_marks(setup: Setup, view: PaKaView) -> str:
    """For the seat whose turn it is: the spinner in play, and those that it may not choose."""
    spin = view["spin"] if view["step"] in ("spin", "lay") else None
    owner = None if setup.options["spinners"] == "shared" else COLOURS[view["turn"]]
    used = [top for top in view["used"][view["turn"]] if not spin or top != spin["spinner"]]
    marks = "".join(_used(top, owner) for top in used)
    return marks + (_in_play(spin["spinner"], spin["number"]) if spin else "")


@cache
def _used(top: int, owner: str | None) -> str:
    shade = svg.circle(0, 0, DIAL + 1, fill=NIGHT, fill_opacity=0.7)
    stamp = svg.circle(-34, 68, 11, fill=CARD) + badge(owner, -34, 68, 8) if owner else ""
    word = lettering(SANS, svg.text(12 if owner else 0, 68, "USED", 19), fill=CHALK)
    return svg.at(_dial_x(top), _DIAL_Y, shade, _plate(NIGHT), stamp, word)


@cache
def _in_play(top: int, number: int | None) -> str:
    ring = svg.stroke(svg.disc(0, 0, DIAL + 2), CHALK, 4)
    words = _plate(CARD) + lettering(SANS, svg.text(0, 68, f"ROW OF {number}", 16))
    return svg.at(_dial_x(top), _DIAL_Y, ring, words if number else "")


def _plate(fill: str) -> str:
    """Covers a spinner's name."""
    return svg.rect(-52, 55, 104, 26, rx=13, fill=fill)
