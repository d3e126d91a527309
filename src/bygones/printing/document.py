"""The PDF being written: its pages, text and drawings. Lengths are in millimetres."""

from pathlib import Path
from typing import Any, Final

from fpdf import FPDF
from fpdf.drawing import GraphicsContext
from fpdf.drawing_primitives import Transform
from fpdf.enums import XPos, YPos
from fpdf.svg import SVGObject

from bygones.core.drawing import paper, svg
from bygones.core.drawing.style import INK, SOLID, in_ink
from bygones.core.files.outputs import Kind, contents_of
from bygones.core.languages import spoken
from bygones.core.sentences import say, tell
from bygones.printing.letters import FILES, SANS, SERIF, Letters

TOP: Final = 11
LINE_HEIGHT: Final = 1.25

_BOTTOM = 20
_SIZE = 0.92
"""The serif is large for its size in points."""
_POINT = 25.4 / 72
_INCH = 25.4


def _is_as_printed(file: Path) -> bool:
    """A program that adds notes to a PDF appends to it, or else names itself as its producer."""
    pdf = contents_of(file)
    is_whole = pdf.startswith(b"%PDF") and pdf.partition(b"\n%%EOF")[2] == b"\n"
    is_marked = b"/Annots" in pdf or b"/Producer" in pdf
    return is_whole and b"/Creator (Bygones)" in pdf and not is_marked


PRINTED: Final = Kind("an unedited PDF from `bygones print`", _is_as_printed)


class _Repeated(GraphicsContext):
    """Shapes that are turned into PDF commands once, on however many pages they are placed."""

    _rendered: Any = None

    def render(self, *arguments: Any, **keywords: Any) -> Any:
        self._rendered = self._rendered or super().render(*arguments, **keywords)
        return self._rendered


class Document(FPDF):
    def __init__(
        self, title: str, size: tuple[float, float], *, ink: bool, provenance: str = ""
    ) -> None:
        super().__init__(format=size)
        self.ink, self.letters = ink, Letters()
        self.left = (size[0] - paper.WIDTH) / 2
        self._provenance = provenance
        for (family, emphasis), file in FILES.items():
            self.add_font(family, emphasis, file)
        self.set_fallback_fonts([SANS])
        self.c_margin = 0
        self.set_title(title)
        self.set_creator("Bygones")
        self.set_lang(spoken().code)
        self.set_margins(self.left, TOP + 3)
        self.set_auto_page_break(True, _BOTTOM)
        self.alias_nb_pages("")  # or a shop named {nb} would turn into the page count
        self._ruler = self.read(_ruler())

    def footer(self) -> None:
        y = self.h - 14
        self.place(self._ruler, self.left, y)
        self.style(8)
        self.set_xy(self.left, y)
        facts = {"title": self.title, "origin": self._provenance, "page": self.page}
        self.cell(paper.WIDTH, 4, say("{title}, {origin} · page {page}", **facts), align="R")

    def style(self, points: float, emphasis: str = "", *, accent: bool = False) -> None:
        self.set_font(SERIF, emphasis, points * _SIZE)
        self.set_text_color("#000000" if self.ink else SOLID["red"] if accent else INK)

    def normalize_text(self, text: str) -> str:
        """The library calls this on all text but a drawing's."""
        return super().normalize_text(self.letters.printable(tell(text)))

    def begin_section(self, title: str) -> None:
        """On a new page, with a bookmark."""
        self.add_page()
        self.start_section(tell(title))

    def paragraph(
        self, text: str, points: float = 11, emphasis: str = "", *, accent: bool = False
    ) -> None:
        """From the current position to the right margin, leaving the position beneath it."""
        self.style(points, emphasis, accent=accent)
        height = leading(points)
        self.multi_cell(0, height, text, align="L", new_x=XPos.LMARGIN, new_y=YPos.NEXT)

    def heading(self, text: str, points: float = 14) -> None:
        self.keep_together(28)
        self.ln(3)
        self.paragraph(text, points, "B", accent=True)
        self.ln(1)

    def item(self, mark: object, text: str, points: float = 11) -> None:
        """An entry of a list, hanging from its number or bullet."""
        self.keep_together(12)
        self.style(points, "B", accent=True)
        self.cell(7, leading(points), str(mark))
        self.paragraph(text, points)
        self.ln(1)

    def keep_together(self, height: float) -> None:
        if self.will_page_break(height):
            self.add_page()

    def read(self, drawing: str) -> GraphicsContext:
        """Reading SVG is slow, so a drawing that is placed many times is read once."""
        drawing = self.letters.printable_drawing(in_ink(drawing) if self.ink else drawing)
        shapes = _Repeated()
        shapes.add_item(SVGObject(svg.document(1, 1, drawing)).base_group, False)
        return shapes

    def place(self, shapes: GraphicsContext, x: float, y: float, scale: float = 1) -> None:
        placed = GraphicsContext()
        placed.transform = Transform.scaling(scale).translate(x, y)
        placed.add_item(shapes, False)
        with self.drawing_context() as context:
            context.add_item(placed, False)

    def picture(self, document: str, x: float, y: float, width: float, most_height: float) -> float:
        """Place a whole SVG document, centred in `width`. Returns the height that it took."""
        opening, _, rest = document.partition(">")
        _, _, across, down = map(float, opening.split('viewBox="')[1].split('"')[0].split())
        scale = min(width / across, most_height / down)
        shapes = self.read(rest.removesuffix("</svg>"))
        self.place(shapes, x + (width - across * scale) / 2, y, scale)
        return down * scale


def leading(points: float) -> float:
    return points * LINE_HEIGHT * _POINT


def _ruler() -> str:
    """A scale check for every page, since a printer may shrink any of them."""
    millimetres = ["M0 2h50", *(f"M{x} 2v-2" for x in range(0, 51, 10))]
    inches = [f"M0 4h{2 * _INCH}", *(f"M{n * _INCH} 4v2" for n in range(3))]
    return (
        paper.cut(millimetres)
        + paper.cut(inches)
        + paper.caption(53, 1, say("Scale check: 50 mm"), 2.5, "start")
        + paper.caption(53, 5, say("2 inches"), 2.5, "start")
    )
