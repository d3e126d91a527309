"""Rulebooks, guided first games, and what simulation found."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from bygones.core.box import Box
from bygones.core.box.registry import find_box, find_named
from bygones.core.errors import BygonesError
from bygones.core.events import Event
from bygones.core.languages import cache_by_language
from bygones.core.play import story
from bygones.core.rulebook.book import CAUTION, MARKS, YOURS, Rule
from bygones.core.rulebook.findings import findings_html
from bygones.core.rulebook.guide import LEARNER, Play, guide
from bygones.core.rulebook.manuscript import rulebook
from bygones.core.sentences import say
from bygones.service import frames, variations
from bygones.service.encoding import told
from bygones.service.protocol.requests import SetupRequest
from bygones.service.routes.routing import Answer, Call, Routes, as_json

routes = Routes()


@routes.add("POST rulebook")
async def read_rulebook(call: Call) -> Answer:
    return await call.run_by_size(_book, call.body(SetupRequest))


@routes.add("GET games/{game}/guide")
async def read_guide(call: Call, game: str) -> Answer:
    if (named := find_named(game)).variant:
        raise BygonesError(say("There is no lesson for {game}.", game=named.title))
    return as_json(await call.run(lambda: _guide(find_box(game))))


@routes.add("GET findings")
async def read_findings(call: Call) -> Answer:
    return as_json({"html": await call.run(findings_html)})


def _book(body: SetupRequest) -> Answer:
    setup = body.setup()
    book = rulebook(setup)
    marks = {mark.value: words for mark, words in MARKS.items()}
    return as_json(
        {
            **vars(book),
            "game": setup.box.id,
            "chapters": [
                {"title": chapter.title, "rules": list(map(_rule, chapter.rules))}
                for chapter in book.chapters
            ],
            "marks": marks | ({"yours": YOURS} if setup.custom_board else {}),
            "caution": CAUTION,
        }
    )


def _rule(rule: Rule) -> dict[str, Any]:
    diagrams = [{"caption": diagram.caption, "svg": diagram.svg()} for diagram in rule.diagrams]
    return {**vars(rule), "diagrams": diagrams}


@cache_by_language()
def _guide(box: Box) -> object:
    setup, lessons, farewell = guide(box)
    plays = _plays([play for lesson in lessons for play in lesson.plays])
    whole = {
        "players": setup.players,
        "rules": setup.changed_options,
        "panels": frames.panels(setup),
        "frame": frames.frame(lessons[0].plays[0].before, LEARNER),
        "lessons": [
            {"say": lesson.say, "rule": lesson.rule, "plays": [next(plays) for _ in lesson.plays]}
            for lesson in lessons
        ],
        "farewell": farewell,
    }
    return told(whole, variations.voice(setup, you=LEARNER))


def _plays(plays: list[Play]) -> Iterator[dict[str, Any]]:
    """A turn can span lessons, and its summary grows with each play."""
    for seat, turn in groupby(plays, lambda play: int(play.before.state.turn)):
        so_far: list[Event] = []
        for before, code, after, gestures in turn:
            events = story.events(before, code, after, LEARNER)
            so_far += events
            yield {
                "seat": seat,
                "summary": story.summary(so_far),
                "gestures": gestures,
                "events": events,
                "frame": frames.frame(after, LEARNER),
            }
