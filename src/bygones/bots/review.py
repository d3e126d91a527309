"""A game gone over afterwards: how the chances ran, the worst moves, and how much was luck.

A chance is a seat's expected share of the game, from 0 to 1: a draw or a tie counts as a share.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any

from bygones.bots.analysis import judge, winning_chances
from bygones.bots.budget import Budget, checked_nodes, checked_seconds, checked_seed
from bygones.bots.endgames import winning_now
from bygones.bots.hints import reason_for
from bygones.bots.levels import log_odds, skill_of
from bygones.bots.lines import Line, played_out
from bygones.bots.wording import explain, in_words
from bygones.core.errors import BygonesError
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE
from bygones.core.sentences import Voice, tell

MAX_TOKENS = 10_000
_MISTAKES_SHOWN = 5
_GRADES = (0.15, "blunder"), (0.05, "mistake"), (0.01, "slip")
"""By the least chance that a move must lose to earn each name."""
_MISSED_WIN = "missed win"
"""For a move that passes over a win in one, though it loses too little for a grade of its own."""
_LEAST_LOSS = _GRADES[-1][0]
_HORIZON_ERROR = 0.05
_HORIZON_ERROR_IN_LOG_ODDS = 1.0
_FULL_BUDGET_MOVES = 100
"""A longer game shares out the nodes of this many moves, which bounds the time of any review."""
_FIRST_LOOK = 10
"""The first look at a move has this fraction of the nodes."""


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
    """`slip`, `mistake`, `blunder` or `missed win`; empty for a good move, or if it cannot tell."""
    reason: str
    """Why `best` is better. This and all that follow `turn` are empty without a grade."""
    turn: int
    """The number of its turn in the record."""
    missed_win: bool = False
    """Whether `best` would have won in that turn."""
    label: str = ""
    """The move in players' words."""
    best_label: str = ""
    line: tuple[str, ...] = ()
    """The move, and the play that punishes it."""
    best_line: tuple[str, ...] = ()
    text: str = ""
    """The whole judgement in a few sentences."""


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
    """The few that lost most, the worst first, and then every other missed win."""
    seats: list[Summary]
    has_chance: bool
    """Whether the game has spins or draws."""

    def as_json(self, voice: Voice | None = None) -> dict[str, Any]:
        """Without a `voice`, seats go by their colours."""

        def plain(value: object) -> object:
            if isinstance(value, tuple):
                return list(value)
            return tell(value, voice) if isinstance(value, str) else value

        return asdict(self, dict_factory=lambda pairs: {key: plain(v) for key, v in pairs})


