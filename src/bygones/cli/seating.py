"""The bots in a terminal game's seats."""

import secrets
from pathlib import Path

from bygones.bots.levels import NAMES, PERFECT, QUICK_LEVELS, Bot, bot, check_level, skill_of
from bygones.core.errors import OptionError, unknown
from bygones.core.jit.entries import compiling_in_background
from bygones.core.play.game import Game
from bygones.core.play.seating import HUMAN


class _Seated:
    def __init__(self, name: str, chooser: Bot) -> None:
        self._name, self._chooser = name, chooser

    def choose(self, game: Game) -> str:
        with compiling_in_background(self._name in QUICK_LEVELS):
            return self._chooser.choose(game)


class _Guest:
    """A user's own bot. It gets a copy of the game, and its faults are told in one line."""

    def __init__(self, name: str, game: Game, seed: int) -> None:
        from bygones.cli.lab_flags import find_bots_in
        from bygones.lab.entrants import read_entrant

        find_bots_in(Path())
        self._entrant = read_entrant(name)
        self._chooser = self._entrant.make(game.setup.box, seed)

    def choose(self, game: Game) -> str:
        self._entrant.move(self._chooser, trial := game.copy())
        return trial.history[-1]


def is_own_bot(kind: str) -> bool:
    return ":" in kind


def seat_bot(game: Game, kind: str, seed: int | None, seconds: float | None) -> Bot:
    if is_own_bot(kind) or "@" in kind:
        return _Guest(kind, game, secrets.randbits(62) if seed is None else seed)
    if kind not in (*NAMES, PERFECT):
        raise OptionError(f"{unknown('seat', kind, (HUMAN, *NAMES))}, or your own as module:name")
    check_level(kind, game.setup)
    # A clock would not repeat, so a seeded bot counts nodes unless it is given a time.
    counts = seed is not None and not seconds and kind != "random"
    nodes = skill_of(game.setup.box, kind).nodes if counts else None
    return _Seated(kind, bot(kind, seconds=seconds, nodes=nodes, seed=seed))
