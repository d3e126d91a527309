"""My Wife and I as a newspaper of 1918 might have printed it: a town, and the Spinawheel."""

from dataclasses import dataclass
from functools import lru_cache

from bygones.core import svg
from bygones.core.boards import Board
from bygones.core.scene import Panel, Piece, Scene, Spot
from bygones.core.setup import Setup
from bygones.core.style import CARD, FIGURES, INK, PAPER, SERIF, SOLID, badge, lettering, pointer
from bygones.games.my_wife_and_i.board import COLOURS, Plan, spot_id
from bygones.games.my_wife_and_i.drawing import buildings, figures, spinawheel, track
from bygones.games.my_wife_and_i.drawing.figures import PARTNERS
from bygones.games.my_wife_and_i.drawing.route import SQUARE, START_LENGTH, Route, find_route
from bygones.games.my_wife_and_i.drawing.town import Town
from bygones.games.my_wife_and_i.view import PIECE_IDS, WifeView

_MARGIN = 7
_OUT = {"red": (-64, -132), "blue": (64, -132)}
_WHEEL = (108, 108)


@dataclass(frozen=True)
class _Layout:
    panel: Panel
    spots: dict[str, Spot]
    waiting: dict[str, svg.Point]
    """Where each piece stands on START."""


def panels(setup: Setup) -> tuple[Panel, Panel]:
    return _layout(setup.board).panel, _wheel()


def scene(setup: Setup, view: WifeView) -> Scene:
    layout, places, spin = _layout(setup.board), view["pieces"], view["spin"]
    pieces = [_piece(layout, places, name) for name in PIECE_IDS]
    angle = spinawheel.angle(*spin) if spin else 0
    said = f"The Spinawheel: outer {spin[0]}, inner {spin[1]}" if spin else "The Spinawheel"
    pieces.append(Piece("pointer", "wheel", "pointer", *_WHEEL, said, angle=angle))
    spinner = view["spinner"]
    marks = {}
    if spin and spinner is not None:
        seat = setup.seats[spinner]
        marks["wheel"] = _reading(*spin, seat.name, seat.colour)
    notes = [_note(setup, places, seat) for seat in range(setup.players)]
    return Scene("town", ("wheel",), pieces=pieces, marks=marks, notes=notes)


def _piece(layout: _Layout, places: dict[str, str], name: str) -> Piece:
    colour, partner = name.split("-")
    spot = layout.spots[places[name]]
    x, y = spot.x, spot.y
    if spot.id == "start":
        x, y = layout.waiting[name]
    elif places[f"{colour}-H"] == places[f"{colour}-W"]:
        x += (14 if spot.round else 8) * (1 if partner == "W" else -1)
        y += 0 if spot.round else (5 if partner == "W" else -5)
    label = f"{colour.title()}'s {PARTNERS[partner]}"
    return Piece(name, "town", name, x, y, label, spot.id)


def _note(setup: Setup, places: dict[str, str], seat: int) -> str:
    """Where the seat's pieces are."""
    names = PIECE_IDS[seat :: setup.players]
    told = [_whereabouts(setup.plan, places[name]) for name in names]
    if len(set(told)) == 1:
        return told[0]
    return ", ".join(f"{who} {where}" for who, where in zip(PARTNERS.values(), told, strict=True))


def _whereabouts(plan: Plan, spot: str) -> str:
    if not spot.startswith("r"):
        return "at START" if spot == "start" else "OUT"
    row = int(spot[1:-2])
    if row >= plan.house:
        return f"on a {plan.corner(row)} corner"
    return f"on row {row}" if row <= plan.road else "in the aisle"


@lru_cache(maxsize=1024)
def _layout(board: Board) -> _Layout:
    plan: Plan = board.plan
    route = find_route(plan.road, plan.aisle)
    town, bounds = Town(plan, route), route.bounds
    width = bounds.width + 2 * _MARGIN
    masthead = width * 0.085
    height = bounds.height + masthead + 2 * _MARGIN
    dx, dy = _MARGIN - bounds.left, _MARGIN + masthead - bounds.top
    ground = svg.at(
        dx,
        dy,
        svg.rect(*bounds[:2], bounds.width, bounds.height, rx=6, fill=buildings.LAWN),
        town.paths(),
        track.kerbs(plan, route),
        buildings.custom_house(),
        track.draw(plan, route, town.shops),
        town.draw(),
        *(svg.at(*_OUT[colour], buildings.out_spot(colour)) for colour in COLOURS),
    )
    backdrop = svg.rect(0, 0, width, height, rx=8, fill=PAPER) + _masthead(board, width) + ground
    spots = _spots(plan, route, dx, dy)
    looks = {name: figures.cameo(*name.split("-")) for name in PIECE_IDS}
    waiting = {}
    for number, name in enumerate(PIECE_IDS):
        x, y = route.rows[0].point(39 * (number % 2 - 0.5), 66 - 39 * (number // 2))
        waiting[name] = x + dx, y + dy
    panel = Panel("town", f"{board.name}, a reconstruction", width, height, backdrop, spots, looks)
    return _Layout(panel, {spot.id: spot for spot in spots}, waiting)


def _masthead(board: Board, width: float) -> str:
    """Drawn 600 wide, and scaled with the board so that it is always as easy to read."""
    return svg.at(
        0,
        0,
        svg.stroke("M8 50H592", INK, 2),
        svg.stroke("M8 46.5H592M372 10V39", INK, 0.7),
        lettering(SERIF, svg.text(188, 25, "MY WIFE AND I", 37), fill=SOLID["red"]),
        lettering(
            SERIF,
            svg.fitted(484, 16, board.name, 17, 208),
            svg.text(484, 34, "a reconstruction", 15, font_weight="normal", font_style="italic"),
        ),
        scale=width / 600,
    )


def _spots(plan: Plan, route: Route, dx: float, dy: float) -> list[Spot]:
    start = route.rows[0].area(START_LENGTH)
    x, y = start.centre
    spots = [Spot("start", "START", x + dx, y + dy, start.width, start.height)]
    for row, lane in track.squares(plan):
        x, y = route.rows[row].centre(lane)
        label = _square_label(plan, row, lane)
        spots.append(Spot(spot_id(row, lane), label, x + dx, y + dy, SQUARE, SQUARE))
    for colour, (x, y) in _OUT.items():
        spots.append(Spot(f"out-{colour}", f"{colour.title()}'s OUT", x + dx, y + dy, 56, 56, True))
    return spots


def _square_label(plan: Plan, row: int, lane: int) -> str:
    parts = [f"row {row}", ("left lane", "right lane")[lane]]
    if row >= plan.house:
        parts[0] = f"Custom House, {plan.corner(row)} corner"
    elif row > plan.road:
        parts.insert(0, "Exit Aisle")
    if purchase := plan.purchase(row, lane):
        parts.append(f"{purchase.shop}, gains {purchase.gain}")
    if colour := plan.colour(row, lane):
        parts.append(f"{colour.title()}'s safety")
    return ", ".join(parts)


@lru_cache(maxsize=1)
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


@lru_cache(maxsize=256)
def _reading(outer: int, inner: int, name: str, colour: str) -> str:
    """The spin in large figures, for the wheel's own are small on a phone."""
    words = f"{name} spun" + (" a double" if outer == inner else "")
    return (
        lettering(FIGURES, svg.text(317, 120, outer, 66), svg.text(447, 120, inner, 66))
        + badge(colour, 250, 187, 9)
        + lettering(SERIF, svg.fitted(266, 187, words, 20, 264, text_anchor="start"))
    )
