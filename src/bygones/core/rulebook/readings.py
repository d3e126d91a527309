"""An option as a question to the source, and how a table could play each answer."""

from collections.abc import Mapping

from bygones.core.errors import OptionError
from bygones.core.options import Choice, Option, Value
from bygones.core.rulebook.book import Question, Reading
from bygones.core.sentences import say
from bygones.core.setup import CUSTOM, Setup


def varied(setup: Setup, rules: Mapping[str, Value], players: int | None = None) -> Setup:
    """The same game under other `rules`, in which `CUSTOM` stands for the board of `setup`."""
    board = {"board": setup.board} if rules.get("board") == CUSTOM else {}
    return Setup.of(setup.box.id, players or setup.players, {**rules, **board})


def question(setup: Setup, option: Option, finding: str = "") -> Question:
    chosen, choices = setup.options[option.name], option.choices
    if chosen not in (choice.value for choice in choices):
        choices += (Choice(chosen, say("as you have set it")),)
    readings = tuple(
        Reading(
            choice.value,
            choice.meaning,
            choice.mark,
            chosen=choice.value == chosen,
            options=_way(setup, {option.name: choice.value}),
            label=option.label(choice.value),
            yours=choice.value == CUSTOM,
        )
        for choice in choices
    )
    return Question(option.name, option.meaning, readings, finding)


def _way(setup: Setup, reading: dict[str, Value]) -> dict[str, Value]:
    """Some readings need a preset's help, and some cannot go with the table's house rules."""
    presets = setup.box.options.presets(setup.players)
    for kept in setup.changed_options, {}:
        for preset in presets:
            try:
                return varied(setup, {**kept, **preset.options, **reading}).changed_options
            except OptionError:
                continue
    return reading
