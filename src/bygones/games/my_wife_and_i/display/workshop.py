"""The form for a town."""

from bygones.core.box.forms import Aids, Brush, Entry, Form, Input, Listing, Section
from bygones.core.seats import COLOUR_NAMES
from bygones.core.sentences import say
from bygones.games.my_wife_and_i.board import (
    CHECKERED,
    COLOURS,
    LANES,
    MAX_AISLE,
    MAX_GAIN,
    MAX_ROAD,
    MAX_ROWS,
    Plan,
    spot_id,
)

_LANES = (("0", say("Left")), ("1", say("Right")))

_SHOPS = Listing(
    ("purchases",),
    say("shop"),
    columns=(
        Input(("row",), say("Row"), (1, MAX_ROAD)),
        Input(("gain",), say("Gain"), (1, MAX_GAIN)),
        Input(("shop",), say("Name")),
        Input(("lane",), say("Lane"), choices=(("", say("Both")), *_LANES)),
    ),
    blank={"gain": 2},
    brushes=(Brush(say("Shop"), ("row",), {}),),
)

_SAFETIES = Listing(
    ("safeties",),
    say("safety"),
    columns=(
        Input(("row",), say("Row"), (1, MAX_ROWS)),
        Input(("lane",), say("Lane"), choices=_LANES),
        Input(
            ("colour",),
            say("Colour"),
            choices=[(colour, COLOUR_NAMES[colour]) for colour in COLOURS],
        ),
    ),
    blank={"lane": 0, "colour": COLOURS[0]},
    brushes=[
        Brush(label, ("row", "lane"), {"colour": colour})
        for colour, label in zip(COLOURS, (say("Red safety"), say("Blue safety")), strict=True)
    ],
    instead=(CHECKERED, say("Checker the whole track in red and blue")),
)


def _places(plan: Plan) -> dict[str, Entry]:
    rows = range(1, plan.last_row + 1)
    return {spot_id(row, lane): {"row": row, "lane": lane} for row in rows for lane in LANES}


def _checker(plan: Plan) -> dict[str, list[Entry]]:
    if plan.safeties is not None:
        return {}
    squares = [(row, lane) for row in range(1, plan.last_row + 1) for lane in LANES]
    return {
        "safeties": [
            {"row": row, "lane": lane, "colour": str(plan.colour(row, lane))}
            for row, lane in squares
        ]
    }


FORM = Form(
    (
        Section(
            say("Lengths"),
            say(
                "Count rows: a row is two squares side by side. START and the Custom House are "
                "extra. If your board shows no Exit Aisle, count its last row of road as one. The "
                "Custom House is always two rows, of corners marked 2 and then 1: count any "
                "further rows of yours as aisle."
            ),
            (
                Input(("road",), say("Rows of road"), (1, MAX_ROAD)),
                Input(("aisle",), say("Rows of Exit Aisle"), (1, MAX_AISLE)),
            ),
        ),
        Section(
            say("Shops"),
            say(
                "A piece that stops at a shop goes on by its gain. Row 1 is the first after START. "
                "Red starts in the left lane and Blue in the right. "
                "A table with the headings below can be pasted into any box."
            ),
            (_SHOPS,),
        ),
        Section(
            say("Safeties"),
            say(
                "A piece is safe on a square of its own colour. Keep the checker, or list the "
                "squares. The numbers of the rows run on from the road, through the aisle, into "
                "the house."
            ),
            (_SAFETIES,),
        ),
    ),
    panels=("town",),
    unplayable=("aisle",),
    blank={"road": 20, "aisle": 4, "safeties": [], "purchases": []},
    aids=Aids(places=_places, spelled_out=_checker),
)
