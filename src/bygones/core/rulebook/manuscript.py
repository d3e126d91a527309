"""Reads a game's `rulebook.toml`, keeping what holds for one set-up.

Any table in that file may have `when = "players=3,4 target!=0"`, and is left out unless every
condition holds. Any text may have `{blanks}`. Conditions and blanks name `players`, an option, or
one of the facts that the game's `rulebook` part works out.

A `stated` clause lists its `paragraphs` of the source, which count the file's `topics` from 1.
"""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any

from bygones.core.box import Box
from bygones.core.errors import IllegalTokenError, OptionError
from bygones.core.events import Event
from bygones.core.options import Mark, cautions, changes, read_pairs
from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.rulebook.book import Chapter, Clause, Lead, Place, Point, Rule, Rulebook
from bygones.core.rulebook.diagrams import Diagram
from bygones.core.rulebook.readings import question, varied
from bygones.core.sentences import joined, paragraph, say
from bygones.core.setup import Setup
from bygones.core.templates import argument_names

Table = Mapping[str, Any]

CODE_KEYS = {"when", "rules", "after", "play", "options", "keys", "url", "source_url"}
"""What stands under these is not for reading, and so is not translated."""


@cache
def manuscript(box: Box) -> Table:
    return tomllib.loads(
        (files(box.module_of("rulebook").rpartition(".")[0]) / "rulebook.toml").read_text("utf-8")
    )


def _facts(setup: Setup) -> dict[str, object]:
    """All that conditions and blanks may name."""
    return {
        "players": setup.players,
        "board_name": setup.board.name if setup.board else "",
        "own_board": "yes" if setup.custom_board else "no",
        "order": joined((seat.name for seat in setup.seats), ", "),
        **setup.options,
        **setup.box.rulebook.facts(setup),
    }


def tailored(setup: Setup) -> Table:
    """The manuscript with only what holds for a set-up, and its blanks filled."""
    text: Table = _tailored(manuscript(setup.box), _facts(setup))
    return text


def rulebook(setup: Setup) -> Rulebook:
    """Raises `OptionError` for a game that has none."""
    text = tailored(setup)
    return Rulebook(
        title=setup.named.title,
        edition=edition(setup),
        start=texts(text["start"]),
        chapters=tuple(
            Chapter(title, tuple(_rule(setup, rule, text) for rule in rules))
            for title, rules in groupby(text["rule"], key=lambda rule: rule["chapter"])
        ),
        history=texts(text["history"]),
        lost=texts(text["lost"]),
        source=text["source"],
        source_url=text.get("source_url", ""),
        leads=tuple(_lead(setup, lead) for lead in text.get("lead", ())),
        cautions=tuple(cautions(setup.box.options.OPTIONS, setup.options, setup.players)),
    )


def seating(setup: Setup) -> str:
    if not setup.board or (setup.named.variant and not setup.custom_board):
        return say("For {players} players.", players=setup.players)
    board = setup.board.name
    return say("For {players} players, on the board “{board}”.", players=setup.players, board=board)


def edition(setup: Setup) -> str:
    changed = setup.house_rules
    rules = joined(changed, "; ")
    house = say("House {count:rule|rules}: {rules}.", count=len(changed), rules=rules)
    return paragraph([seating(setup), house if changed else ""])


def _holds(when: str, facts: Mapping[str, object]) -> bool:
    for condition in when.split():
        name, _, values = condition.partition("=")
        if (str(facts[name.removesuffix("!")]) in values.split(",")) == name.endswith("!"):
            return False
    return True


def _tailored(text: Any, facts: Mapping[str, object]) -> Any:
    if isinstance(text, str):
        line = " ".join(text.split())
        return say(line, **{name: facts[name] for name in sorted(argument_names(line))})
    if isinstance(text, dict):
        words = {k: v if k in CODE_KEYS else _tailored(v, facts) for k, v in text.items()}
        return words | ({"rules": text["rules"].format_map(facts)} if "rules" in text else {})
    if isinstance(text, list):
        kept = (t for t in text if not isinstance(t, dict) or _holds(t.get("when", ""), facts))
        return [_tailored(item, facts) for item in kept]
    return text


def texts(entries: list[str | Table]) -> tuple[str, ...]:
    """One that has a condition is a table."""
    return tuple(entry if isinstance(entry, str) else entry["text"] for entry in entries)


def _lead(setup: Setup, lead: Table) -> Lead:
    points = tuple(_point(setup, point) for point in lead["point"])
    return Lead(lead["source"], lead["where"], lead.get("url", ""), points)


def _point(setup: Setup, point: Table) -> Point:
    declared = {option.name: option for option in setup.box.options.OPTIONS}
    names, keys = tuple(point.get("options", ())), tuple(point.get("keys", ()))
    settled = [
        say("“{option}” (rule {rule})", option=declared[name].heading, rule=declared[name].rule)
        for name in names
    ]
    sentences = [
        say("It would settle {options}.", options=settled) if names else "",
        say("You can copy it into the workshop.") if keys else "",
    ]
    return Point(point["look_for"], names, keys, paragraph(sentences))


def _rule(setup: Setup, rule: Table, text: Table) -> Rule:
    findings = text["findings"]
    options = [option for option in setup.box.options.OPTIONS if option.rule == rule["number"]]
    return Rule(
        number=rule["number"],
        title=rule["title"],
        clauses=tuple(_clause(clause, text) for clause in rule["clause"]),
        diagrams=tuple(_diagrams(setup, rule.get("example", ()))),
        questions=tuple(question(setup, o, findings.get(o.name, "")) for o in options),
        house_rules=tuple(
            one for one in changes(options, setup.options) if one in setup.house_rules
        ),
    )


def _clause(clause: Table, text: Table) -> Clause:
    if "yours" in clause:
        return Clause(clause["yours"], Mark.RULING, clause["why"], yours=True)
    mark = next(mark for mark in Mark if mark.value in clause)
    places = tuple(
        Place(number, text["topics"][number - 1], text.get("source_url", ""))
        for number in clause.get("paragraphs", ())
    )
    return Clause(clause[mark.value], mark, clause["why"], places=places)


def _diagrams(setup: Setup, examples: list[Table]) -> Iterator[Diagram]:
    for example in examples:
        try:
            yield replay(setup, example)
        except (IllegalTokenError, OptionError):
            continue  # these house rules do not allow it


def replay(setup: Setup, example: Table) -> Diagram:
    """Play an example under the table's options, but for its own `players` and `rules`.

    Its `after` tokens set the scene, and the engine tells what its `play` tokens do. Either may be
    a table with the tokens for each number of players.
    """
    rules = {**setup.options, **read_pairs(example.get("rules", "").split())}
    game = Game(varied(setup, rules, example.get("players")))
    for token in _tokens(example.get("after", ""), game.setup.players):
        game.play(token)
    seat = game.turn
    events: list[Event] = []
    for token in _tokens(example.get("play", ""), game.setup.players):
        game.play(token)
        events += game.events(seat=seat)
    caption = paragraph([example["caption"], *(event.text for event in story.details(events))])
    return Diagram(caption, game.setup, game.view(seat), tuple(events))


def _tokens(written: str | Mapping[str, str], players: int) -> list[str]:
    return (written if isinstance(written, str) else written[str(players)]).split()
