"""What a finished game pays, the same in every adapter."""

from copy import copy
from typing import Any

from bygones.core.compiling import kernel
from bygones.core.contract import share
from bygones.core.play.game import Game
from bygones.core.play.standing import Standing


@kernel
def reward(rules: Any, state: Any, seat: int) -> float:
    """1 for a sole win, and 0 for a draw among all. The rewards of a game add up to 0."""
    sides = 1
    for other in range(rules.players):
        sides = max(sides, rules.sides[other] + 1)
    return (share(rules, state, seat) * sides - 1) / max(sides - 1, 1)


def rewards(game: Game) -> list[float]:
    """Each seat's reward, which is 0 until the game has a result, played out or declared."""
    result = game.result
    if result is None:
        return [0.0] * game.players
    _, rules, state = game.timeline.position()
    if game.declared.resigned or result != game.outcome:
        left = (seat for seat, one in enumerate(game.standing) if one is Standing.IN)
        state = copy(state)
        state.winners = sum(1 << seat for seat in result.winners or left)
    return [float(reward(rules, state, seat)) for seat in range(game.players)]
