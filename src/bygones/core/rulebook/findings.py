"""What simulation found, in players' words. `docs/findings.md` has the figures and the method."""

from collections.abc import Iterator
from html import escape

from bygones.core.box import Box
from bygones.core.box.registry import find_box, game_ids
from bygones.core.findings import Holds, KeptStudy, Reading, Run, main_study, shares
from bygones.core.options import PLAYS_BEST
from bygones.core.rulebook.book import CAUTION
from bygones.core.rulebook.manuscript import manuscript, tailored
from bygones.core.sentences import paragraph, say, tell
from bygones.core.setup import Setup

_QUESTION = say(
    "The sources leave some rules open. So bots played thousands of games under the readings that "
    "contradict no stated rule. We looked for fair seats, few draws, good length and real choices."
)
_LIMITS = say(
    "A reading that makes a poor game may still be the one that was sold. The boards are our "
    "reconstructions, bots are not people, and several readings were often too close to call."
)
_METHOD = say(
    "Each reading was played by weaker bots, and again by bots that think ten times as much. We "
    "trust a finding only if both agree. Each percentage is good to about 3 points."
)
_SEATS = {
    Holds.NO: say("In the plain reading, no seat has a clear edge."),
    Holds.DEPENDS: say("In the plain reading, whether a seat has an edge depends on the players."),
    Holds.YES: say("In the plain reading, the seats are not equal."),
}
_BETTER = {
    Holds.NO: say("No other reading that we tried played clearly better."),
    Holds.DEPENDS: say("Whether another reading plays better depends on the players."),
    Holds.YES: say("Another reading played better, with both kinds of bots."),
}
_STRENGTHS = say("Weaker bots"), say("Stronger bots")
_COLUMNS = say("Share by seat, %"), say("Games drawn"), say("Turns in all")


def findings_html() -> str:
    """In the spoken language. Each game's heading has the game's id."""
    boxes = (box for box in map(find_box, game_ids()) if box.has("rulebook"))
    return "".join(
        [
            _element("h1", say("Which is the best game?")),
            _element("p", _QUESTION),
            _element("p", _METHOD),
            _element("p", _LIMITS, CAUTION),
            *(part for box in boxes if manuscript(box)["findings"] for part in _section(box)),
        ]
    )


def _section(box: Box) -> Iterator[str]:
    yield f'<h2 id="{box.id}">{escape(box.about.TITLE)}</h2>'
    for players in box.about.PLAYERS:
        if study := main_study(box.package, players):
            yield from _verdict(box, players, study)
    yield _element("h3", say("What a reading changes"))
    found = tailored(Setup.of(box.id, box.about.PLAYERS[0]))["findings"]
    for option in box.options.OPTIONS:
        if option.name in found:
            rule = say("“{option}” (rule {rule})", option=option.heading, rule=option.rule)
            yield _element("p", found[option.name], rule)


def _verdict(box: Box, players: int, study: KeptStudy) -> Iterator[str]:
    plain, *others = box.options.presets(players)
    yield _element("h3", say("With {players} players", players=players))
    yield _element("p", paragraph([_SEATS[study.plain.uneven], _BETTER[study.has_better]]))
    groups = [_rows(plain.name, study.plain)]
    for preset in others:
        if preset.name == PLAYS_BEST:
            flaw = say("Its seats are not equal.") if study.best.uneven is Holds.YES else ""
            yield _element("p", paragraph([preset.meaning, flaw]), say("{name}:", name=PLAYS_BEST))
            groups.append(_rows(PLAYS_BEST, study.best))
    head = "".join(_element("th", title) for title in _COLUMNS)
    yield f"<table><thead><tr><td></td>{head}</tr></thead>{''.join(groups)}</table>"


def _rows(name: str, reading: Reading) -> str:
    title = f'<tr><th colspan="{1 + len(_COLUMNS)}" scope="rowgroup">{escape(tell(name))}</th></tr>'
    return f"<tbody>{title}{''.join(map(_row, _STRENGTHS, reading.runs))}</tbody>"


def _row(strength: str, run: Run) -> str:
    cells = (
        "\N{NO-BREAK SPACE}· ".join(f"{share.value:.0f}" for share in shares(run)),
        say("{share:.0%}", share=run["draws"].value / 100),
        f"{run['turns'].value:.0f}",
    )
    figures = "".join(_element("td", cell) for cell in cells)
    return f'<tr><th scope="row">{escape(tell(strength))}</th>{figures}</tr>'


def _element(name: str, words: str, lead: str = "") -> str:
    bold = f"<b>{escape(tell(lead))}</b> " if lead else ""
    return f"<{name}>{bold}{escape(tell(words))}</{name}>"
