"""Retrograde analysis of an ending between two sides, 64 positions at a time.

A position is a pair of *groups*: the points of the mover's men and those of the other side's. Each
side has matrices with a row for each of its own groups and a bit for each of the other's. A move
leads from row to row whatever the other side holds, so whole rows are worked on at once.
"""

from functools import cache
from itertools import combinations
from math import comb
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bygones.core.box import Box
from bygones.core.compiling import kernel
from bygones.core.jit.bits import without_lowest
from bygones.core.jit.entries import compiled
from bygones.core.jit.machine import lowest_bit
from bygones.games.triple_junction.notation import POINT_COUNT

DRAWN: Final = 0
"""Any other entry is 1 more than the turns to the end, which are odd if the mover wins."""

_WORD: Final = 64
_LAST_TURN: Final = 254
_BINOMIALS: Final = np.array([[comb(n, k) for k in range(6)] for n in range(POINT_COUNT)])

Entries = NDArray[np.uint8]


class Side(NamedTuple):
    """What one side can do. A move into row `r` that takes a man has the row `r + len(moves)`."""

    men: int
    moves: NDArray[np.int32]
    """By group: the rows that its moves lead to if their points are free, and then -1."""
    captures: NDArray[np.int32]
    """The groups in which a move that takes a man can end."""
    after_capture: Entries
    """For each of those, by the other side's group: its entry once it has lost the man."""


@cache
def groups(men: int) -> NDArray[np.int64]:
    """Every set of so many points, in the order of `rank`."""
    points = np.array(list(combinations(range(POINT_COUNT), men)), np.int64)
    return np.sort((1 << points).sum(axis=1))


@kernel
def rank(group: int) -> int:
    """A group's index, by the combinatorial number system."""
    index = men = 0
    while group:
        men += 1
        index += _BINOMIALS[lowest_bit(group), men]
        group = without_lowest(group)
    return index


def solve(box: Box, sides: tuple[Side, Side]) -> list[Entries]:
    """For each side as the mover, the entries by its own group and the other's."""
    step: Any = compiled(_retrograde_step, box)
    pair = [_Progress(own, other.men) for own, other in (sides, sides[::-1])]
    last_capture = max(int(side.after_capture.max(initial=0)) for side in sides)
    for turn in range(_LAST_TURN):
        reads, writes = turn % 2, 1 - turn % 2
        found = 0
        for own, other in (pair, pair[::-1]):
            own.admit_captures(turn)
            source = own.side.moves, own.targets[reads], own.changed[reads], own.undecided
            sink = own.entries, other.targets[writes], other.changed[writes]
            found += step(turn, *source, *sink, np.empty(own.undecided.shape[1], np.int64))
            own.changed[reads] = False
        if not found and turn >= last_capture:
            break
    return [progress.entries for progress in pair]


class _Progress:
    """One side's part of the work."""

    def __init__(self, side: Side, other_men: int) -> None:
        possible = _disjoint(side.men, other_men)
        self.side, self.undecided, self._possible = side, possible.copy(), possible
        self.entries: Entries = np.zeros((len(possible), len(groups(other_men))), np.uint8)
        self.targets = np.zeros((2, 2 * len(possible), possible.shape[1]), np.int64)
        """Where a move may end: first all that is not yet known to lose, then what wins."""
        self.changed = np.zeros(self.targets.shape[:2], np.bool_)
        self.targets[0, : len(possible)] = possible
        self.targets[0, len(possible) + side.captures] = possible[side.captures]

    def admit_captures(self, turn: int) -> None:
        """Mark the captures after which the game ends in `turn` - 1 turns."""
        ending = self.side.after_capture == turn
        if turn and ending.any():
            rows = len(self._possible) + self.side.captures
            self.targets[turn % 2, rows] ^= _packed(ending) & self._possible[self.side.captures]
            self.changed[turn % 2, rows] = True


@cache
def _disjoint(men: int, other_men: int) -> NDArray[np.int64]:
    """The pairs of groups that share no point."""
    points = np.arange(POINT_COUNT)[:, None]
    lacking = _packed(groups(other_men) >> points & 1 == 0)
    held = np.nonzero((groups(men) >> points & 1).T)[1].reshape(-1, men)
    rows = lacking[held[:, 0]]
    for column in held.T[1:]:
        rows &= lacking[column]
    return rows


def _packed(truths: NDArray[np.bool_]) -> NDArray[np.int64]:
    padded = np.pad(truths, [(0, 0), (0, -truths.shape[1] % _WORD)])
    return np.packbits(padded, axis=1, bitorder="little").view("<i8").astype(np.int64)


def _retrograde_step(
    turn: int,
    moves: Any,
    targets: Any,
    changed: Any,
    undecided: Any,
    entries: Any,
    their_targets: Any,
    their_changed: Any,
    reached: Any,
) -> int:
    """Find one side's positions that end in `turn` turns, and count them.

    At an odd turn they are those with a winning move, and at an even one those with no safe move.
    """
    found, winning = 0, turn % 2 == 1
    for group in range(len(moves)):
        count, stale = 0, turn == 0
        while moves[group, count] >= 0:
            stale |= changed[moves[group, count]]
            count += 1
        if not stale:
            continue
        for word in range(len(reached)):
            reached[word] = 0
        for i in range(count):
            row = moves[group, i]
            if changed[row] or not winning:
                for word in range(len(reached)):
                    reached[word] |= targets[row, word]
        for word in range(len(reached)):
            decided = undecided[group, word] & (reached[word] if winning else ~reached[word])
            undecided[group, word] ^= decided
            while decided:
                other = _WORD * word + lowest_bit(decided)
                decided ^= 1 << other % _WORD
                entries[group, other] = turn + 1
                their_targets[other, group // _WORD] ^= 1 << group % _WORD
                their_changed[other] = True
                found += 1
    return found
