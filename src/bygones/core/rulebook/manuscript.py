"""Reads a game's `rulebook.toml`, keeping what holds for one set-up.

Any table in that file may have `when = "players=3,4 target!=0"`, and is left out unless every
condition holds. Any text may have `{blanks}`. Conditions and blanks name `players`, an option, or
one of the facts that the game's `rulebook` part works out.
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
from bygones.core.options import Mark, read_pairs
from bygones.core.play.game import Game
from bygones.core.rulebook.book import Chapter, Clause, Rule, Rulebook
from bygones.core.rulebook.diagrams import Diagram
from bygones.core.rulebook.readings import house_rules, question, varied
from bygones.core.sentences import listing
from bygones.core.setup import Setup

Table = Mapping[str, Any]


@cache
def manuscript(box: Box) -> Table:
    return tomllib.loads(
        (files(box.module_of("rulebook").rpartition(".")[0]) / "rulebook.toml").read_text("utf-8")
    )


def rulebook(setup: Setup) -> Rulebook:
    """Raises `OptionError` for a game that has none."""
    part = setup.box.rulebook
    board = setup.board.name if setup.board else ""
    order = ", ".join(seat.name for seat in setup.seats)
    common = {"players": setup.players, "board_name": board, "order": order}
    facts = {**common, **setup.options, **part.facts(setup)}
    text = _tailored(manuscript(setup.box), facts)
    return Rulebook(
        title=setup.box.lid.TITLE,
        edition=edition(setup),
        start=tuple(step["text"] for step in text["start"]),
        chapters=tuple(
            Chapter(title, tuple(_rule(setup, rule, text["findings"]) for rule in rules))
            for title, rules in groupby(text["rule"], key=lambda rule: rule["chapter"])
        ),
        history=tuple(text["history"]),
        lost=tuple(text["lost"]),
        source=text["source"],
    )


def edition(setup: Setup) -> str:
    board = f", on the board “{setup.board.name}”" if setup.board else ""
    changed = [f"{name}={value}" for name, value in house_rules(setup).items() if name != "board"]
    with_rules = f", with {listing(changed)}" if changed else ""
    return f"For {setup.players} players{board}{with_rules}."


def holds(when: str, facts: Mapping[str, object]) -> bool:
    for condition in when.split():
        name, _, values = condition.partition("=")
        if (str(facts[name.removesuffix("!")]) in values.split(",")) == name.endswith("!"):
            return False
    return True


def _tailored(text: Any, facts: Mapping[str, object]) -> Any:
    if isinstance(text, str):
        return " ".join(text.split()).format_map(facts)
    if isinstance(text, dict):
        return {key: _tailored(value, facts) for key, value in text.items()}
    if isinstance(text, list):
        kept = (t for t in text if not isinstance(t, dict) or holds(t.get("when", ""), facts))
        return [_tailored(item, facts) for item in kept]
    return text


def _rule(setup: Setup, rule: Table, findings: Table) -> Rule:
    options = [option for option in setup.box.options.OPTIONS if option.rule == rule["number"]]
    return Rule(
        number=rule["number"],
        title=rule["title"],
        clauses=tuple(_clause(clause) for clause in rule["clause"]),
        diagrams=tuple(_diagrams(setup, rule.get("example", ()))),
        questions=tuple(question(setup, o, findings.get(o.name, "")) for o in options),
        unoffered=tuple(rule.get("unoffered", ())),
    )


def _clause(clause: Table) -> Clause:
    mark = next(mark for mark in Mark if mark.value in clause)
    return Clause(clause[mark.value], mark, clause["why"])


def _diagrams(setup: Setup, examples: list[Table]) -> Iterator[Diagram]:
    for example in examples:
        try:
            yield replay(setup, example)
        except (IllegalTokenError, OptionError):
            continue  # these house rules do not allow it


def replay(setup: Setup, example: Table) -> Diagram:
    """Play an example under the table's options, but for its own `players` and `rules`.

    Its `after` tokens set the scene, and the engine tells what its `play` tokens do.
    """
    rules = {**setup.options, **read_pairs(example.get("rules", "").split())}
    game = Game(varied(setup, rules, example.get("players")))
    for token in example.get("after", "").split():
        game.play(token)
    seat = game.turn
    events: list[Event] = []
    for token in example.get("play", "").split():
        game.play(token)
        events += game.events(seat=seat)
    caption = " ".join([example["caption"], *(event.text for event in events)])
    return Diagram(caption, game.setup, game.view(seat), tuple(events))
