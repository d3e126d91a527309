"""A rulebook as a terminal shows it: a run of blocks to print."""

import re
from collections.abc import Iterable, Iterator
from importlib import import_module

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bygones.cli.screen import plain_console
from bygones.core.box.registry import all_named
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
from bygones.core.sentences import joined, paragraph, say, tell
from bygones.core.setup import Setup

_WIDTH = 100

Blocks = Iterator[RenderableType]

_STYLES = {Mark.STATED: "green", Mark.INFERRED: "bright_blue", Mark.RULING: "red"}


def show(blocks: Blocks) -> None:
    """Without the spaces with which Rich pads lines, since people save and quote rules."""
    console = plain_console()
    with console.capture() as captured:
        for block in blocks:
            console.print(
                _text(block) if isinstance(block, str) else block, width=min(console.width, _WIDTH)
            )
    print(re.sub(r" +$", "", captured.get(), flags=re.M).replace("\n\n\n", "\n\n"), end="")


def shelf() -> Blocks:
    for named in all_named():
        about, variant = named.box.about, named.variant
        counts = [str(count) for count in ([variant.players] if variant else about.PLAYERS)]
        title = named.title if variant else joined([named.title, f"({about.YEAR})"], " ")
        if story := variant.story if variant else about.STORY:
            players = say("{game}, for {counts:or} players", game=title, counts=counts)
            yield _text((named.id, "bold"), "  ", players)
            yield Padding(_text(story), (0, 0, 1, 2), expand=False)
    yield say("For a rulebook: bygones rules GAME")


def book(setup: Setup, *, evidence: bool) -> Blocks:
    yield _text((setup.named.title, "bold"))
    yield edition(setup)
    if setup.box.has("rulebook"):
        yield from _rulebook(rulebook(setup), evidence)
    else:
        yield "\n" + (import_module(setup.box.package).__doc__ or setup.box.about.STORY).strip()
    yield from _options(setup)
    if setup.box.has("rulebook") and not evidence:
        yield _text("\n", say("Add --evidence to see which rules are history and which are ours."))


def reminder(setup: Setup, number: str) -> Blocks:
    """For the middle of a game: one rule, or else the game in a minute and the rules' titles."""
    if not setup.box.has("rulebook"):
        yield from book(setup, evidence=False)
        return
    whole = rulebook(setup)
    rules = {str(rule.number): rule for chapter in whole.chapters for rule in chapter.rules}
    if rule := rules.get(number):
        yield _text((_title(rule), "bold"), "\n", rule.text)
        return
    yield _hanging(("-", step) for step in whole.start)
    titles = "; ".join(f"{number} {tell(rule.title)}" for number, rule in rules.items())
    yield _text("\n", say("Type rules N for one of these: {rules}.", rules=titles))


def _rulebook(book: Rulebook, evidence: bool) -> Blocks:
    yield from book.cautions
    if evidence:
        yield _heading(say("The marks"))
        yield _hanging((_tag(mark), meaning) for mark, (_, meaning) in MARKS.items())
    yield _heading(say("In one minute"))
    yield _hanging((f"{n}.", step) for n, step in enumerate(book.start, 1))
    for chapter in book.chapters:
        yield _heading(chapter.title)
        for rule in chapter.rules:
            changed = say("(house rule: {rules})", rules=joined(rule.house_rules, "; "))
            yield _text((_title(rule), "bold"), " ", changed if rule.house_rules else "")
            yield from _evidence(rule) if evidence else [_indented(_text(rule.text))]
            yield from _diagrams(rule)
            yield ""
    yield _heading(say("History"))
    for told in book.history:
        yield _text(told, "\n")
    yield _text(UNSEEN, ":")
    yield _hanging(("-", loss) for loss in book.lost)
    yield _text("\n", joined([say("Source: {source}", source=book.source), book.source_url], "\n"))
    if book.leads:
        yield _heading(LEADS)
    for lead in book.leads:
        yield from _lead(lead)
    if evidence:
        yield paragraph([CAUTION, say("The browser's rulebook links to all the findings.")])


