"""The best lines of a position: a game's search, with all that its endgame tables can prove."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from bygones.bots import endgames
from bygones.bots.budget import Budget
from bygones.bots.search import SearchResult, search_for
from bygones.core.contract import share
from bygones.core.play.game import Game
from bygones.core.sentences import say

_LEAST_TIME = 0.1
"""The part of its seconds that a search keeps, however long a table took to build."""


@dataclass(frozen=True)
class Line:
    """A move, and what should come of it."""

    token: str
    chance: float
    """The mover's expected share of the game, in which a draw counts as a share."""
    tokens: list[str]
    """The move and the best play after it, up to the next spin or draw or as far as was seen."""
    ends_in: int | None = None
    """If the end is proved: after how many turns, counting this one and every seat's."""
    proved: bool = False
    """Whether `chance` is exactly 1, 0 or a draw's against any play."""

    @property
    def summary(self) -> str:
        """Such as "63%", "draw", or "wins in 4", which counts only the winner's own turns."""
        if not self.proved:
            return say("{chance:.0%}", chance=round(min(max(self.chance, 0.01), 0.99), 2))
        if self.ends_in is None or 0 < self.chance < 1:
            end, turns = "drawn", 0
        elif self.chance:
            end, turns = "won", (self.ends_in + 1) // 2
        else:
            end, turns = "lost", max(self.ends_in // 2, 1)
        return say(
            "{end:won=wins in {turns}|lost=loses in {turns}|other=draw}", end=end, turns=turns
        )

    def as_json(self) -> dict[str, object]:
        return {**vars(self), "summary": self.summary}


def best_lines(
    game: Game, budget: Budget, seed: int, *, lines: int = 1, among: Sequence[int] = ()
) -> list[Line]:
    """The best first. A line from a table is left short, for `played_out` to finish."""
    began, names = time.monotonic(), game.setup.box.notation.TOKENS
    codes = among or game.timeline.legal()
    known = _distances(game)
    found = [_proved(names[code], known[code]) for code in codes if known.get(code)]
    wins = [line.ends_in for line in found if line.chance]
    unknown = [] if wins.count(1) >= lines else [code for code in codes if code not in known]
    drawn = [] if len(wins) >= lines else [code for code in codes if known.get(code) == 0]
    if unknown or len(drawn) > 1:
        # Among draws, the search prefers one that leaves the other side room to go wrong.
        group = () if not among and len(unknown) == len(codes) else unknown or drawn
        search, left = search_for(game.setup.box).search, _less(budget, time.monotonic() - began)
        result = search(game, left, seed, lines=lines, among=group)
        searched = [_from_search(game, result, token) for token in list(result.chances)[:lines]]
        found += searched if unknown else [_as_a_draw(line) for line in searched]
    if unknown or len(drawn) == 1:
        found += [_proved(names[code], 0) for code in drawn]
    return sorted(found, key=_preference, reverse=True)[:lines]


def played_out(game: Game, line: Line) -> Line:
    """The line with the best play after it, as far as the tables know."""
    if not line.proved:
        return line
    walker, last_mover = game.after(line.token), game.turn
    suggested, codes = iter(line.tokens[1:]), game.setup.box.codes
    while walker.to_move is not None:
        known, token = _distances(walker), next(suggested, None)
        best = max(known, key=lambda code: endgames.preference(known[code]), default=None)
        if best is None or (len(known) < walker.timeline.count and known[best] <= 0):
            return line if line.ends_in else replace(line, tokens=walker.history[game.length :])
        if token is None and not known[best] and walker.turn != last_mover:
            break  # a draw has no end to show
        if token is not None and known.get(codes[token]) == known[best]:
            best = codes[token]
        else:
            suggested = iter(())
        last_mover = walker.turn
        walker.timeline.advance(best)
    ends_in = _turns_since(walker, game.length) if walker.to_move is None else None
    return replace(line, tokens=walker.history[game.length :], ends_in=ends_in)


def _turns_since(game: Game, length: int) -> int:
    return len(list(groupby(mover.turn for mover in game.timeline.movers()[length:])))


def _distances(game: Game) -> dict[int, int]:
    if game.setup.box.has("lookahead"):
        return endgames.distances(game)
    return dict.fromkeys(endgames.winning_now(game), 1)


def _proved(token: str, distance: int) -> Line:
    chance = float(distance > 0) if distance else 0.5
    return Line(token, chance, [token], abs(distance) or None, proved=True)


def _as_a_draw(line: Line) -> Line:
    return replace(line, chance=0.5, ends_in=None, proved=True)


def _less(budget: Budget, spent: float) -> Budget:
    if budget.seconds is None:
        return budget
    return replace(budget, seconds=max(budget.seconds - spent, budget.seconds * _LEAST_TIME))


def _from_search(game: Game, result: SearchResult, token: str) -> Line:
    """A search's proof is believed only if its line, played out, ends the game that way."""
    line = Line(token, result.chances[token], [token, *result.replies.get(token, ())])
    if game.setup.has_secrets or (line.tokens[1:] and token not in result.proved):
        return line
    walker = game.after(*line.tokens)
    if walker.to_move is None:
        _, rules, state = walker.timeline.position()
        chance = float(share(rules, state, game.turn))
        if len(line.tokens) == 1 or chance == round(line.chance):
            turns = _turns_since(walker, game.length)
            return replace(line, chance=chance, ends_in=turns, proved=True)
    return line


def _preference(line: Line) -> tuple[float, float]:
    decided = line.ends_in is not None and line.chance in (0, 1)
    distance = (line.ends_in or 0) * (1 if line.chance else -1)
    return line.chance, endgames.preference(distance) if decided else 0.0
