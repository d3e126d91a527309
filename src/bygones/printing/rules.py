"""The rulebook on paper: a column of text, with each rule's diagrams beside it."""

from typing import cast

from bygones.core import paper
from bygones.core.diagrams import Diagram
from bygones.core.options import Mark
from bygones.core.rulebook import MARKS, Rule, Rulebook
from bygones.printing.document import LINE_HEIGHT, Document, leading

_TEXT_WIDTH = 124
_DIAGRAM_WIDTH = 58
_DIAGRAM_HEIGHT = 66
_CAPTION = 9
_INITIALS = {Mark.STATED: "S", Mark.INFERRED: "I", Mark.RULING: "R"}


def add_rules(document: Document, book: Rulebook) -> None:
    document.add_page()
    document.start_section("The rules")
    document.paragraph(f"How to play {book.title}", 24, "B", accent=True)
    document.paragraph(book.edition, 11, "I")
    document.heading("In one minute")
    for number, step in enumerate(book.start, 1):
        document.item(number, step)
    document.ln(2)
    key = "; ".join(f"{_INITIALS[m]}, {name.lower()}: {says}" for m, (name, says) in MARKS.items())
    document.paragraph(f"In the full rules, a small letter gives the evidence. {key}.", 9.5, "I")
    column = _Column(document)
    for chapter in book.chapters:
        column.add_chapter(chapter.title, chapter.rules)
    column.close()
    document.heading("Where it comes from")
    for paragraph in book.history:
        document.paragraph(paragraph)
        document.ln(1.5)
    document.heading("What is lost")
    for loss in book.lost:
        document.item("•", loss)
    document.ln(1)
    document.paragraph(f"Source: {book.source}", 9.5, "I")


class _Column:
    """Text flows on past a diagram; only the next diagram has to wait for room."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._taken = (0, 0.0)
        """The page and height at which the last diagram ends."""

    def add_chapter(self, title: str, rules: tuple[Rule, ...]) -> None:
        document = self._document
        for number, rule in enumerate(rules):
            if rule.diagrams:
                document.set_y(self._free())
            room = self._room(rule.diagrams[0]) if rule.diagrams else 18
            document.keep_together(room + (0 if number else 12))
            if not number:
                document.heading(title)
            self._add_rule(rule)

    def close(self) -> None:
        self._document.set_y(self._free())

    def _free(self) -> float:
        page, y = self._taken
        return max(self._document.y, y if page == self._document.page else 0)

    def _room(self, diagram: Diagram) -> float:
        self._document.style(_CAPTION, "I")
        lines = self._document.multi_cell(
            _DIAGRAM_WIDTH, 1, diagram.caption, align="L", dry_run=True, output="LINES"
        )
        return _DIAGRAM_HEIGHT + 2 + leading(_CAPTION) * len(cast("list[str]", lines))

    def _add_rule(self, rule: Rule) -> None:
        document = self._document
        for diagram in rule.diagrams[:1]:
            self._add_diagram(diagram)
        document.paragraph(f"{rule.number}. {rule.title}", 11, "B")
        margin = document.w - document.left - _TEXT_WIDTH
        with document.text_columns(r_margin=margin, line_height=LINE_HEIGHT) as text:
            for clause in rule.clauses:
                document.style(11)
                text.write(f"{clause.text}\N{NO-BREAK SPACE}")
                document.style(7, "B", accent=True)
                text.write(_INITIALS[clause.mark])
                document.style(11)
                text.write(" ")
        document.ln(2.5)
        for diagram in rule.diagrams[1:]:
            document.set_y(self._free())
            document.keep_together(self._room(diagram))
            self._add_diagram(diagram)

    def _add_diagram(self, diagram: Diagram) -> None:
        document = self._document
        x, y = document.left + paper.WIDTH - _DIAGRAM_WIDTH, document.y
        height = document.picture(diagram.svg(), x, y, _DIAGRAM_WIDTH, _DIAGRAM_HEIGHT)
        document.set_xy(x, y + height + 1.5)
        document.paragraph(diagram.caption, _CAPTION, "I")
        self._taken = document.page, document.y + 4
        document.set_y(y)
