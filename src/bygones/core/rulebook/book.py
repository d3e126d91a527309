"""A rulebook as one table reads it. The browser, the terminal and the paper kit all show this.

Every text is plain, with no markup, and may hold a user's own words, such as a board's name.
`bygones.core.rulebook.manuscript.rulebook(setup)` makes one.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from bygones.core.options import Mark, Value
from bygones.core.rulebook.diagrams import Diagram
from bygones.core.sentences import paragraph, say

MARKS = {
    Mark.STATED: (say("Stated"), say("the source says so")),
    Mark.INFERRED: (say("Inferred"), say("it follows from what the source says")),
    Mark.RULING: (say("Our ruling"), say("our text of the source is silent, so we chose")),
}
"""Each mark's label, and what it means."""

YOURS = (say("Your board"), say("it comes from your own board, and is not ours"))
"""The same for what a user's own board decides."""

CAUTION = say("Simulation shows what plays well, not what was printed.")
UNSEEN = say("What we have not seen")
LEADS = say("What to look up")


@dataclass(frozen=True)
class Place:
    """Where the source states something."""

    paragraph: int
    topic: str
    """What that paragraph is about, by which to find it."""
    url: str
    """Empty if we know of no copy online."""


@dataclass(frozen=True)
class Clause:
    """A sentence or two of a rule, with how far the source supports it."""

    text: str
    mark: Mark
    why: str
    yours: bool = False
    """It tells of a user's own board, so show `YOURS` in place of the mark."""
    places: tuple[Place, ...] = ()
    """Only a stated clause has any."""


@dataclass(frozen=True)
class Reading:
    value: Value
    meaning: str
    mark: Mark
    chosen: bool
    options: Mapping[str, Value]
    """How to play it: the table's house rules, changed as little as this reading needs."""
    label: str
    """A few words that stand alone."""
    yours: bool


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
    house_rules: tuple[str, ...]
    """The labels of the readings in use that are not the usual ones."""

    @property
    def text(self) -> str:
        return paragraph(clause.text for clause in self.clauses)


@dataclass(frozen=True)
class Chapter:
    title: str
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class Point:
    """Something to look for in a source, and what it would settle."""

    look_for: str
    options: tuple[str, ...]
    keys: tuple[str, ...]
    """Of a board file."""
    settles: str
    """The same in a sentence for players."""


@dataclass(frozen=True)
class Lead:
    """A source that we have not seen, for a reader who can."""

    source: str
    where: str
    url: str
    points: tuple[Point, ...]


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
    """What we have not seen, and what stands in for it. It may well survive."""
    source: str
    """The citation."""
    source_url: str
    leads: tuple[Lead, ...]
    cautions: tuple[str, ...]
    """What is known to be lopsided in this set-up."""

    @property
    def rules(self) -> list[Rule]:
        return [rule for chapter in self.chapters for rule in chapter.rules]
