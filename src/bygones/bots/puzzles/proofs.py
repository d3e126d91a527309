"""Forced wins, proved by trying every defence. Nothing is evaluated, and nothing is pruned."""

from typing import Any, Final

import numpy as np

from bygones.core.contract import copy, legal, play, share
from bygones.core.jit.entries import compiled
from bygones.core.play.game import Game
from bygones.core.seats import OVER
from bygones.core.structs import Structs, duplicate

_MOST_NODES: Final = 5_000_000
_MOST_PLIES: Final = 64
_NO, _YES, _UNKNOWN = range(3)


class TooHardError(Exception):
    """The proof would take too long."""


def _prove(
    rules_in: Structs, states: Structs, tokens: Any, left: Any, turns: Any, seat: int
) -> int:
    """An AND/OR search. By ply: the `tokens`, how many are `left` to try, and the `turns` left."""
    rules, ply = rules_in[0], 0
    for _ in range(_MOST_NODES):
        state = states[ply]
        if state.to_move != OVER and turns[ply] > 0:
            left[ply] = legal(rules, state, tokens[ply])
        else:
            won = state.to_move == OVER and share(rules, state, seat) == 1
            ply -= 1
            while ply >= 0 and (won == (states[ply].to_move == seat) or left[ply] == 0):
                ply -= 1
            if ply < 0:
                return _YES if won else _NO
        if ply + 1 == _MOST_PLIES:
            break
        left[ply] -= 1
        parent, child = states[ply], states[ply + 1]
        copy(rules, parent, child)
        play(rules, child, tokens[ply, left[ply]])
        turns[ply + 1] = turns[ply] - (parent.to_move == seat and child.to_move != seat)
        ply += 1
    return _UNKNOWN


def wins_within(game: Game, seat: int, turns: int) -> bool:
    """Whether `seat` wins alone in so many of its own turns, though all the others combine."""
    box = game.setup.box
    tokens = np.empty((_MOST_PLIES, box.kernel.MAX_LEGAL), np.int64)
    left, allowed = np.zeros(_MOST_PLIES, np.int64), np.full(_MOST_PLIES, turns, np.int64)
    states = duplicate(game.timeline.state, _MOST_PLIES)
    verdict = compiled(_prove, box)(game.setup.rules, states, tokens, left, allowed, seat)
    if verdict == _UNKNOWN:
        raise TooHardError
    return verdict == _YES
