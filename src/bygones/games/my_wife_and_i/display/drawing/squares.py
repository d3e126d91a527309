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
from bygones.core.sentences import say
from bygones.games.my_wife_and_i.board import COLOURS, LANES, Plan, spot_id
from bygones.games.my_wife_and_i.display.drawing.route import SQUARE, Row
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.text.words import couple_of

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


def draw(plan: Plan, squares: Sequence[Square], *, shop_names: bool) -> str:
    paving = (_paving(plan, squares, colour, shop_names) for colour in (None, *COLOURS))
    return "".join(paving) + lettering(FIGURES, *_numbers(plan, squares, shop_names))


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


def _numbers(plan: Plan, squares: Sequence[Square], shop_names: bool) -> Iterator[str]:
    for row, lanes, x, y, _, colour, numbered, bent in squares:
        purchase = plan.purchase(row, lanes[0])
        if row >= plan.house:
            yield svg.text(x, y, plan.corner(row), 22)
        elif purchase and shop_names:
            yield svg.fitted(x, y - 5, f"+{purchase.gain}", 15, 22)
            if not (bent and lanes == (1,)):  # the inside of a bend has no room
                yield svg.fitted(x, y + 14, purchase.shop, 8.5, SQUARE - 1)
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
    plan, row = setup.plan, square.row
    parts = ["row {row}"]
    if row > plan.road:
        parts = ["Custom House, {corner} corner" if row >= plan.house else "row {row}, Exit Aisle"]
    if len(square.lanes) == 1:
        parts.append(("left lane", "right lane")[lane])
    if purchase := plan.purchase(row, lane):
        turns = setup.options["purchases"] == "turns"
        parts.append("{shop}, earns {gain:a turn|# turns}" if turns else "{shop}, gains {gain}")
    if square.colour:
        parts.append("safe for {couple}")
    return say(
        ", ".join(parts),
        row=row,
        corner=plan.corner(row),
        shop=purchase and purchase.shop,
        gain=purchase and purchase.gain,
        couple=couple_of(setup, COLOURS.index(square.colour or COLOURS[0])),
    )
