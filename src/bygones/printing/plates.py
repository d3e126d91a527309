"""Putting a plate on its page, or tiling it over several with tabs to glue."""

from itertools import product
from string import ascii_uppercase

from bygones.core.drawing import paper, svg
from bygones.core.drawing.paper import TAB, Plate
from bygones.core.sentences import paragraph, say
from bygones.printing.document import TOP, Document, leading

_HEADER = 20


def add_plate(document: Document, plate: Plate) -> None:
    shapes = document.read(plate.drawing)
    columns, rows = paper.grid(plate.width, plate.height)
    width, height = plate.width / columns, plate.height / rows
    top = TOP + _HEADER
    if columns == rows == 1:
        _begin_page(document, plate.title, plate.note)
        document.place(shapes, document.left + (paper.WIDTH - width) / 2, top)
        return
    left = document.left + (paper.WIDTH - width - TAB) / 2
    gluing = say(
        "Cut round the outside, keeping the tabs. Glue the next pages onto them: "
        "A is the left column of {columns}, and 1 the top row of {rows}.",
        columns=columns,
        rows=rows,
    )
    for row, column in product(range(rows), range(columns)):
        title = say("{title}, part {part}", title=plate.title, part=_label(column, row))
        _begin_page(document, title, paragraph([plate.note, gluing]))
        with document.rect_clip(left, top, width, height):
            document.place(shapes, left - column * width, top - row * height)
        right = _label(column + 1, row) if column + 1 < columns else ""
        below = _label(column, row + 1) if row + 1 < rows else ""
        document.place(document.read(_trimming(width, height, right, below)), left, top)


def _begin_page(document: Document, title: str, note: str) -> None:
    document.begin_section(title)
    document.set_y(TOP)
    document.paragraph(title, 16, "B", accent=True)
    for points in 10, 9, 8, 7:  # a longer language must not run into the plate
        document.style(points)
        height = document.multi_cell(0, leading(points), note, dry_run=True, output="HEIGHT")
        if isinstance(height, float) and document.y + height <= TOP + _HEADER - 1:
            break
    document.paragraph(note, points)


def _label(column: int, row: int) -> str:
    return f"{ascii_uppercase[column]}{row + 1}"


def _trimming(width: float, height: float, right: str, below: str) -> str:
    """The cut round a tile, and a tab for each neighbour that is laid over it."""
    outer_width, outer_height = width + TAB * bool(right), height + TAB * bool(below)
    marks = [
        paper.cut(svg.box(0, 0, outer_width, outer_height)),
        paper.crop_marks((0, outer_width), (0, outer_height)),
    ]
    if right:
        words = paper.caption(0, 0, _tab(right))
        marks.append(svg.at(width + TAB / 2, height / 2, words, turn=90))
    if below:
        marks.append(paper.caption(width / 2, height + TAB / 2, _tab(below)))
    return "".join(marks)


def _tab(part: str) -> str:
    return say("glue part {part} here, edge to edge with the picture", part=part)
