"""A rulebook as one table reads it. The browser, the terminal and the paper kit all show this.

Every text is plain, with no markup, and may hold a user's own words, such as a board's name.
`bygones.core.rulebook.manuscript.rulebook(setup)` makes one.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from bygones.core.options import Mark, Value
from bygones.core.rulebook.diagrams import Diagram

MARKS = {
    Mark.STATED: ("Stated", "the source says so"),
    Mark.INFERRED: ("Inferred", "it follows from what the source says"),
    Mark.RULING: ("Our ruling", "the source is silent or lost, so we chose"),
}
"""Each mark's label, and what it means."""

CAUTION = "Simulation shows what plays well, not what was printed. More in docs/findings.md."


@dataclass(frozen=True)
class Clause:
    """A sentence or two of a rule, with how far the source supports it."""

    text: str
    mark: Mark
    why: str


@dataclass(frozen=True)
class Reading:
    value: Value
    meaning: str
    mark: Mark
    chosen: bool
    options: Mapping[str, Value]
    """How to play it: the table's house rules, changed as little as this reading needs."""


@dataclass(frozen=True)
class Question:
    """An option, as the readings between which it chooses."""

    option: str
    meaning: str
    readings: tuple[Reading, ...]
    finding: str
    """What simulation found, if anything. Show it with `CAUTION`."""


@dataclass(frozen=True)
class Rule:
    number: int
    """The number that events and refusals cite."""
    title: str
    clauses: tuple[Clause, ...]
    diagrams: tuple[Diagram, ...]
    questions: tuple[Question, ...]
    unoffered: tuple[str, ...]
    """Other readings, which the engine cannot play."""

    @property
    def text(self) -> str:
        return " ".join(clause.text for clause in self.clauses)


@dataclass(frozen=True)
class Chapter:
    title: str
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class Rulebook:
    title: str
    edition: str
    """Whom this copy is for: the player count, the board and any house rules."""
    start: tuple[str, ...]
    """The one-minute start, step by step."""
    chapters: tuple[Chapter, ...]
    history: tuple[str, ...]
    """Paragraphs."""
    lost: tuple[str, ...]
    """What has not survived, and what stands in for it."""
    source: str
    """The citation."""

    @property
    def rules(self) -> list[Rule]:
        return [rule for chapter in self.chapters for rule in chapter.rules]
