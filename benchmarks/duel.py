"""Timed matches between our expert and a peer's bot, in two-player Triple Junction.

Each random opening is played twice, once from each seat. A draw is worth half a win, and a pair
of games is lost if we score under half of it.
"""

import random
import time
from collections import Counter
from dataclasses import dataclass, field

import bygones
from benchmarks.playing import decisions, random_opening
from bygones.lab import estimates

OPENING = 4
"""Random tokens: two men each, so that no line is made by luck."""
COLUMNS = ["games", "won", "drawn", "lost", "void", "pairs lost", "score (95% interval)"]
COLUMNS += ["our s", "its s"]


class VoidGameError(Exception):
    """The peer's rules and ours have parted."""


@dataclass
class Clock:
    """A bot, and its mean time for a token that is not forced."""

    bot: object
    seconds: float = 0.0
    tokens: int = 0

    def choose(self, game):
        began = time.perf_counter()
        token = self.bot.choose(game)
        if len(game.legal_moves()) > 1:
            self.seconds, self.tokens = self.seconds + time.perf_counter() - began, self.tokens + 1
        return token

    def __str__(self):
        return f"{self.seconds / self.tokens:.3f}"


@dataclass
class Duel:
    rules: dict
    ours: Clock
    theirs: Clock
    halves: list = field(default_factory=list)
    """For each opening, our half-points in each of its games that was not void."""

    def play(self, games, seed=1, watch=lambda game: None):
        """The figures for `COLUMNS`. `watch` sees each position, and may declare the game void."""
        rng = random.Random(seed)
        while sum(map(len, self.halves)) < games:
            opening = random_opening(
                bygones.new_game("triple-junction", **self.rules), OPENING, rng
            )
            results = [self._game(opening.copy(), seat, watch) for seat in (0, 1)]
            self.halves.append([result for result in results if result is not None])
        return self._figures()

    def _game(self, game, seat, watch):
        try:
            for _ in decisions(game):
                watch(game)
                game.play((self.ours if game.to_move == seat else self.theirs).choose(game))
        except VoidGameError:
            return None
        return 2 * (seat in game.outcome.winners) if game.outcome.winners else 1

    def _figures(self):
        count = Counter(result for pair in self.halves for result in pair)
        sums = estimates.sums_of(list(map(sum, self.halves)), [2 * len(h) for h in self.halves])
        value, gradient = estimates.ratio(sums, 1, 2)
        score = estimates.proportion(value, estimates.variance(sums, gradient), count.total())
        return [
            count.total(),
            *(count[halves] for halves in (2, 1, 0)),
            2 * len(self.halves) - count.total(),
            sum(sum(pair) < len(pair) for pair in self.halves),
            f"{score.value:.1%} ({score.low:.1%}–{score.high:.1%})",
            self.ours,
            self.theirs,
        ]
