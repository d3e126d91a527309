"""What simulation found, in players' words. `docs/findings.md` has the figures and the method."""

from collections.abc import Iterator
from html import escape

from bygones.core.box import Box
from bygones.core.box.registry import find_box, game_ids
from bygones.core.options import PLAYS_BEST
from bygones.core.rulebook.book import CAUTION
from bygones.core.rulebook.manuscript import manuscript, tailored
from bygones.core.sentences import say, tell
from bygones.core.setup import Setup

_QUESTION = say(
    "The sources leave some rules open. So bots played thousands of games under the readings that "
    "contradict no stated rule. We looked for fair seats, few draws, good length and real choices."
)
_LIMITS = say(
    "A reading that makes a poor game may still be the one that was sold. The boards are our "
    "reconstructions, bots are not people, and several readings were often too close to call."
)


def findings_html() -> str:
    """In the spoken language. Each game's heading has the game's id."""
    boxes = (box for box in map(find_box, game_ids()) if box.has("rulebook"))
    return "".join(
        [
            _element("h1", say("Which is the best game?")),
            _element("p", _QUESTION),
            _element("p", _LIMITS, CAUTION),
            *(part for box in boxes if manuscript(box)["findings"] for part in _section(box)),
        ]
    )


def _section(box: Box) -> Iterator[str]:
    yield f'<h2 id="{box.id}">{escape(box.about.TITLE)}</h2>'
    yield _element("h3", PLAYS_BEST)
    plain = say("No other reading played clearly better than the plain one.")
    for players in box.about.PLAYERS:
        best = (one.meaning for one in box.options.presets(players) if one.name == PLAYS_BEST)
        yield _element("p", next(best, plain), say("For {players} players.", players=players))
    yield _element("h3", say("What a reading changes"))
    found = tailored(Setup.of(box.id, box.about.PLAYERS[0]))["findings"]
    for option in box.options.OPTIONS:
        if option.name in found:
            rule = say("“{option}” (rule {rule})", option=option.heading, rule=option.rule)
            yield _element("p", found[option.name], rule)


def _element(name: str, words: str, lead: str = "") -> str:
    bold = f"<b>{escape(tell(lead))}</b> " if lead else ""
    return f"<{name}>{bold}{escape(tell(words))}</{name}>"
