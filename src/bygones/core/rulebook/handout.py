"""The words of a game's hand-out: the `[handout]` of its manuscript, and its one-minute start."""

from dataclasses import dataclass, replace

from bygones.core.errors import OptionError
from bygones.core.options import Mark, cautions
from bygones.core.rulebook.manuscript import seating, tailored, texts
from bygones.core.sentences import joined, paragraph, say
from bygones.core.setup import Setup


@dataclass(frozen=True)
class Handout:
    date: str
    tagline: str
    story: str
    edition: str
    steps: tuple[str, ...]
    more: tuple[str, ...]
    """The rules that a first game may need beyond its `steps`."""
    house_rules: str
    """All that differs from the usual game, and whose each difference is."""
    cautions: tuple[str, ...]
    theirs: tuple[str, ...]
    """What the source gives."""
    ours: tuple[str, ...]
    source: str
    tokens: int
    """How far into a game its picture is."""


def handout(setup: Setup) -> Handout:
    text = tailored(setup)
    if not (brief := text.get("handout")):
        raise OptionError(f"the rulebook of {setup.box.about.TITLE} has no [handout]")
    own = Handout(
        date=brief["date"],
        tagline=brief["tagline"],
        story=brief["story"],
        edition=seating(setup),
        steps=texts(text["start"]),
        more=texts(brief["more"]),
        house_rules=_house_rules(setup),
        cautions=tuple(cautions(setup.box.options.OPTIONS, setup.options, setup.players)),
        theirs=texts(brief["theirs"]),
        ours=texts(brief["ours"]),
        source=text["source"],
        tokens=brief["tokens"],
    )
    if not (variant := setup.named.variant):
        return own
    # It has the game's rules, but none of its history.
    own = replace(own, date="", tagline="", theirs=(), ours=(), source="")
    return replace(own, story=variant.story, house_rules=joined(setup.house_rules, "; "))


def _house_rules(setup: Setup) -> str:
    changed = setup.changed_options
    theirs: list[str] = []
    ours: list[str] = []
    for option in setup.box.options.OPTIONS:
        if option.name in changed and option.name != "board":
            value = changed[option.name]
            stated = any(one.value == value and one.mark is Mark.STATED for one in option.choices)
            (theirs if stated else ours).append(option.label(value))
    return paragraph(
        [
            say("The source's: {rules}.", rules=joined(theirs, "; ")) if theirs else "",
            say("Ours: {rules}.", rules=joined(ours, "; ")) if ours else "",
        ]
    )
