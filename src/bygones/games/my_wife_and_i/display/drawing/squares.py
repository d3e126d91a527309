"""The squares of the track and their spots, wherever a drawing lays the rows."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from bygones.core.drawing import svg
from bygones.core.drawing.scene import Spot
from bygones.core.drawing.style import (
    CARD,
    FIGURES,
    INK,
    PAPER,
    SHADE,
    SOLID,
    TINT,
    emblem,
    lettering,
)
from bygones.core.sentences import joined, say
from bygones.games.my_wife_and_i.board import COLOURS, LANES, Plan, spot_id
from bygones.games.my_wife_and_i.display.drawing.route import SQUARE, Row
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.text.words import couple_of, shop_name

SHOP: Final = "#ffdf80"
_MIDDLE = 0.5


class Square(NamedTuple):
    row: int
    lanes: tuple[int, ...]
    """Both, in an aisle that is one square wide."""
    x: float
    y: float
    outline: str
    colour: str | None
    numbered: bool
    """Whether it bears its row's number."""
    bent: bool


def is_narrow(setup: Setup, row: int) -> bool:
    return setup.options["aisle_lanes"] == "one" and setup.plan.road < row < setup.plan.house


def lay(setup: Setup, rows: Sequence[Row]) -> list[Square]:
    """`rows` are by number, from START."""
    plan: Plan = setup.plan
    laid = []
    for number in range(1, plan.last_row + 1):
        row = rows[number]
        if is_narrow(setup, number):
            where = *row.centre(_MIDDLE), row.outline(_MIDDLE)
            laid.append(Square(number, LANES, *where, None, True, row.bend))
            continue
        plain = next((lane for lane in LANES if not plan.purchase(number, lane)), None)
        for lane in LANES:
            where = *row.centre(lane), row.outline(lane)
            colour = plan.colour(number, lane)
            laid.append(Square(number, (lane,), *where, colour, lane == plain, row.bend))
    return laid


def draw(setup: Setup, squares: Sequence[Square], *, shop_names: bool) -> str:
    paving = (_paving(setup.plan, squares, colour, shop_names) for colour in (None, *COLOURS))
    return "".join(paving) + lettering(FIGURES, *_numbers(setup, squares, shop_names))


def _paving(plan: Plan, squares: Sequence[Square], colour: str | None, shop_names: bool) -> str:
    """One colour's squares. Each has that colour's emblem, as a frame or beside a row's number."""
    own = [square for square in squares if square.colour == colour]
    emblems, shops, corners = [], [], []
    for row, lanes, x, y, _, _, numbered, _ in own:
        if row >= plan.house:
            corners.append(_frame(colour, x, y, 16))
        elif plan.purchase(row, lanes[0]):
            shops.append(_frame(colour, x, y - 5, 14) if shop_names else _frame(colour, x, y, 18))
        elif colour:
            emblems.append(emblem(colour, x, y + 12, 3.4) if numbered else emblem(colour, x, y, 5))
    ground, edge = TINT[colour] if colour else PAPER, SHADE.get(colour or "", INK)
    return (
        svg.path((square.outline for square in own), fill=ground, stroke=INK, stroke_width=0.9)
        + svg.stroke(emblems, SOLID.get(colour or "", INK), 1.3)
        + svg.path(shops, fill=SHOP, stroke=edge, stroke_width=1.6)
        + svg.path(corners, fill=CARD, stroke=edge, stroke_width=1.6)
    )


def _frame(colour: str | None, x: float, y: float, radius: float) -> str:
    return emblem(colour, x, y, radius) if colour else svg.star(x, y, radius, radius * 0.82, 12)


def _numbers(setup: Setup, squares: Sequence[Square], shop_names: bool) -> Iterator[str]:
    plan: Plan = setup.plan
    for row, lanes, x, y, _, colour, numbered, bent in squares:
        purchase = plan.purchase(row, lanes[0])
        if row >= plan.house:
            yield svg.text(x, y, plan.corner(row), 22)
        elif purchase and shop_names:
            yield svg.fitted(x, y - 5, f"+{purchase.gain}", 15, 22)
            if not (bent and lanes == (1,)):  # the inside of a bend has no room
                width = SQUARE - (10 if bent else 1)
                yield svg.fitted(x, y + 14, shop_name(setup, purchase), 8.5, width)
        elif purchase:
            yield svg.fitted(x, y, f"+{purchase.gain}", 19, 28)
        elif numbered:
            yield svg.text(x, y - 3 * bool(colour), row, 16, font_weight="normal")


def spots(setup: Setup, squares: Sequence[Square], shift: svg.Point = (0, 0)) -> list[Spot]:
    return [
        Spot(
            spot_id(square.row, lane),
            _label(setup, square, lane),
            round(square.x + shift[0], 1),
            round(square.y + shift[1], 1),
            SQUARE,
            SQUARE,
        )
        for square in squares
        for lane in square.lanes
    ]


def out_label(setup: Setup, colour: str) -> str:
    return say("{couple:'s} OUT spot", couple=couple_of(setup, COLOURS.index(colour)))


def _label(setup: Setup, square: Square, lane: int) -> str:
    """A list of a few words on each thing that is true of the square."""
    plan, row = setup.plan, square.row
    parts = [say("row {row}, Exit Aisle" if row > plan.road else "row {row}", row=row)]
    if row >= plan.house:
        parts = [say("Custom House, corner marked {corner}", corner=plan.corner(row))]
    if len(square.lanes) == 1:
        parts.append(say("right lane" if lane else "left lane"))
    if purchase := plan.purchase(row, lane):
        turns = setup.options["purchases"] == "turns"
        gain = say("earns {gain:a turn|# turns}" if turns else "gains {gain}", gain=purchase.gain)
        parts += shop_name(setup, purchase), gain
    if square.colour:
        couple = couple_of(setup, COLOURS.index(square.colour))
        parts.append(say("safe for {couple}", couple=couple))
    return joined(parts, ", ")
