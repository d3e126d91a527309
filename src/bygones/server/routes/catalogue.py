"""What can be played. The home page needs only this, and none of it compiles a game."""

import os
from contextlib import suppress
from dataclasses import asdict
from functools import cache

import numpy as np
from fastapi import APIRouter

import bygones
from bygones.bots.checkpoints import usual_path
from bygones.bots.levels import NAMES, PERFECT
from bygones.core import contract, structs
from bygones.core.box import Box, PartName
from bygones.core.box.registry import find_box, game_ids
from bygones.core.errors import OptionError
from bygones.core.jit import luck
from bygones.core.options import Option
from bygones.core.play import story
from bygones.core.play.showing import picture
from bygones.core.seats import OVER
from bygones.core.setup import Position, Setup
from bygones.server.dependencies import Address, Costly, TheServices, TheThreads
from bygones.server.protocol import responses
from bygones.server.protocol.responses import Catalogue, Status
from bygones.server.replies import Json, Svg
from bygones.server.requests import (
    MAX_CHAT,
    MAX_KEYS,
    MAX_NAME,
    MAX_SUMMARIES,
    QrRequest,
    SetupRequest,
)
from bygones.server.routes.paper import qr_code
from bygones.server.tables import chat
from bygones.server.tables.reports import setup_report

router = APIRouter()

_PICTURED_TURNS = 12
_REQUESTS_A_PICTURE = 4
_PARTS: tuple[PartName, ...] = (
    "drawing",
    "gestures",
    "advice",
    "rulebook",
    "guide",
    "workshop",
    "kit",
    "position",
    "solving",
)
"""The optional parts of a game that the page has a use for."""


@router.get("/status")
async def status(services: TheServices) -> Json:
    return Json(Status(bygones.__version__, services.compiling, services.settings.address))


@router.get("/games")
def games(services: TheServices) -> Json:
    limits = asdict(services.settings.limits) | {
        "name": MAX_NAME,
        "summaries": MAX_SUMMARIES,
        "keys": MAX_KEYS,
        "chat": MAX_CHAT,
        "chat_lines": chat.MAX_LINES,
        "chat_per_minute": chat.LINES_A_MINUTE,
        "nudge_seconds": chat.NUDGE_SECONDS,
    }
    return Json(Catalogue([_game(find_box(game)) for game in game_ids()], NAMES, limits))


@router.get("/games/{game}/picture")
def game_picture(game: str) -> Svg:
    return Svg(_usual_picture(find_box(game)))


@router.post("/picture", dependencies=[Costly])
async def setup_picture(
    body: SetupRequest, services: TheServices, threads: TheThreads, address: Address
) -> Svg:
    services.allowances.spend(address, _REQUESTS_A_PICTURE)
    return Svg(await threads.run(lambda: _picture(body.setup())))


@router.post("/qr", dependencies=[Costly])
def private_qr_code(body: QrRequest) -> Svg:
    """For a link with a secret, which a URL would leave in a proxy's log."""
    return qr_code(body.text)


@router.post("/setups", dependencies=[Costly])
def check_setup(body: SetupRequest) -> Json:
    return Json(setup_report(body.setup()))


@router.post("/bots", dependencies=[Costly])
async def bots(body: SetupRequest, services: TheServices, threads: TheThreads) -> Json:
    """The levels that can take a seat at this set-up."""
    solved = await threads.run(lambda: _with_solved_table(body.setup()))
    if solved:
        with suppress(OptionError):
            await services.bots.check_levels([PERFECT], solved)
            return Json({"bots": [*NAMES, PERFECT]})
    return Json({"bots": NAMES})


def _with_solved_table(setup: Setup) -> Setup | None:
    """Most servers have none, and need not trouble a worker to find that out."""
    # `Path.exists` raises for an unreadable folder.
    return setup if setup.box.has("solving") and os.path.exists(usual_path(setup)) else None  # noqa: PTH110


@cache
def _game(box: Box) -> responses.Game:
    about = box.about
    return responses.Game(
        id=box.id,
        title=about.TITLE,
        year=about.YEAR,
        story=about.STORY,
        players=about.PLAYERS,
        seats={n: [responses.Place(*seat) for seat in about.seats(n)] for n in about.PLAYERS},
        options=[_option(option) for option in box.options.OPTIONS],
        presets={
            n: [
                responses.Preset(p.id, p.name, p.meaning, p.options) for p in box.options.presets(n)
            ]
            for n in about.PLAYERS
        },
        chance=about.HAS_CHANCE,
        parts=[part for part in _PARTS if box.has(part)],
    )


def _option(option: Option) -> responses.Option:
    return responses.Option(
        name=option.name,
        heading=option.heading,
        meaning=option.meaning,
        rule=option.rule,
        choices=[
            responses.OptionChoice(c.value, option.label(c.value), c.meaning, c.mark.value)
            for c in option.choices
        ],
        numbers=(option.numbers[0], option.numbers[-1]) if option.numbers else None,
        free=option.reader is not None,
    )


@cache
def _usual_picture(box: Box) -> str:
    return _picture(Setup.of(box.id, box.about.PLAYERS[0]))


def _picture(setup: Setup) -> str:
    """The set-up's own position, or a few turns of random play by the kernel as plain Python."""
    rules, state = setup.rules[0], structs.duplicate(setup.first_state)[0]
    scratch = np.zeros(setup.box.kernel.MAX_LEGAL, np.int64)
    number = turns = 0
    while not setup.position and turns < _PICTURED_TURNS and state.to_move != OVER:
        seat, number = state.turn, number + 1
        contract.play(rules, state, contract.pick(rules, state, luck.stream(1, number), scratch))
        turns += state.turn != seat
    return picture(setup, story.view(Position(setup, rules, state), 0))
