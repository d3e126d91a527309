"""The newspaper's page: its masthead, the town, and the spots that pieces visit."""

from functools import lru_cache
from typing import Final

from bygones.core.boards import Board
from bygones.core.drawing import svg
from bygones.core.drawing.scene import Panel, Spot
from bygones.core.drawing.style import INK, PAPER, SERIF, SOLID, lettering
from bygones.core.drawing.svg import Point
from bygones.games.my_wife_and_i.board import Plan, spot_id
from bygones.games.my_wife_and_i.display.drawing import buildings, figures, track
from bygones.games.my_wife_and_i.display.drawing.route import (
    SQUARE,
    START_LENGTH,
    Route,
    find_route,
)
from bygones.games.my_wife_and_i.display.drawing.town import Town
from bygones.games.my_wife_and_i.view import PIECE_IDS

OUT: Final = {"red": (-64, -132), "blue": (64, -132)}

_MARGIN = 7
_MASTHEAD = 0.085
"""Its height, as a share of the board's width."""


def on_panel(route: Route, point: Point) -> Point:
    """Where a point of the route lies on the panel."""
    bounds = route.bounds
    masthead = _MASTHEAD * (bounds.width + 2 * _MARGIN)
    x, y = point[0] - bounds.left + _MARGIN, point[1] - bounds.top + _MARGIN + masthead
    return round(x, 1), round(y, 1)


@lru_cache(maxsize=64)
def panel(board: Board, origin: str) -> Panel:
    plan: Plan = board.plan
    route = find_route(plan.road, plan.aisle)
    town, bounds = Town(plan, route), route.bounds
    width, height = on_panel(route, (bounds.right + _MARGIN, bounds.bottom + _MARGIN))
    ground = svg.at(
        *on_panel(route, (0, 0)),
        svg.rect(*bounds[:2], bounds.width, bounds.height, rx=6, fill=buildings.LAWN),
        town.paths(),
        track.kerbs(plan, route),
        buildings.custom_house(),
        track.draw(plan, route, town.shops),
        town.draw(),
        *(svg.at(*place, buildings.out_spot(colour)) for colour, place in OUT.items()),
    )
    return Panel(
        "town",
        f"{board.name}, {origin}",
        width,
        height,
        svg.rect(0, 0, width, height, rx=8, fill=PAPER)
        + _masthead(board.name, origin, width)
        + ground,
        _spots(plan, route),
        {name: figures.cameo(*name.split("-")) for name in PIECE_IDS},
    )


def _masthead(name: str, origin: str, width: float) -> str:
    """Drawn 600 wide, and scaled with the board so that it is always as easy to read."""
    return svg.at(
        0,
        0,
        svg.stroke("M8 50H592", INK, 2),
        svg.stroke("M8 46.5H592M372 10V39", INK, 0.7),
        lettering(
            SERIF,
            svg.text(188, 25, "MY WIFE AND I", 37, fill=SOLID["red"]),
            svg.fitted(484, 16, name, 17, 208),
            svg.text(484, 34, origin, 15, font_weight="normal", font_style="italic"),
        ),
        scale=width / 600,
    )


def _spots(plan: Plan, route: Route) -> list[Spot]:
    start = route.rows[0].area(START_LENGTH)
    spots = [Spot("start", "START", *on_panel(route, start.centre), start.width, start.height)]
    for row, lane in track.squares(plan):
        centre = on_panel(route, route.rows[row].centre(lane))
        spots.append(Spot(spot_id(row, lane), _label(plan, row, lane), *centre, SQUARE, SQUARE))
    for colour, place in OUT.items():
        label = f"{colour.title()}'s OUT spot"
        spots.append(Spot(f"out-{colour}", label, *on_panel(route, place), 56, 56, round=True))
    return spots


def _label(plan: Plan, row: int, lane: int) -> str:
    parts = [f"row {row}", ("left lane", "right lane")[lane]]
    if row >= plan.house:
        parts[0] = f"Custom House, {plan.corner(row)} corner"
    elif row > plan.road:
        parts[0] = f"row {row - plan.road} of the Exit Aisle"
    if purchase := plan.purchase(row, lane):
        parts.append(f"{purchase.shop}, gains {purchase.gain}")
    if colour := plan.colour(row, lane):
        parts.append(f"{colour.title()}'s safety")
    return ", ".join(parts)
