"""The bots that users ask for by name."""

import math
import random
from typing import Protocol

from bygones.bots.search import ENDLESS, EVERY, SEARCHES, Budget, search_for
from bygones.core.box import Box
from bygones.core.box.skill import Skill
from bygones.core.errors import BygonesError, OptionError, unknown
from bygones.core.options import whole_number
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE

NAMES = ("random", "beginner", "casual", "strong", "expert")
DEFAULT_SECONDS = 1.0
MAX_SECONDS = 3600
MAX_THREADS = 64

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
        require_decision(game)
        moves = game.legal_moves()
        if self.name == "random" or len(moves) == 1:
            return self._random.choice(moves)
        skill = skill_of(game.setup.box, self.name)
        nodes = min(self._nodes or ENDLESS, skill.nodes if skill.capped else ENDLESS)
        budget = Budget(nodes, self._seconds, skill.depth, self._threads)
        search = search_for(game.setup.box).search
        chances = search(
            game, budget, self._random.getrandbits(62), lines=EVERY if skill.temperature else 1
        ).chances
        if not skill.temperature:
            return next(iter(chances))
        odds = [_log_odds(chance) for chance in chances.values()]
        top = max(odds)
        likelihoods = [math.exp((value - top) / skill.temperature) for value in odds]
        return self._random.choices(list(chances), likelihoods)[0]


def require_decision(game: Game) -> None:
    if game.to_move is None or game.to_move == CHANCE:
        now = "the game is over" if game.to_move is None else "a spin or a draw comes first"
        raise BygonesError(f"there is no move to choose: {now}")


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-9), 1 - 1e-9)
    return math.log(chance / (1 - chance))


def skill_of(box: Box, level: str) -> Skill:
    search = next(filter(box.has, SEARCHES), None)
    levels: dict[str, Skill] = getattr(box, search).LEVELS if search else _PLAYOUT_LEVELS
    return levels[level]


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
    """
    level = str(name).strip().lower()
    if level not in NAMES:
        raise OptionError(unknown("bot", name, NAMES))
    if seconds is not None and not (
        isinstance(seconds, int | float) and 0 < seconds <= MAX_SECONDS
    ):
        raise OptionError(f"seconds must be above 0 and at most {MAX_SECONDS}, not {seconds!r}")
    if nodes is not None:
        nodes = whole_number("nodes", nodes, range(1, ENDLESS + 1))
    elif seconds is None:
        seconds = DEFAULT_SECONDS
    threads = whole_number("threads", threads, range(1, MAX_THREADS + 1))
    return LevelBot(level, seconds, nodes, None if seed is None else int(seed), threads)
