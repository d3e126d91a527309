"""The order in which alpha-beta tries tokens, and the frame that holds one position's."""

from typing import Final

import numpy as np

from bygones.bots.evaluation import MAX_LEGAL, MAX_PLY
from bygones.core.compiling import kernel
from bygones.core.structs import Ints, array

HISTORY_RANGE: Final = 1 << 20
"""A history score stays within half of this, either way. A step of priority outweighs it."""

_LOWEST_RANK: Final = -HISTORY_RANGE * MAX_LEGAL


class Frame:
    """One position on the path from the root. Values are from the point of view of `seat`."""

    seat: int
    ours: bool
    """Whether `seat` is the one to move at the root."""
    depth: int
    alpha: int
    beta: int
    best: int
    best_token: int
    bound: int
    key: int
    killer: int
    """The token that last caused a cutoff at this distance from the root."""
    count: int
    tried: int
    top: int
    """The place of the token to try first."""
    reduction: int
    """By how much the search of the current token is shortened."""
    null_window: bool
    """Whether that search only asks if the token beats `alpha`."""
    length: int
    tokens: Ints = array(MAX_LEGAL)
    priority: Ints = array(MAX_LEGAL)
    line: Ints = array(MAX_PLY + 1, dtype=np.int16)
    """The principal variation from here: its first `length` tokens."""


@kernel
def score_moves(frame: Frame, history: Ints, hash_move: int) -> None:
    """The hash move comes first, then the game's priorities and the killer, then by history."""
    seat, killer, top = frame.seat, frame.killer, _LOWEST_RANK
    for i in range(frame.count):
        token = frame.tokens[i]
        tier = 2 * frame.priority[i] + 3 * (token == killer) + 64 * (token == hash_move)
        frame.priority[i] = score = tier * HISTORY_RANGE + history[seat, token]
        top = max(top, _rank(score, i))
    frame.top = _place(top)


@kernel
def pick_move(frame: Frame) -> None:
    """Swap the best untried token to place `tried`. A cutoff spares the sorting of the rest."""
    at, best = frame.tried, frame.top
    if at:
        top = _LOWEST_RANK
        for i in range(at, frame.count):  # the % tells the compiler that no index is negative
            top = max(top, _rank(frame.priority[i % MAX_LEGAL], i))
        best = _place(top)
    frame.tokens[at], frame.tokens[best] = frame.tokens[best], frame.tokens[at]
    frame.priority[at], frame.priority[best] = frame.priority[best], frame.priority[at]


@kernel
def record_cutoff(frame: Frame, history: Ints, token: int) -> None:
    """The killer and history heuristics: `token` gains, and those tried before it lose."""
    frame.killer, bonus = token, frame.depth * frame.depth * 64
    for i in range(frame.tried):
        score = history[frame.seat, frame.tokens[i]]
        limit = HISTORY_RANGE // 2 * (1 if frame.tokens[i] == token else -1)
        history[frame.seat, frame.tokens[i]] += (limit - score) * bonus // (HISTORY_RANGE // 2)


@kernel
def _rank(score: int, place: int) -> int:
    """A score with its place in the low bits, so that `max` finds the best without a branch."""
    return score * MAX_LEGAL + (MAX_LEGAL - 1 - place)


@kernel
def _place(rank: int) -> int:
    return MAX_LEGAL - 1 - rank % MAX_LEGAL
