"""The rulebook on paper: a column of text, with each rule's diagrams beside it."""

from bygones.core.drawing import paper
from bygones.core.options import Mark
from bygones.core.rulebook.book import (
    LEADS,
    UNSEEN,
    Chapter,
    Lead,
    Question,
    Rule,
    Rulebook,
)
from bygones.core.sentences import joined, paragraph, say, tell
from bygones.printing.document import LINE_HEIGHT, Document

_TEXT_WIDTH, _GAP = 118, 5
_DIAGRAM_WIDTH = paper.WIDTH - _TEXT_WIDTH - _GAP
_DIAGRAM = 72
"""The most height that one takes."""
_KEY = {
    Mark.STATED: say("S: stated in the source."),
    Mark.INFERRED: say("I: inferred from what the source says."),
    Mark.RULING: say("R: our ruling, where our text of the source is silent."),
    None: say("Y: from your own board."),
}
"""Each begins with the letter that marks a clause."""


def add_rules(document: Document, book: Rulebook) -> None:
    document.begin_section(say("The rules"))
    document.paragraph(say("How to play {game}", game=book.title), 24, "B", accent=True)
    document.paragraph(book.edition, 11, "I")
    document.heading(say("In one minute"))
    for number, step in enumerate(book.start, 1):
        document.item(number, step)
    document.ln(2)
    yours = any(clause.yours for rule in book.rules for clause in rule.clauses)
    key = [words for mark, words in _KEY.items() if mark or yours]
    document.paragraph(
        paragraph([say("In the full rules, a small letter gives the evidence."), *key]), 9.5, "I"
    )
    columns = _Columns(document)
    for chapter in book.chapters:
        columns.add_chapter(chapter)
    columns.clear()
    document.heading(say("Where it comes from"))
    for passage in book.history:
        document.paragraph(passage)
        document.ln(1.5)
    document.heading(UNSEEN)
    for loss in book.lost:
        document.item("•", loss)
    document.ln(1)
    source = say("Source: {source}", source=book.source)
    document.paragraph(joined([source, book.source_url], "\n"), 9.5, "I")
    if book.leads:
        document.heading(LEADS)
    for lead in book.leads:
        _add_lead(document, lead)


def _add_lead(document: Document, lead: Lead) -> None:
    document.keep_together(28)
    document.paragraph(lead.source, 11, "B")
    document.paragraph(joined([lead.where, lead.url], "\n"), 10)
    document.ln(1)
    for point in lead.points:
        document.item("•", paragraph([point.look_for, point.settles]), 10)
    document.ln(1)


class _Columns:
    """Text flows on past a diagram; only the next diagram has to wait for room."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._taken = (0, 0.0)
        """The page and height at which the last diagram ends."""

    def add_chapter(self, chapter: Chapter) -> None:
        document = self._document
        document.set_right_margin(document.w - document.left - _TEXT_WIDTH)
        for number, rule in enumerate(chapter.rules):
            if rule.diagrams:
                self.clear()
            document.keep_together((_DIAGRAM if rule.diagrams else 18) + (0 if number else 12))
            if not number:
                document.heading(chapter.title)
            self._add_rule(rule)
        document.set_right_margin(document.left)

    def clear(self) -> None:
        """Move below the last diagram."""
        page, y = self._taken
        if page == self._document.page:
            self._document.set_y(max(self._document.y, y))

    def _add_rule(self, rule: Rule) -> None:
        document = self._document
        if not rule.diagrams:
            _add_text(document, rule)
        for number, diagram in enumerate(rule.diagrams):
            self.clear()
            document.keep_together(_DIAGRAM)
            x, y = document.left + _TEXT_WIDTH + _GAP, document.y
            height = document.picture(diagram.svg(), x, y, _DIAGRAM_WIDTH, _DIAGRAM)
            self._taken = document.page, y + height + _GAP
            if not number:
                _add_text(document, rule)
            document.paragraph(say("In the picture: {caption}", caption=diagram.caption), 10, "I")
            document.ln(3)


def _add_text(document: Document, rule: Rule) -> None:
    document.paragraph(f"{rule.number}. {tell(rule.title)}", 11, "B")
    with document.text_columns(line_height=LINE_HEIGHT) as text:
        for clause in rule.clauses:
            document.style(11)
            text.write(f"{tell(clause.text)}\N{NO-BREAK SPACE}")
            document.style(7, "B", accent=True)
            text.write(tell(_KEY[None if clause.yours else clause.mark])[0])
            document.style(11)
            text.write(" ")
    for question in rule.questions:
        _add_readings(document, question)
    document.ln(2.5)


def _add_readings(document: Document, question: Question) -> None:
    chosen = [reading.label for reading in question.readings if reading.chosen]
    others = [reading.label for reading in question.readings if not reading.chosen]
    if question.option == "board":  # the rule itself names it
        return
    document.ln(0.6)
    with document.text_columns(line_height=LINE_HEIGHT, l_margin=document.left + 4) as text:
        document.style(9.5, "B", accent=True)
        text.write(tell(say("In use: {reading}.", reading=chosen[0])) + " ")
        document.style(9.5, "I")
        text.write(tell(say("Not in use: {readings}.", readings=joined(others, "; "))))
