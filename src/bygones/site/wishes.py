"""What a site is to offer."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bygones.core.boards import Board, read_board_file
from bygones.core.box import Box
from bygones.core.box.registry import find_box, game_ids
from bygones.core.errors import FileError, OptionError, unknown
from bygones.core.languages import best_language, languages
from bygones.core.options import option_name, read_pairs
from bygones.core.play.game import local_setup
from bygones.core.setup import Setup

MOST_BOARDS = 50


@dataclass(frozen=True)
class Wishes:
    games: Sequence[str]
    languages: Sequence[str]
    """The first is for a reader whose browser asks for none of them."""
    usual: Mapping[str, dict[str, Any]]
    """By game, the way to play that comes first, as a `Choice` of `page/choice.js`."""
    boards: Sequence[Board]

    @staticmethod
    def of(
        games: Sequence[str] = (),
        codes: Sequence[str] = (),
        readings: Sequence[str] = (),
        rules: Sequence[str] = (),
        files: Sequence[str] = (),
    ) -> "Wishes":
        """As `bygones site` takes them. No games or no languages means all of them."""
        boxes = list(dict.fromkeys(map(find_box, games or game_ids())))
        spoken = list(dict.fromkeys(map(_code, codes or languages())))
        if len(files) > MOST_BOARDS:
            raise OptionError(f"a site takes at most {MOST_BOARDS} boards")
        boards = [_board(file, boxes) for file in files]
        named = dict(_for_games(readings, boxes, "reading", _readings_of))
        ruled = list(_for_games(rules, boxes, "option", _options_of))
        usual = {}
        for box in boxes:
            own = next(({"board": board} for board in boards if board.box == box), {})
            options = read_pairs([rule for of, rule in ruled if of == box])
            if own or options or box in named:
                setup = _usual(box, named.get(box), own, options)
                usual[box.id] = _choice(setup)
                boards += filter(None, [setup.custom_board])
        return Wishes([box.id for box in boxes], spoken, usual, boards)


def _code(wish: str) -> str:
    if language := best_language([wish]):
        return language.code
    raise OptionError(unknown("language", wish, languages()))


def _board(file: str, boxes: Sequence[Box]) -> Board:
    board = read_board_file(file)
    if board.box not in boxes:
        raise FileError(f"is for {board.box.id}, which --games leaves out", source=file)
    return board


def _readings_of(box: Box) -> list[str]:
    return [one.id for players in box.about.PLAYERS for one in box.options.presets(players)]


def _options_of(box: Box) -> list[str]:
    return [option.name for option in box.options.OPTIONS]


def _for_games(
    wishes: Sequence[str], boxes: Sequence[Box], what: str, names_of: Callable[[Box], list[str]]
) -> Iterator[tuple[Box, str]]:
    """A wish that does not begin with `GAME:` is for each game that knows its name."""
    for whole in wishes:
        found = re.fullmatch(r"([^:=]*):(.*)", whole, re.S)
        meant, wish = ([find_box(found[1])], found[2]) if found else (boxes, whole)
        if meant[0] not in boxes:
            raise OptionError(f"{whole} is for {meant[0].id}, which --games leaves out")
        name = option_name(wish.partition("=")[0])
        knowing = [box for box in meant if name in map(option_name, names_of(box))]
        if not knowing:
            known = dict.fromkeys(one for box in meant for one in names_of(box))
            raise OptionError(unknown(what, wish.partition("=")[0], known))
        yield from ((box, wish) for box in knowing)


def _usual(
    box: Box, reading: str | None, own: Mapping[str, object], options: Mapping[str, object]
) -> Setup:
    """For the fewest players who can play so."""
    refusals = []
    for players in box.about.PLAYERS:
        presets = {option_name(one.id): one.options for one in box.options.presets(players)}
        preset = {} if reading is None else presets.get(option_name(reading))
        try:
            if preset is not None:
                return local_setup(box.id, players, {**preset, **own, **options})
        except OptionError as error:
            refusals.append(error)
    raise refusals[0]


def _choice(setup: Setup) -> dict[str, Any]:
    choice = {"game": setup.box.id, "players": setup.players, "options": setup.changed_options}
    if not setup.custom_board:
        return choice
    options = {name: value for name, value in setup.changed_options.items() if name != "board"}
    return choice | {"options": options, "board": setup.custom_board.to_toml()}
