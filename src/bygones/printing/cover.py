"""The first page: what the kit holds, and how to make the game from it."""

from collections.abc import Sequence
from itertools import groupby

from bygones.core.drawing import paper, svg
from bygones.core.drawing.paper import Plate
from bygones.core.drawing.style import INK, badge
from bygones.core.options import cautions
from bygones.core.rulebook.manuscript import edition
from bygones.core.seats import COLOUR_NAMES
from bygones.core.sentences import say
from bygones.core.setup import Setup
from bygones.printing.document import Document, leading

_PRINTING = say(
    "Print on one side of the paper, at 100% or “actual size”, not “fit to page”. Then measure "
    "the scale check at the foot of any page. You will need scissors, glue and card."
)
_TEXT_WIDTH = 100


def add_cover(
    document: Document, setup: Setup, plates: Sequence[Plate], assembly: Sequence[str]
) -> None:
    variant = setup.named.variant
    document.begin_section(say("Making the kit"))
    document.paragraph(setup.named.title, 40, "B", accent=True)
    if not variant:
        document.paragraph(
            say("A forgotten game, reconstructed for you to print and play"), 14, "I"
        )
    y = document.y + 3
    rules = svg.stroke(f"M0 0h{paper.WIDTH}", INK, 0.7) + paper.cut(f"M0 1.2h{paper.WIDTH}")
    document.place(document.read(rules), document.left, y)
    document.set_y(y + 7)
    foot = document.y + _picture(document, setup)
    document.set_right_margin(document.w - document.left - _TEXT_WIDTH)
    document.paragraph(variant.story if variant else setup.box.about.STORY, 12)
    document.ln(2)
    document.paragraph(edition(setup), 11, "I")
    for caution in cautions(setup.box.options.OPTIONS, setup.options, setup.players):
        document.ln(1)
        document.paragraph(caution, 11, "B")
    _contents(document, plates, with_rules=setup.box.has("rulebook"))
    document.set_right_margin(document.left)
    document.set_y(max(document.y, foot))
    document.heading(say("Making it"))
    for number, step in enumerate([_PRINTING, *assembly], 1):
        document.item(number, step)
    document.heading(say("What the marks mean"))
    document.place(document.read(_key(setup)), document.left, document.y + 4)


def _picture(document: Document, setup: Setup) -> float:
    panel = setup.box.drawing.panels(setup)[0]
    drawn = svg.document(panel.width, panel.height, panel.backdrop)
    x = document.left + _TEXT_WIDTH + 8
    return document.picture(drawn, x, document.y, paper.WIDTH - _TEXT_WIDTH - 8, 100)


def _contents(document: Document, plates: Sequence[Plate], *, with_rules: bool) -> None:
    document.heading(say("In this kit"))
    page, entries = 2, []
    for title, alike in groupby(plates, key=lambda plate: plate.title):
        count = sum(paper.pages(plate.width, plate.height) for plate in alike)
        entries.append((title, f"{page}–{page + count - 1}" if count > 1 else str(page)))
        page += count
    if with_rules:
        entries.append((say("The rules"), say("from {page}", page=page)))
    document.style(11)
    for title, pages in entries:
        document.cell(_TEXT_WIDTH - 25, leading(11), title)
        document.cell(20, leading(11), pages, align="R")
        document.ln()


def _key(setup: Setup) -> str:
    line, about = "M0 0h16", setup.box.about
    marks = [
        (paper.cut(line), say("cut")),
        (paper.fold_back(line), say("fold back")),
        (paper.fold_forward(line), say("fold forward")),
        (paper.pin_hole(13), say("pierce with a pin")),
    ]
    colours = dict.fromkeys(seat.colour for seat in about.seats(max(about.PLAYERS)))
    marks += [(badge(colour, 13, 0, 2.6), COLOUR_NAMES[colour]) for colour in colours]
    return "".join(
        svg.at(46 * (n % 4), 10 * (n // 4), mark, paper.caption(19, 0, meaning, 3.4, "start"))
        for n, (mark, meaning) in enumerate(marks)
    )
