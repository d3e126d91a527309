"""The newspaper's page: its masthead, the town, and the spots that pieces visit."""

from typing import Final

from bygones.core.drawing import svg
from bygones.core.drawing.scene import Panel, Spot
from bygones.core.drawing.style import INK, PAPER, SERIF, SOLID, lettering, provenance
from bygones.core.drawing.svg import Point
from bygones.core.sentences import joined
from bygones.games.my_wife_and_i.display.drawing import buildings, figures, squares, track
from bygones.games.my_wife_and_i.display.drawing.route import (
    SQUARE,
    START_LENGTH,
    Route,
    find_route,
)
from bygones.games.my_wife_and_i.display.drawing.town import Town
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.text.words import START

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


def panel(setup: Setup) -> Panel:
    assert setup.board
    board, plan, origin = setup.board, setup.plan, provenance(custom=bool(setup.custom_board))
    route = find_route(plan.road, plan.aisle)
    town, bounds = Town(plan, route), route.bounds
    width, height = on_panel(route, (bounds.right + _MARGIN, bounds.bottom + _MARGIN))
    laid = squares.lay(setup, route.rows)
    ground = svg.at(
        *on_panel(route, (0, 0)),
        svg.rect(*bounds[:2], bounds.width, bounds.height, rx=6, fill=buildings.LAWN),
        town.paths(),
        track.kerbs(setup, route),
        buildings.custom_house(),
        squares.draw(setup, laid, shop_names=True),
        track.start(route.rows[0]),
        town.draw(setup),
        *(svg.at(*place, buildings.out_spot(colour)) for colour, place in OUT.items()),
    )
    return Panel(
        "town",
        joined([board.name, origin], ", "),
        width,
        height,
        svg.rect(0, 0, width, height, rx=8, fill=PAPER)
        + _masthead(board.name, origin, width)
        + ground,
        _spots(setup, route, laid),
        figures.counters(),
        unit=SQUARE,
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
            svg.fitted(484, 34, origin, 15, 208, font_weight="normal", font_style="italic"),
        ),
        scale=width / 600,
    )


def _spots(setup: Setup, route: Route, laid: list[squares.Square]) -> list[Spot]:
    start = route.rows[0].area(START_LENGTH)
    outs = [
        Spot(f"out-{colour}", squares.out_label(setup, colour), *on_panel(route, at), 56, 56, True)
        for colour, at in OUT.items()
    ]
    return [
        Spot("start", START, *on_panel(route, start.centre), start.width, start.height),
        *squares.spots(setup, laid, on_panel(route, (0, 0))),
        *outs,
    ]
