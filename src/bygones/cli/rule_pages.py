"""A rulebook as a terminal shows it: a run of blocks to print."""

import re
from collections.abc import Iterable, Iterator
from importlib import import_module

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bygones.cli.screen import plain_console
from bygones.core.box.registry import find_box, game_ids
from bygones.core.options import Mark, Option
from bygones.core.rulebook.book import (
    CAUTION,
    LEADS,
    MARKS,
    UNSEEN,
    YOURS,
    Clause,
    Lead,
    Question,
    Reading,
    Rule,
    Rulebook,
)
from bygones.core.rulebook.manuscript import edition, rulebook
from bygones.core.rulebook.readings import question
from bygones.core.setup import Setup

_WIDTH = 100

Blocks = Iterator[RenderableType]

_STYLES = {Mark.STATED: "green", Mark.INFERRED: "bright_blue", Mark.RULING: "red"}


def show(blocks: Blocks) -> None:
    """Without the spaces with which Rich pads lines, since people save and quote rules."""
    console = plain_console()
    with console.capture() as captured:
        for block in blocks:
            console.print(block, width=min(console.width, _WIDTH))
    print(re.sub(r" +$", "", captured.get(), flags=re.M).replace("\n\n\n", "\n\n"), end="")


def shelf() -> Blocks:
    for game in game_ids():
        about = find_box(game).about
        counts = ", ".join(map(str, about.PLAYERS))
        yield Text.assemble((game, "bold"), f"  {about.TITLE} ({about.YEAR}); players: {counts}")
        yield Padding(Text(about.STORY), (0, 0, 1, 2), expand=False)
    yield "For a rulebook: bygones rules GAME"


def book(setup: Setup, *, evidence: bool) -> Blocks:
    yield Text(setup.named.title, "bold")
    yield Text(edition(setup))
    if setup.box.has("rulebook"):
        yield from _rulebook(rulebook(setup), evidence)
    else:
        yield Text(
            "\n" + (import_module(setup.box.package).__doc__ or setup.box.about.STORY).strip()
        )
    yield from _options(setup)
    if setup.box.has("rulebook") and not evidence:
        yield "\nAdd --evidence to see which rules are history and which are ours."


def reminder(setup: Setup, number: str) -> Blocks:
    """For the middle of a game: one rule, or else the game in a minute and the rules' titles."""
    if not setup.box.has("rulebook"):
        yield from book(setup, evidence=False)
        return
    whole = rulebook(setup)
    rules = {str(rule.number): rule for chapter in whole.chapters for rule in chapter.rules}
    if rule := rules.get(number):
        yield Text.assemble((f"Rule {number}. {rule.title}\n", "bold"), rule.text)
        return
    yield _hanging(("-", step) for step in whole.start)
    titles = "; ".join(f"{number} {rule.title}" for number, rule in rules.items())
    yield Text(f"\nType rules N for one of these: {titles}.")


def _rulebook(book: Rulebook, evidence: bool) -> Blocks:
    yield from map(Text, book.cautions)
    if evidence:
        yield _heading("The marks")
        yield _hanging((_tag(mark), meaning) for mark, (_, meaning) in MARKS.items())
    yield _heading("In one minute")
    yield _hanging((f"{n}.", step) for n, step in enumerate(book.start, 1))
    for chapter in book.chapters:
        yield _heading(chapter.title)
        for rule in chapter.rules:
            changed = f" (house rule: {'; '.join(rule.house_rules)})" if rule.house_rules else ""
            yield Text.assemble((f"Rule {rule.number}. {rule.title}", "bold"), changed)
            yield from _evidence(rule) if evidence else [_indented(Text(rule.text))]
            yield from _diagrams(rule)
            yield ""
    yield _heading("History")
    for paragraph in book.history:
        yield Text(paragraph + "\n")
    yield f"{UNSEEN}:"
    yield _hanging(("-", loss) for loss in book.lost)
    yield Text(f"\nSource: {book.source}\n{book.source_url}".rstrip())
    if book.leads:
        yield _heading(LEADS)
    for lead in book.leads:
        yield from _lead(lead)
    if evidence:
        yield f"{CAUTION} The browser's rulebook links to all the findings."


def _lead(lead: Lead) -> Blocks:
    yield Text.assemble((lead.source, "bold"), f". {lead.where}\n{lead.url}".rstrip())
    rows = []
    for point in lead.points:
        names = [f"--rule {name}" for name in point.options]
        names += [f"board key {key}" for key in point.keys]
        rows.append(("-", Text.assemble(point.look_for, (f"\nSettles: {', '.join(names)}", "dim"))))
    yield _hanging(rows)
    yield ""


def _diagrams(rule: Rule) -> Blocks:
    for diagram in rule.diagrams:
        if diagram.setup.box.has("terminal"):
            part = diagram.setup.box.terminal
            yield ""
            yield _indented(Text(diagram.caption, "italic"))
            yield _indented(part.draw(diagram.setup, diagram.view))


def _evidence(rule: Rule) -> Blocks:
    yield _hanging(
        (_mark(clause), Text.assemble(clause.text, (_grounds(clause), "dim")))
        for clause in rule.clauses
    )
    for asked in rule.questions:
        yield _indented(Text(f"\n{asked.meaning}:"))
        yield _readings(asked, marked=True)
        if asked.finding:
            yield _indented(Text(f"In simulation: {asked.finding}"), 4)


def _grounds(clause: Clause) -> str:
    lines = [f"Why: {clause.why}"]
    lines += [f"Source, paragraph {place.paragraph}: {place.topic}" for place in clause.places]
    lines += {place.url for place in clause.places if place.url}
    return "".join(f"\n{line}" for line in lines)


def _options(setup: Setup) -> Blocks:
    yield _heading("Options")
    yield "Choose with --rule NAME=VALUE, here or in any command. A star marks those in use."
    for option in setup.box.options.OPTIONS:
        title = f" (rule {option.rule}): {option.meaning}{_other_values(option)}"
        yield Text.assemble("\n", (option.name, "bold"), title)
        yield _readings(question(setup, option), marked=False)


def _other_values(option: Option) -> str:
    if option.numbers:
        return f"; any number from {option.numbers[0]} to {option.numbers[-1]}"
    return "; or the path of a board file" if option.name == "board" else ""


def _readings(asked: Question, *, marked: bool) -> RenderableType:
    return _hanging(
        (
            f"{'*' if reading.chosen else ' '} {asked.option}={reading.value}",
            Text.assemble(reading.meaning, " ", _mark(reading) if marked else ""),
        )
        for reading in asked.readings
    )


def _heading(title: str) -> Text:
    return Text.assemble("\n", (title.upper(), "bold"), "\n")


def _mark(marked: Clause | Reading) -> Text:
    return Text(f"[{YOURS[0]}]") if marked.yours else _tag(marked.mark)


def _tag(mark: Mark) -> Text:
    return Text(f"[{MARKS[mark][0]}]", _STYLES[mark])


def _indented(block: RenderableType, indent: int = 2) -> RenderableType:
    return Padding(block, (0, 0, 0, indent), expand=False)


def _hanging(rows: Iterable[tuple[Text | str, Text | str]], indent: int = 2) -> RenderableType:
    """Paragraphs that wrap beside their labels."""
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return _indented(table, indent)
