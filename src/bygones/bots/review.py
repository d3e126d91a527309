"""A game gone over afterwards: how the chances ran, the worst moves, and how much was luck.

A chance is a seat's expected share of the game, from 0 to 1: a draw or a tie counts as a share.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from bygones.bots.hints import reason_for
from bygones.bots.levels import skill_of
from bygones.bots.search import EVERY, Budget, search_for
from bygones.core.contract import share
from bygones.core.errors import BygonesError
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE

MAX_TOKENS = 10_000
DEFAULT_SECONDS = 120.0
_MISTAKES_SHOWN = 5
_GRADES = (0.15, "blunder"), (0.05, "mistake"), (0.01, "slip")
"""By the least chance that a move must lose to earn each name."""


@dataclass(frozen=True)
class Point:
    length: int
    """How many tokens had been played."""
    chances: list[float]


@dataclass(frozen=True)
class Decision:
    """A move for which there was a choice, judged by what its player knew."""

    number: int
    """Its index in the history, and so the length of the game before it."""
    seat: int
    token: str
    chance: float
    best: str
    best_chance: float
    loss: float
    grade: str
    """`slip`, `mistake`, `blunder`, or empty for a good move."""
    reason: str
    """Why `best` is better; empty for a good move."""


@dataclass(frozen=True)
class Summary:
    """One seat's game."""

    decisions: int
    loss: float
    """The chance that its moves gave away, in all."""
    luck: float
    """The chance that spins and draws gave it, in all, beyond what average ones would."""


@dataclass(frozen=True)
class Review:
    points: list[Point]
    """At the start, wherever a player was to move, and at the end."""
    decisions: list[Decision]
    mistakes: list[Decision]
    """The few that lost most, the worst first."""
    seats: list[Summary]
    has_chance: bool
    """Whether the game has spins or draws."""

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def review(
    game: Game,
    *,
    seconds: float = DEFAULT_SECONDS,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Go over a game. The graph shows the referee's view, so keep it from a game's own players.

    The result repeats exactly unless `seconds`, for the whole review, cut searches short.
    `progress` is told how many tokens are done, and of how many.
    """
    if game.length > MAX_TOKENS:
        raise BygonesError(f"a review takes up to {MAX_TOKENS:,} tokens, not {game.length:,}")
    judge = _Judge(game, seconds / (game.length + 1), seed)
    walker, luck = game.copy(0), [0.0] * game.players
    points, decisions = [], []
    for number, token in enumerate(game.history):
        if number == 0 or walker.to_move != CHANCE:
            points.append(judge.point(walker))
        if walker.to_move == CHANCE:
            luck = [old + new for old, new in zip(luck, judge.luck(walker, token), strict=True)]
        elif len(walker.legal_moves()) > 1:
            decisions.append(judge.decision(walker, token))
        walker.play(token)
        if progress:
            progress(number + 1, game.length)
    points.append(judge.point(walker))
    mistakes = sorted((d for d in decisions if d.grade), key=lambda d: -d.loss)
    losses = [[d.loss for d in decisions if d.seat == seat] for seat in range(game.players)]
    seats = [Summary(len(own), sum(own, 0.0), gain) for own, gain in zip(losses, luck, strict=True)]
    return Review(
        points, decisions, mistakes[:_MISTAKES_SHOWN], seats, game.setup.box.lid.HAS_CHANCE
    )


def standing(game: Game, budget: Budget, seed: int) -> list[float]:
    """Each seat's chance as the referee sees it, or its share of a finished game."""
    if game.to_move is not None:
        return search_for(game.setup.box).estimate(game, budget, seed)
    _, rules, state = game.timeline.position()
    return [float(share(rules, state, seat)) for seat in range(game.players)]


class _Judge:
    def __init__(self, game: Game, seconds_a_token: float, seed: int) -> None:
        self._box, self._seconds, self._seed = game.setup.box, seconds_a_token, seed

    def _budget(self, level: str, searches: int) -> Budget:
        skill = skill_of(self._box, level)
        return Budget(skill.nodes, self._seconds / searches, skill.depth)

    def point(self, game: Game) -> Point:
        return Point(game.length, standing(game, self._budget("strong", 2), self._seed))

    def decision(self, game: Game, token: str) -> Decision:
        """A move is called bad only if a second, deeper look agrees."""
        first = self._decision(game, token, self._budget("strong", 2))
        return self._decision(game, token, self._budget("expert", 1)) if first.grade else first

    def _decision(self, game: Game, token: str, budget: Budget) -> Decision:
        seat = game.timeline.words[0]
        chances = search_for(self._box).search(game, budget, self._seed, lines=EVERY).chances
        best = next(iter(chances))
        loss = max(chances[best] - chances[token], 0.0)
        grade = next((name for least, name in _GRADES if loss >= least), "")
        reason = reason_for(game, best) if grade else ""
        return Decision(
            game.length, seat, token, chances[token], best, chances[best], loss, grade, reason
        )

    def luck(self, game: Game, token: str) -> list[float]:
        """How far `token` beat the mean of all outcomes, which is 0 on average by any estimate."""
        odds = game.chances()
        budget = self._budget("beginner", len(odds))
        luck = [0.0] * game.players
        for outcome, probability in odds.items():
            trial = game.copy()
            trial.play(outcome)
            for seat, chance in enumerate(standing(trial, budget, self._seed)):
                luck[seat] += chance * ((outcome == token) - probability)
        return luck