def _title(rule: Rule) -> str:
    return say("Rule {number}. {title}", number=rule.number, title=rule.title)


def _lead(lead: Lead) -> Blocks:
    yield _text((lead.source, "bold"), ". ", joined([lead.where, lead.url], "\n"))
    rows = []
    for point in lead.points:
        names = [f"--rule {name}" for name in point.options]
        names += [say("board key {key}", key=key) for key in point.keys]
        settles = say("Settles: {names}", names=joined(names, ", "))
        rows.append(("-", _text(point.look_for, "\n", (settles, "dim"))))
    yield _hanging(rows)
    yield ""


def _diagrams(rule: Rule) -> Blocks:
    for diagram in rule.diagrams:
        if diagram.setup.box.has("terminal"):
            yield ""
            yield _indented(_text((diagram.caption, "italic")))
            yield _indented(diagram.setup.box.terminal.draw(diagram.setup, diagram.view))


def _evidence(rule: Rule) -> Blocks:
    yield _hanging(
        (_mark(clause), _text(clause.text, "\n", (_grounds(clause), "dim")))
        for clause in rule.clauses
    )
    for asked in rule.questions:
        yield _indented(_text("\n", asked.meaning, ":"))
        yield _readings(asked, marked=True)
        if asked.finding:
            yield _indented(_text(say("In simulation: {finding}", finding=asked.finding)), 4)


def _grounds(clause: Clause) -> str:
    lines = [say("Why: {why}", why=clause.why)]
    lines += [
        say("Source, paragraph {number}: {topic}", number=place.paragraph, topic=place.topic)
        for place in clause.places
    ]
    return joined([*lines, *{place.url for place in clause.places}], "\n")


def _options(setup: Setup) -> Blocks:
    yield _heading(say("Options"))
    yield say("Choose with --rule NAME=VALUE, here or in any command. A star marks those in use.")
    for option in setup.box.options.OPTIONS:
        meaning = joined([option.meaning, _other_values(option)], "; ")
        title = say("(rule {rule}): {meaning}", rule=option.rule, meaning=meaning)
        yield _text("\n", (option.name, "bold"), " ", title)
        yield _readings(question(setup, option), marked=False)


def _other_values(option: Option) -> str:
    if numbers := option.numbers:
        return say("any number from {first} to {last}", first=numbers[0], last=numbers[-1])
    return say("or the path of a board file") if option.name == "board" else ""


def _readings(asked: Question, *, marked: bool) -> RenderableType:
    return _hanging(
        (
            f"{'*' if reading.chosen else ' '} {asked.option}={reading.value}",
            _text(reading.meaning, " ") + (_mark(reading) if marked else ""),
        )
        for reading in asked.readings
    )


def _text(*parts: str | tuple[str, str]) -> Text:
    """Told in the spoken language. A pair is a text and its style."""
    pairs = ((part, "") if isinstance(part, str) else part for part in parts)
    return Text.assemble(*((tell(text), style) for text, style in pairs))


def _heading(title: str) -> Text:
    return _text("\n", (tell(title).upper(), "bold"), "\n")


def _mark(marked: Clause | Reading) -> Text:
    return _text("[", YOURS[0], "]") if marked.yours else _tag(marked.mark)


def _tag(mark: Mark) -> Text:
    return Text(f"[{tell(MARKS[mark][0])}]", _STYLES[mark])


def _indented(block: RenderableType, indent: int = 2) -> RenderableType:
    return Padding(block, (0, 0, 0, indent), expand=False)


def _hanging(rows: Iterable[tuple[Text | str, Text | str]]) -> RenderableType:
    """Paragraphs that wrap beside their labels."""
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*(_text(cell) if isinstance(cell, str) else cell for cell in row))
    return _indented(table)
