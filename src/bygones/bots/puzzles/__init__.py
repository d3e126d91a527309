"""Puzzles: positions with one clearly best answer. See `docs/puzzles.md`."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal

import msgspec

from bygones.core.box.registry import Named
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
    then: list[str]
    """Of a win, one way from the end of the answer to the end of the game."""
    goal: Goal
    turns: int
    """To win: in how many of the solver's own turns. Otherwise 0."""
    theme: str
    difficulty: int
    """From 1 to 5."""

    def start(self, setup: Setup) -> Game:
        """Under the set-up that it was found for."""
        return Game(setup.starting_at(self.position))


def file_of(named: Named) -> Traversable:
    return files(named.box.package) / "puzzles" / f"{named.id}.json"


def shipped(named: Named) -> list[Puzzle]:
    file = file_of(named)
    return msgspec.json.decode(file.read_bytes(), type=list[Puzzle]) if file.is_file() else []


def task(goal: Goal, turns: int) -> str:
    return {
        "win": say("Win in {turns:one turn|# turns}.", turns=turns),
        "survive": say("Only one move holds out. Find it."),
        "odds": say("Luck has the last word. Find the move with the best odds."),
        "better": say("There was a better move here. Find it."),
    }[goal]
