"""The squares themselves: START, the checkered road, the Exit Aisle and the house's corners."""

from collections.abc import Container, Iterator

from bygones.core.drawing import svg
from bygones.core.drawing.style import (
    CARD,
    FIGURES,
    INK,
    PAPER,
    SERIF,
    SHADE,
    SOLID,
    TINT,
    emblem,
    lettering,
)
from bygones.games.my_wife_and_i.board import COLOURS, LANES, Plan, Purchase
from bygones.games.my_wife_and_i.display.drawing.buildings import PAVING
from bygones.games.my_wife_and_i.display.drawing.route import SQUARE, START_LENGTH, Route, Row


def squares(plan: Plan) -> Iterator[tuple[int, int]]:
    return ((row, lane) for row in range(1, plan.last_row + 1) for lane in LANES)


def kerbs(plan: Plan, route: Route) -> str:
    """The road has a plain kerb and the aisle a striped barrier."""
    road, aisle = route.middle_line(1, plan.road), route.middle_line(plan.road + 1, plan.house - 1)
    return (
        svg.stroke(road, INK, 2 * SQUARE + 4)
        + svg.stroke(aisle, INK, 2 * SQUARE + 13)
        + svg.stroke(aisle, CARD, 2 * SQUARE + 10)
        + svg.stroke(aisle, SOLID["green"], 2 * SQUARE + 10, stroke_dasharray="5 5")
    )


def draw(plan: Plan, route: Route, signed: Container[Purchase]) -> str:
    """A purchase spot that is not among the `signed` bears its shop's name itself."""
    gate = route.rows[plan.road + 1]
    return (
        "".join(_paving(plan, route, colour) for colour in (None, *COLOURS))
        + _start(route.rows[0])
        + svg.stroke(svg.through([gate.within(-0.08, 0), gate.within(1.08, 0)]), INK, 4)
        + lettering(FIGURES, *_numbers(plan, route, signed))
    )


def _paving(plan: Plan, route: Route, colour: str | None) -> str:
    """One colour's squares. Each has that colour's emblem, which frames any number."""
    outlines, emblems, frames = [], [], []
    for row, lane in squares(plan):
        if plan.colour(row, lane) != colour:
            continue
        outlines.append(route.rows[row].outline(lane))
        x, y = route.rows[row].centre(lane)
        if plan.purchase(row, lane) or row >= plan.house:
            frames.append(emblem(colour, x, y, 15.5) if colour else svg.star(x, y, 16, 13, 12))
        elif colour:
            emblems.append(emblem(colour, x, y, 5))
    return (
        svg.path(outlines, fill=TINT[colour] if colour else PAPER, stroke=INK, stroke_width=0.9)
        + svg.stroke(emblems, SOLID.get(colour or "", INK), 1.3)
        + svg.path(frames, fill=CARD, stroke=SHADE.get(colour or "", INK), stroke_width=1.6)
    )


def _numbers(plan: Plan, route: Route, signed: Container[Purchase]) -> Iterator[str]:
    for number, lane in squares(plan):
        row, purchase = route.rows[number], plan.purchase(number, lane)
        x, y = row.centre(lane)
        if number >= plan.house:
            yield svg.text(x, y, plan.corner(number), 21)
        elif purchase and purchase in signed:
            yield svg.fitted(x, y, f"+{purchase.gain}", 17, 25)
        elif purchase:
            yield svg.text(x, y - 5, f"+{purchase.gain}", 11)
            yield svg.fitted(x, y + 5, purchase.shop, 7, 24)
        elif lane == 0:
            counted = number - plan.road if number > plan.road else number  # the aisle counts anew
            yield svg.text(x - 12 + 5 * row.bend, y - 13 + 2 * row.bend, counted, 7.5)


def _start(row: Row) -> str:
    """Drawn pointing up, then turned. The four pieces wait behind the word."""
    length = START_LENGTH - 6
    plaza = f"M-41 0V{length - 14}q0 14 14 14h54q14 0 14-14V0z"
    word = lettering(SERIF, svg.text(0, 0, "START", 18))
    return svg.at(
        *row.point(0, START_LENGTH),
        svg.path(plaza, fill=PAVING, stroke=INK, stroke_width=2),
        svg.path("M0 3l13 9h-26z", fill=INK),
        svg.at(0, 23, word, turn=180 * (row.heading == 180)),
        turn=row.heading,
    )