def review(
    game: Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Go over a game. The graph shows the referee's view, so keep it from a game's own players.

    `nodes` is for each deep look at a move. The result repeats exactly unless `seconds`, for the
    whole review, cut searches short. `progress` is told how many tokens are done, and of how many.
    """
    if game.length > MAX_TOKENS:
        raise BygonesError(f"a review takes up to {MAX_TOKENS:,} tokens, not {game.length:,}")
    reviewer = Reviewer(
        game, checked_seconds(seconds), checked_nodes(nodes), checked_seed(seed) or 0
    )
    turn_numbers = [turn.number for turn in game.turns() for _ in range(turn.start, turn.stop)]
    walker, luck = game.copy(0), [0.0] * game.players
    points, decisions = [], []
    for number, token in enumerate(game.history):
        if number == 0 or walker.to_move != CHANCE:
            points.append(reviewer.point(walker))
        if walker.to_move == CHANCE:
            luck = [old + new for old, new in zip(luck, reviewer.luck(walker, token), strict=True)]
        elif len(walker.legal_moves()) > 1:
            decisions.append(reviewer.decision(walker, token, turn_numbers[number]))
        walker.play(token)
        if progress:
            progress(number + 1, game.length)
    points.append(reviewer.point(walker))
    graded = sorted((d for d in decisions if d.grade), key=lambda d: -d.loss)
    mistakes = [d for place, d in enumerate(graded) if place < _MISTAKES_SHOWN or d.missed_win]
    losses = [[d.loss for d in decisions if d.seat == seat] for seat in range(game.players)]
    seats = [Summary(len(own), sum(own, 0.0), gain) for own, gain in zip(losses, luck, strict=True)]
    return Review(points, decisions, mistakes, seats, game.setup.box.about.HAS_CHANCE)


def _can_tell(played: Line, best: Line) -> bool:
    """Whether a loss is beyond the error of a search that stops at a horizon."""
    if played.proved and best.proved:
        return True
    if played.chance < 0.5 or (played.chance == 0.5 and not played.proved):
        return best.chance - played.chance >= _HORIZON_ERROR
    # A move that leaves its player ahead may win too, by a way that is too long to see. And a
    # small lead may come to no more than a proved draw.
    gap = log_odds(best.chance) - log_odds(played.chance)
    return (
        not best.proved
        and gap >= _HORIZON_ERROR_IN_LOG_ODDS
        and best.chance - played.chance >= _HORIZON_ERROR
    )


class Reviewer:
    """Judges the positions of one game, with budgets that suit its length."""

    def __init__(
        self, game: Game, seconds: float | None = None, nodes: int | None = None, seed: int = 0
    ) -> None:
        box = game.setup.box
        expert, beginner = skill_of(box, "expert"), skill_of(box, "beginner")
        moves = sum(mover.to_move != CHANCE for mover in game.timeline.movers())
        nodes = nodes or max(expert.nodes * _FULL_BUDGET_MOVES // max(moves, _FULL_BUDGET_MOVES), 1)
        each = seconds and seconds / (game.length + 1) / 2
        self._deep = Budget(nodes, each, expert.depth)
        self._first = Budget(max(nodes // _FIRST_LOOK, 1), each, expert.depth)
        self._glance = Budget(beginner.nodes, each, beginner.depth)
        self._has_horizon = box.has("lookahead")
        self._seed = seed

    def point(self, game: Game) -> Point:
        return Point(game.length, winning_chances(game, self._first, self._seed))

    def decision(self, game: Game, token: str, turn: int) -> Decision:
        """A move gets a grade only if two looks, one much deeper, agree that it loses."""
        played, best = self._compare(game, token, self._first)
        wins, code = winning_now(game), game.setup.box.codes[token]
        missed_win = bool(wins) and code not in wins
        grade = ""
        if missed_win or best.chance - played.chance >= _LEAST_LOSS:
            played, best = self._compare(game, token, self._deep)
            grade = self._grade(played, best) or (_MISSED_WIN if missed_win else "")
        loss = best.chance - played.chance
        facts = played.token, played.chance, best.token, best.chance, loss
        decision = Decision(game.length, game.turn, *facts, grade, "", turn)
        if not grade:
            return decision
        played, best = played_out(game, played), played_out(game, best)
        return replace(
            decision,
            reason=reason_for(game, best.token),
            missed_win=missed_win,
            label=in_words(game, token),
            best_label=in_words(game, best.token),
            line=tuple(played.tokens),
            best_line=tuple(best.tokens),
            text=explain(game, played, best, missed_win=missed_win),
        )

    def _compare(self, game: Game, token: str, budget: Budget) -> tuple[Line, Line]:
        """The move that was played and the best one, searched side by side to the same depth."""
        (best,) = judge(game, budget, self._seed)
        if best.token == token:
            return best, best
        codes = game.setup.box.codes
        pair = judge(game, budget, self._seed, lines=2, among=[codes[token], codes[best.token]])
        played = next(line for line in pair if line.token == token)
        return played, best if best.proved and best.chance >= played.chance else pair[0]

    def _grade(self, played: Line, best: Line) -> str:
        loss = best.chance - played.chance
        if self._has_horizon and not _can_tell(played, best):
            return ""
        return next((name for least, name in _GRADES if loss >= least), "")

    def luck(self, game: Game, token: str) -> list[float]:
        """How far `token` beat the mean of all outcomes, which is 0 on average by any estimate."""
        luck = [0.0] * game.players
        for outcome, probability in game.chances().items():
            trial = game.after(outcome)
            for seat, chance in enumerate(winning_chances(trial, self._glance, self._seed)):
                luck[seat] += chance * ((outcome == token) - probability)
        return luck
