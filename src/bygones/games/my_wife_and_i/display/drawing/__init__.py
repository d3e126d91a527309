"""My Wife and I as a newspaper of 1918 might have printed it: a town, and the Spinawheel."""

from functools import cache, lru_cache

from bygones.core.drawing import svg
from bygones.core.drawing.scene import Panel, Piece, Scene
from bygones.core.drawing.style import (
    CARD,
    FIGURES,
    PAPER,
    SERIF,
    SOLID,
    badge,
    lettering,
    pointer,
    provenance,
)
from bygones.games.my_wife_and_i.board import Plan
from bygones.games.my_wife_and_i.display.drawing import buildings, page, spinawheel
from bygones.games.my_wife_and_i.display.drawing.figures import PARTNERS
from bygones.games.my_wife_and_i.display.drawing.route import find_route
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.view import PIECE_IDS, WifeView

_WHEEL = (108, 108)


def panels(setup: Setup) -> tuple[Panel, Panel]:
    assert setup.board
    return page.panel(setup.board, provenance(custom=bool(setup.custom_board))), _wheel()


def scene(setup: Setup, view: WifeView) -> Scene:
    places, spin, spinner = view["pieces"], view["spin"], view["spinner"]
    size = setup.plan.road, setup.plan.aisle
    pieces = [_piece(size, name, places[name], _together(places, name)) for name in PIECE_IDS]
    marks, angle, said = {}, 0.0, "The Spinawheel"
    if spin and spinner is not None:
        angle, said = spinawheel.angle(*spin), f"{said}: outer {spin[0]}, inner {spin[1]}"
        marks["wheel"] = _reading(*spin, setup.seats[spinner].name, setup.seats[spinner].colour)
    pieces.append(Piece("pointer", "wheel", "pointer", *_WHEEL, said, angle=angle))
    notes = [_note(setup, places, seat) for seat in range(setup.players)]
    return Scene("town", ("wheel",), pieces=pieces, marks=marks, notes=notes)


def _together(places: dict[str, str], name: str) -> bool:
    colour, _ = name.split("-")
    return places[f"{colour}-H"] == places[f"{colour}-W"]


@lru_cache(maxsize=4096)
def _piece(size: tuple[int, int], name: str, spot: str, together: bool) -> Piece:
    colour, partner = name.split("-")
    route, side = find_route(*size), 1 if partner == "W" else -1
    if spot == "start":  # each couple in the lane by which it leaves, husband first
        x, y = route.rows[0].point(-19.5 if colour == "red" else 19.5, 47 - 20 * side)
    elif spot.startswith("out"):
        x, y = page.OUT[colour][0] + 17 * side, page.OUT[colour][1]
    else:
        row, lane = _square(spot)
        x, y = route.rows[row].centre(lane)
        if together:
            x, y = x + 9 * side, y + 7 * side
    label = f"{colour.title()}'s {PARTNERS[partner]}"
    return Piece(name, "town", name, *page.on_panel(route, (x, y)), label, spot)


def _square(spot: str) -> tuple[int, int]:
    row, lane = spot.removeprefix("r").split("l")
    return int(row), int(lane)


def _note(setup: Setup, places: dict[str, str], seat: int) -> str:
    """Where the seat's pieces are, shortly enough for a phone."""
    told = [_whereabouts(setup.plan, places[name]) for name in PIECE_IDS[seat :: setup.players]]
    if len(set(told)) == 1:
        return told[0]
    short = (where.split()[-1] for where in told)
    return " · ".join(f"{who} {where}" for who, where in zip(PARTNERS, short, strict=True))


def _whereabouts(plan: Plan, spot: str) -> str:
    if not spot.startswith("r"):
        return "at START" if spot == "start" else "OUT"
    row, _ = _square(spot)
    if row <= plan.road:
        return f"on row {row}"
    return "in the aisle" if row < plan.house else "in the house"


@cache
def _wheel() -> Panel:
    plates = [svg.rect(x, 56, 110, 104, rx=8, fill=CARD) for x in (262, 392)]
    captions = [svg.text(x, 73, word, 17) for x, word in ((317, "outer"), (447, "inner"))]
    backdrop = (
        svg.rect(0, 0, 540, 216, rx=10, fill=PAPER)
        + svg.at(*_WHEEL, spinawheel.draw())
        + lettering(SERIF, svg.text(382, 29, "SPINAWHEEL", 30), fill=SOLID["red"])
        + buildings.outlined(*plates)
        + lettering(SERIF, *captions)
    )
    looks = {"pointer": pointer(spinawheel.POINTER)}
    return Panel("wheel", "The Spinawheel", 540, 216, backdrop, looks=looks)


@cache
def _reading(outer: int, inner: int, name: str, colour: str) -> str:
    """The spin in large figures, for the wheel's own are small on a phone."""
    words = f"{name} spun" + (" a double" if outer == inner else "")
    return (
        lettering(FIGURES, svg.text(317, 120, outer, 66), svg.text(447, 120, inner, 66))
        + badge(colour, 250, 187, 9)
        + lettering(SERIF, svg.fitted(266, 187, words, 20, 264, text_anchor="start"))
    )
