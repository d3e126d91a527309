"""The bots that users ask for by name."""

import math
import random
from typing import Protocol

from bygones.bots.budget import ENDLESS, Budget, checked_nodes, checked_seconds, checked_seed
from bygones.bots.budget import MAX_SECONDS as MAX_SECONDS
from bygones.bots.endgames import winning_now
from bygones.bots.lines import best_lines
from bygones.bots.perfect import require_solution
from bygones.bots.search import EVERY, SEARCHES, require_decision, search_for
from bygones.core.box import Box
from bygones.core.box.skill import Skill
from bygones.core.errors import OptionError, quoted, unknown
from bygones.core.options import whole_number
from bygones.core.play.game import Game
from bygones.core.setup import Setup

NAMES = ("random", "beginner", "casual", "strong", "expert")
"""The levels that play every game."""
QUICK_LEVELS = ("beginner", "casual")
"""Those that think so little that they can play as plain Python, while their code is compiled."""
PERFECT = "perfect"
DEFAULT_SECONDS = 1.0
MAX_THREADS = 64
TABLES_FROM_NODES = 100_000
"""An expert with fewer nodes builds no table for one game alone: that would cost more than all
of its moves."""

_PLAYOUT_LEVELS = {
    "beginner": Skill(nodes=30, temperature=0.5),
    "casual": Skill(nodes=200),
    "strong": Skill(nodes=2_000),
    "expert": Skill(nodes=20_000, capped=False),
}


class Bot(Protocol):
    def choose(self, game: Game) -> str:
        """A legal token for the seat to move. The game is left as it was."""


class LevelBot:
    def __init__(
        self, name: str, seconds: float | None, nodes: int | None, seed: int | None, threads: int
    ) -> None:
        self.name = name
        self._seconds, self._nodes, self._threads = seconds, nodes, threads
        self._random = random.Random(seed)

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"

    def choose(self, game: Game) -> str:
        """A legal token for the seat to move, by what that seat knows. The game is unchanged."""
        if not isinstance(game, Game):
            raise OptionError(f"game must be a Game, as new_game makes, not {quoted(game)}")
        if self.name == PERFECT:
            return require_solution(game.setup).choose(game)
        require_decision(game)
        moves, box = game.legal_moves(), game.setup.box
        if self.name == "random" or len(moves) == 1:
            return self._random.choice(moves)
        skill, seed = skill_of(box, self.name), self._random.getrandbits(62)
        if skill.epsilon and self._random.random() < skill.epsilon and not winning_now(game):
            return self._random.choice(moves)
        nodes = min(self._nodes or ENDLESS, skill.nodes if skill.capped else ENDLESS)
        budget = Budget(nodes, self._seconds, skill.depth, self._threads)
        uses_tables = box.has("endgame") and not skill.capped
        if uses_tables and (
            nodes >= TABLES_FROM_NODES or box.endgame.serves_every_game(game.setup)
        ):
            return best_lines(game, budget, seed)[0].token
        lines = EVERY if skill.temperature else 1
        chances = search_for(box).search(game, budget, seed, lines=lines).chances
        temperature = skill.temperature / (skill.cooling if game.players > 2 else 1)
        return self._sample(chances, temperature) if lines > 1 else next(iter(chances))

    def _sample(self, chances: dict[str, float], temperature: float) -> str:
        """By the softmax of the tokens' log-odds."""
        odds = [log_odds(chance) for chance in chances.values()]
        top = max(odds)
        weights = [math.exp((value - top) / temperature) for value in odds]
        return self._random.choices(list(chances), weights)[0]


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-9), 1 - 1e-9)
    return math.log(chance / (1 - chance))


def skill_of(box: Box, level: str) -> Skill:
    """`random` and `perfect` do not search, so any budget will do for them."""
    search = next(filter(box.has, SEARCHES), None)
    levels: dict[str, Skill] = getattr(box, search).LEVELS if search else _PLAYOUT_LEVELS
    return Skill(nodes=1) if level in ("random", PERFECT) else levels[level]


def check_level(name: str, setup: Setup | None = None) -> str:
    """The level that a user means. Raises `OptionError` if there is none, or none for `setup`."""
    level = str(name).strip().lower()
    if level not in (*NAMES, PERFECT):
        raise OptionError(unknown("bot", name, (*NAMES, PERFECT)))
    if level == PERFECT and setup is not None:
        require_solution(setup)
    return level


def bot(
    name: str,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    seed: int | None = None,
    threads: int = 1,
) -> Bot:
    """A bot for any game: `random`, `beginner`, `casual`, `strong` or `expert`.

    It thinks for at most `seconds` a move (1 by default). With a `seed`, and `nodes` in place of
    `seconds`, it repeats exactly. Levels below expert stop sooner at a limit of their own.
    `perfect` plays from the table that `bygones solve` makes, and says so if there is none.
    """
    level, seconds, nodes = check_level(name), checked_seconds(seconds), checked_nodes(nodes)
    if seconds is None and nodes is None:
        seconds = DEFAULT_SECONDS
    threads = whole_number("threads", threads, range(1, MAX_THREADS + 1))
    return LevelBot(level, seconds, nodes, checked_seed(seed), threads)
