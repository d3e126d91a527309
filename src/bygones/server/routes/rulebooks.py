"""Rulebooks and guided first games."""

from functools import cache
from typing import Any

from fastapi import APIRouter

from bygones.core.box import Box
from bygones.core.box.registry import find_box
from bygones.core.play import story
from bygones.core.rulebook.book import CAUTION, MARKS, Rule
from bygones.core.rulebook.guide import LEARNER, Lesson, guide
from bygones.core.rulebook.manuscript import rulebook
from bygones.core.rulebook.readings import house_rules
from bygones.core.setup import Setup
from bygones.server import frames
from bygones.server.dependencies import Costly, TheHall
from bygones.server.replies import Json
from bygones.server.requests import SetupRequest

router = APIRouter(dependencies=[Costly])


@router.post("/rulebook")
async def read_rulebook(body: SetupRequest, hall: TheHall) -> Json:
    return Json(await hall.threads.run(lambda: _book(body.setup())))


@router.get("/games/{game}/guide")
async def read_guide(game: str, hall: TheHall) -> Json:
    return Json(await hall.threads.run(lambda: _guide(find_box(game))))


def _book(setup: Setup) -> dict[str, Any]:
    book = rulebook(setup)
    return {
        **vars(book),
        "chapters": [
            {"title": chapter.title, "rules": list(map(_rule, chapter.rules))}
            for chapter in book.chapters
        ],
        "marks": {mark.value: words for mark, words in MARKS.items()},
        "caution": CAUTION,
    }


def _rule(rule: Rule) -> dict[str, Any]:
    diagrams = [{"caption": diagram.caption, "svg": diagram.svg()} for diagram in rule.diagrams]
    return {**vars(rule), "diagrams": diagrams}


@cache
def _guide(box: Box) -> dict[str, Any]:
    setup, lessons, farewell = guide(box)
    return {
        "players": setup.players,
        "rules": house_rules(setup),
        "panels": frames.panels(setup),
        "frame": frames.frame(lessons[0].plays[0].before, LEARNER),
        "lessons": [
            {"say": lesson.say, "rule": lesson.rule, "plays": _plays(lesson)} for lesson in lessons
        ],
        "farewell": farewell,
    }


def _plays(lesson: Lesson) -> list[dict[str, Any]]:
    return [
        {
            "gestures": gestures,
            "events": story.events(before, code, after, LEARNER),
            "frame": frames.frame(after, LEARNER),
        }
        for before, code, after, gestures in lesson.plays
    ]
