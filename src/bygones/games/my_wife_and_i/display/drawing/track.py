"""What frames the squares on the newspaper's page: the kerbs, the aisle's barrier and START."""

from bygones.core.drawing import svg
from bygones.core.drawing.style import CARD, INK, SERIF, SOLID, lettering
from bygones.games.my_wife_and_i.display.drawing.buildings import PAVING
from bygones.games.my_wife_and_i.display.drawing.route import SQUARE, START_LENGTH, Route, Row
from bygones.games.my_wife_and_i.display.drawing.squares import is_narrow
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.text.words import START


def kerbs(setup: Setup, route: Route) -> str:
    """The road has a plain kerb and the aisle a striped barrier."""
    plan = setup.plan
    road, aisle = route.middle_line(1, plan.road), route.middle_line(plan.road + 1, plan.house - 1)
    width = SQUARE if is_narrow(setup, plan.road + 1) else 2 * SQUARE
    return (
        svg.stroke(road, INK, 2 * SQUARE + 4)
        + svg.stroke(aisle, INK, width + 13)
        + svg.stroke(aisle, CARD, width + 10)
        + svg.stroke(aisle, SOLID["green"], width + 10, stroke_dasharray="5 5")
    )


def start(row: Row) -> str:
    """Drawn pointing up, then turned. The four pieces wait behind the word."""
    length = START_LENGTH - 6
    plaza = f"M-41 0V{length - 14}q0 14 14 14h54q14 0 14-14V0z"
    word = lettering(SERIF, svg.fitted(0, 0, START, 18, 76))
    return svg.at(
        *row.point(0, START_LENGTH),
        svg.path(plaza, fill=PAVING, stroke=INK, stroke_width=2),
        svg.path("M0 3l13 9h-26z", fill=INK),
        svg.at(0, 23, word, turn=180 * (row.heading == 180)),
        turn=row.heading,
    )
