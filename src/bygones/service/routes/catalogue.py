"""What can be played. The home page needs only this, and none of it compiles a game."""

import os
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from typing import Any, Literal

import numpy as np
from msgspec.structs import replace

import bygones
from bygones.bots.checkpoints import usual_path
from bygones.bots.ladder import ladder_of
from bygones.bots.levels import PERFECT
from bygones.core import contract, structs
from bygones.core.box import Box, PartName
from bygones.core.box.registry import all_named, find_box, find_named
from bygones.core.errors import OptionError
from bygones.core.jit import luck
from bygones.core.languages import Language, cache_by_language, languages, spoken
from bygones.core.options import Option, Variant
from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.play.showing import picture
from bygones.core.seats import OVER
from bygones.core.sentences import say
from bygones.core.setup import Position, Setup
from bygones.service.protocol import responses
from bygones.service.protocol.requests import (
    MAX_CHAT,
    MAX_KEYS,
    MAX_NAME,
    MAX_SUMMARIES,
    SetupRequest,
)
from bygones.service.protocol.responses import Catalogue, Status
from bygones.service.routes.routing import Answer, Call, Routes, as_json, as_svg
from bygones.service.tables import chat
from bygones.service.tables.reports import setup_report

routes = Routes()

_PICTURED_TURNS = 12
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


@routes.add("GET status", cost=0)
async def status(call: Call) -> Answer:
    online, address = call.status
    return as_json(Status(bygones.__version__, sorted(call.runner.compiling), address, online))


@routes.add("GET languages", cost=0)
async def list_languages(call: Call) -> Answer:
    return as_json(responses.Languages(list(map(_language, languages().values()))))


def _language(language: Language) -> responses.Language:
    locale = language.locale
    name = locale.get_language_name() or language.code
    direction: Literal["ltr", "rtl"] = "rtl" if locale.text_direction == "rtl" else "ltr"
    return responses.Language(language.code, name[0].upper() + name[1:], direction)


@routes.add("GET messages", cost=0)
async def page_messages(call: Call) -> Answer:
    return await call.run(lambda: as_json(responses.Messages(spoken().page_messages)))


@routes.add("GET games", cost=0)
async def games(call: Call) -> Answer:
    limits = asdict(call.rooms.limits) | {
        "name": MAX_NAME,
        "summaries": MAX_SUMMARIES,
        "keys": MAX_KEYS,
        "chat": MAX_CHAT,
        "chat_lines": chat.MAX_LINES,
        "chat_per_minute": chat.LINES_A_MINUTE,
        "nudge_seconds": chat.NUDGE_SECONDS,
    }
    games = [_game(named.box) for named in all_named() if not named.variant]
    variants = [_variant(named.box, named.variant) for named in all_named() if named.variant]
    return as_json(Catalogue(games, variants, call.rooms.bots.offered, limits))


@routes.add("GET games/{game}/picture", cost=0)
async def game_picture(call: Call, game: str) -> Answer:
    return as_svg(_usual_picture(find_named(game).id))


@routes.add("POST picture", cost=5)
async def setup_picture(call: Call) -> Answer:
    return as_svg(await call.run(lambda: _picture(call.body(SetupRequest).setup())))


@routes.add("POST setups")
async def check_setup(call: Call) -> Answer:
    return await call.run(lambda: as_json(setup_report(call.body(SetupRequest).setup())))


@routes.add("POST bots")
async def bots(call: Call) -> Answer:
    """The levels that can take a seat at this set-up."""
    if solved := await call.run(lambda: _if_solved(call.body(SetupRequest).setup())):
        with suppress(OptionError):
            await call.rooms.bots.check_levels([PERFECT], solved)
            return as_json({"bots": [*call.rooms.bots.offered, PERFECT]})
    return as_json({"bots": call.rooms.bots.offered})


def _if_solved(setup: Setup) -> Game | None:
    """Most hosts have no solved table, and need not trouble a worker to find that out."""
    # `Path.exists` raises for an unreadable folder.
    return Game(setup) if setup.box.has("solving") and os.path.exists(usual_path(setup)) else None  # noqa: PTH110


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
                responses.Preset(p.id, p.name, p.meaning, p.options, p.offered)
                for p in box.options.presets(n)
            ]
            for n in about.PLAYERS
        },
        chance=about.HAS_CHANCE,
        parts=[*filter(box.has, _PARTS), *(["ladder"] if ladder_of(box) else [])],
    )


def _variant(box: Box, variant: Variant) -> responses.Game:
    """The lesson, the ladder and the boards are the game's own."""
    game, players = _game(box), variant.players
    usual = responses.Preset(variant.id, variant.name, say("The usual rules."), {}, True)
    return replace(
        game,
        id=variant.id,
        title=variant.name,
        story=variant.story,
        players=[players],
        options=[one for one in game.options if one.name not in (*variant.options, "board")],
        presets={players: [usual]},
        parts=[part for part in game.parts if part not in ("guide", "ladder")],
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


@cache_by_language()
def _usual_picture(game: str) -> str:
    return _picture(Setup.of(game, find_box(game).about.PLAYERS[0]))


def _picture(setup: Setup) -> str:
    """The set-up's own position, or a few turns of random play by the kernel as plain Python."""
    rules, state = setup.rules[0], structs.duplicate(setup.first_state)[0]
    scratch = np.zeros(setup.box.kernel.MAX_LEGAL, np.int64)
    number = turns = 0
    while not setup.position and turns < _PICTURED_TURNS and state.to_move != OVER:
        seat, number = state.turn, number + 1
        fate: Any = np.int64(luck.stream(1, number))  # or a browser's NumPy would use 32 bits
        contract.play(rules, state, contract.pick(rules, state, fate, scratch))
        turns += state.turn != seat
    return picture(setup, story.view(Position(setup, rules, state), 0))
