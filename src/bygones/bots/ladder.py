"""A game's ladder: a row of bots in even steps, from the `ladder.json` in its folder."""

import random
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple

import msgspec

from bygones.bots.budget import Budget
from bygones.bots.levels import NAMES, bot, skill_of
from bygones.bots.search import EVERY, search_for
from bygones.core.box import Box
from bygones.core.play.game import Game

FILE = "ladder.json"
_TOP_EFFORT = 3
"""The expert gets so many times the nodes of `strong`, so that no phone waits for it."""


class Rung(msgspec.Struct, frozen=True):
    strength: float
    value: float
    """Its rating or, where choices are judged, its score."""
    margin: float
    """Half of the value's 95% interval. For a rating, that of its step from the rung below."""
    games: int


class Ladder(msgspec.Struct, frozen=True):
    format: Literal[1]
    judged_by: Literal["results", "choices"]
    """Where luck swamps results, a player is told how well they chose."""
    method: str
    levels: dict[str, Any]
    """The levels as they were measured."""
    rungs: tuple[Rung, ...]


@cache
def ladder_of(box: Box) -> Ladder | None:
    file = files(box.package) / FILE
    return msgspec.json.decode(file.read_bytes(), type=Ladder) if file.is_file() else None


class RungBot:
    """`strength` 2.25 plays a quarter of its moves as level 3 of `NAMES`, and the rest as level 2.

    It counts nodes, so it is as strong on a phone as on a server.
    """

    def __init__(self, strength: float, seed: int | None = None) -> None:
        self._strength, self._random = strength, random.Random(seed)

    def choose(self, game: Game) -> str:
        box, level = game.setup.box, NAMES[int(self._strength + self._random.random())]
        nodes = min(skill_of(box, level).nodes, _TOP_EFFORT * skill_of(box, "strong").nodes)
        return bot(level, nodes=nodes, seed=self._random.getrandbits(62)).choose(game)


class Choices(NamedTuple):
    """Winning chances, summed over a seat's choices, above those of the worst move each time."""

    taken: float
    offered: float

    @property
    def score(self) -> float | None:
        """100 for the best move every time, and 0 for the worst. Large stakes count for more."""
        return 100 * self.taken / self.offered if self.offered else None


def judge_choices(game: Game, seat: int) -> Choices:
    box, walker, taken, offered = game.setup.box, game.copy(0), 0.0, 0.0
    skill = skill_of(box, "strong")
    for token in game.history:
        if walker.to_move == seat and len(walker.legal_moves()) > 1:
            budget = Budget(skill.nodes, None, skill.depth)
            chances = search_for(box).search(walker, budget, 0, lines=EVERY).chances
            worst = min(chances.values())
            taken += chances[token] - worst
            offered += max(chances.values()) - worst
        walker.play(token)
    return Choices(taken, offered)
