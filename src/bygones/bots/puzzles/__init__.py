"""Puzzles: positions with one clearly best answer. See `docs/puzzles.md`."""

from importlib.resources import files
from typing import Literal

import msgspec

from bygones.core.box import Box
from bygones.core.options import Value
from bygones.core.play.game import Game
from bygones.core.sentences import say
from bygones.core.setup import Setup

Goal = Literal["win", "survive", "odds", "better"]
"""The last is for a player's own mistake, where any move as good as the answer will do."""


class Puzzle(msgspec.Struct, frozen=True):
    position: str
    rules: dict[str, Value]
    """The options that are not the game's defaults."""
    players: int
    answer: list[str]
    """The solver's tokens, with the replies between them, for as long as each is the only one."""
    goal: Goal
    turns: int
    """To win: in how many of the solver's own turns. Otherwise 0."""
    theme: str
    difficulty: int
    """From 1 to 5."""

    def start(self, box: Box) -> Game:
        return Game(Setup.of(box.id, self.players, {**self.rules, "position": self.position}))


def shipped(box: Box, name: str) -> list[Puzzle]:
    """Those of a game, or of one of its variants."""
    file = files(box.package) / "puzzles" / f"{name}.json"
    return msgspec.json.decode(file.read_bytes(), type=list[Puzzle]) if file.is_file() else []


def task(goal: Goal, turns: int) -> str:
    return {
        "win": say("Win in {turns:one turn|# turns}.", turns=turns),
        "survive": say("Find the only move that does not lose."),
        "odds": say("Luck has the last word. Find the move with the best odds."),
        "better": say("There was a better move here. Find it."),
    }[goal]
