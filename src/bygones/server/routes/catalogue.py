"""What can be played. The home page needs only this, and none of it compiles a game."""

from dataclasses import asdict
from functools import cache
from typing import Any

import numpy as np
from fastapi import APIRouter

import bygones
from bygones.bots.levels import NAMES
from bygones.core import contract, structs
from bygones.core.box import Box, PartName
from bygones.core.box.registry import find_box, game_ids
from bygones.core.jit import luck
from bygones.core.options import Option
from bygones.core.play import story
from bygones.core.play.showing import picture
from bygones.core.seats import OVER
from bygones.core.setup import Position, Setup
from bygones.server.dependencies import Costly, TheHall
from bygones.server.replies import Json, Svg
from bygones.server.requests import MAX_NAME, MAX_SUMMARIES, SetupRequest
from bygones.server.tables.reports import setup_report

router = APIRouter()

_PICTURED_TURNS = 12
_PARTS: tuple[PartName, ...] = (
    "drawing",
    "gestures",
    "advice",
    "rulebook",
    "guide",
    "workshop",
    "kit",
)
"""The optional parts of a game that the page has a use for."""


@router.get("/status")
async def status(hall: TheHall) -> Json:
    address = hall.settings.address
    return Json({"version": bygones.__version__, "compiling": hall.compiling, "address": address})


@router.get("/games")
def games(hall: TheHall) -> Json:
    limits = {**asdict(hall.settings.limits), "name": MAX_NAME, "summaries": MAX_SUMMARIES}
    return Json(
        {"games": [_game(find_box(g)) for g in game_ids()], "bots": NAMES, "limits": limits}
    )


@router.get("/games/{game}/picture")
def game_picture(game: str) -> Svg:
    return Svg(_picture(find_box(game)))


@router.post("/setups", dependencies=[Costly])
def check_setup(body: SetupRequest) -> Json:
    return Json(setup_report(body.setup()))


@cache
def _game(box: Box) -> dict[str, Any]:
    lid = box.lid
    return {
        "id": box.id,
        "title": lid.TITLE,
        "year": lid.YEAR,
        "story": lid.STORY,
        "players": lid.PLAYERS,
        "seats": {n: [seat._asdict() for seat in lid.seats(n)] for n in lid.PLAYERS},
        "options": [_option(option) for option in box.options.OPTIONS],
        "presets": {n: box.options.presets(n) for n in lid.PLAYERS},
        "chance": lid.HAS_CHANCE,
        "parts": [part for part in _PARTS if box.has(part)],
    }


def _option(option: Option) -> dict[str, Any]:
    return {
        "name": option.name,
        "meaning": option.meaning,
        "rule": option.rule,
        "choices": option.choices,
        "numbers": option.numbers and [option.numbers[0], option.numbers[-1]],
        "free": option.reader is not None,
    }


@cache
def _picture(box: Box) -> str:
    """A few turns of random play, by the kernel as plain Python."""
    setup = Setup.of(box.id, box.lid.PLAYERS[0])
    rules, state = setup.rules[0], structs.new(box.kernel.State)[0]
    scratch = np.zeros(box.kernel.MAX_LEGAL, np.int64)
    contract.start(rules, state)
    number = turns = 0
    while turns < _PICTURED_TURNS and state.to_move != OVER:
        seat, number = state.turn, number + 1
        contract.play(rules, state, contract.pick(rules, state, luck.stream(1, number), scratch))
        turns += state.turn != seat
    return picture(setup, story.view(Position(setup, rules, state), 0))
