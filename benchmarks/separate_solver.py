"""A solver for endings of three and four men that shares no code with Bygones.

It is written from the rules page alone, on sets of named points, and works forwards by products
of sparse matrices. It knows two players, flying, shelter, and lines that pay once each or always.
Four men against four are solved only where lines always pay.
"""

from functools import cache, cached_property
from itertools import combinations

import numpy as np
from scipy.sparse import csr_array

STRAIGHT = """a7 d7 g7, b6 d6 f6, c5 d5 e5, a4 b4 c4, e4 f4 g4, c3 d3 e3, b2 d2 f2, a1 d1 g1,
    a7 a4 a1, b6 b4 b2, c5 c4 c3, d7 d6 d5, d3 d2 d1, e5 e4 e3, f6 f4 f2, g7 g4 g1"""
DIAGONAL = "a7 b6 c5, g7 f6 e5, a1 b2 c3, g1 f2 e3"
POINTS = sorted(set(STRAIGHT.replace(",", " ").split()))
SETS = {men: list(map(frozenset, combinations(POINTS, men))) for men in (2, 3, 4)}
INDEX = {points: at for sets in SETS.values() for at, points in enumerate(sets)}


def _incidence(pairs, shape):
    rows, columns = np.array(pairs, int).reshape(-1, 2).T
    return csr_array((np.ones(len(rows), np.uint8), (rows, columns)), shape=shape)


@cache
def _holds(men):
    return np.array([[point in points for points in SETS[men]] for point in POINTS])


@cache
def are_apart(men, other):
    return _holds(men).T.astype("f4") @ _holds(other).astype("f4") == 0


class Solver:
    """A table gives the turns to the end: above 0 if the mover wins, and 0 for a draw.

    A mover who is blocked has lost already, which is written -1.
    """

    def __init__(self, *, diagonals, reuse):
        text = f"{STRAIGHT}, {DIAGONAL}" if diagonals else STRAIGHT
        ordered = [line.split() for line in text.split(",")]
        self.lines, self.reuse = set(map(frozenset, ordered)), reuse
        self.roads = {frozenset(line[at : at + 2]) for line in ordered for at in (0, 1)}
        self.tables = cache(self._tables)
        self._moves = cache(self._list_moves)

    def turns(self, own, other, own_used=frozenset(), other_used=frozenset()):
        if len(own) >= len(other):
            table = self.tables(len(own), len(other), own_used, other_used)[0]
        else:
            table = self.tables(len(other), len(own), other_used, own_used)[-1]
        return int(table[INDEX[own], INDEX[other]])

    def _list_moves(self, men, used):
        """Quiet moves as a sum of two products, and the moves that make a fresh line."""
        quiet, paying, size = [], [], len(SETS[men])
        fresh = self.lines - used
        if men == 3:
            # A flight keeps two men, so it goes by way of that pair, and never back to its start.
            pairs = [(INDEX[own], INDEX[own - {man}]) for own in SETS[3] for man in own]
            ends = [(pair, at) for at, pair in pairs if SETS[3][at] not in fresh]
            down, up = _incidence(pairs, (size, 276)), _incidence(ends, (276, size))
            stays = 3 * np.array([own not in fresh for own in SETS[3]], np.uint8)[:, None]
            paying = [(INDEX[a], a, b) for b in fresh for a in SETS[3] if len(a & b) == 2]
            return lambda marks: down @ (up @ marks) - stays * marks, paying
        for own in SETS[men]:
            for road in self.roads:
                if len(road & own) == 1:
                    after, (end,) = own ^ road, road - own
                    if any(end in line and line <= after for line in fresh):
                        paying.append((INDEX[own], own, after))
                    else:
                        quiet.append((INDEX[own], INDEX[after]))
        return _incidence(quiet, (size, size)).__matmul__, paying

    def _captures(self, men, other, used, other_used):
        """The worth of the best capture: 1000 - n for a win in n, and n - 1000 for a loss."""
        best = np.full((len(SETS[men]), len(SETS[other])), -2000, np.int16)
        by_end = {}
        for at, _, after in self._moves(men, used)[1]:
            if after not in by_end:
                worth = 999 if other == 3 else self._after_capture(after, used, other_used)
                by_end[after] = np.where(are_apart(men, other)[INDEX[after]], worth, -2000)
            best[at] = np.maximum(best[at], by_end[after])
        return best

    def _after_capture(self, own, used, other_used):
        """By the other side's four men: the worth of taking the best of them."""
        if len(own) == 4:
            table = self.tables(4, 3, used, other_used)[1]
        elif self.reuse:
            table = self.tables(3, 3, other_used, used)[0]
        else:  # too many to keep
            table = self._tables(3, 3, other_used, used | {own})[0]
        theirs = table[:, INDEX[own]].astype(int)
        worth = np.where(theirs < 0, 999 + theirs, np.where(theirs > 0, theirs - 999, 0))
        return worth[self._remains].max(axis=1)

    @cached_property
    def _remains(self):
        """For each four men, the threes that a capture can leave, repeated to fill a row."""
        rows = []
        for men in SETS[4]:
            sheltered = set().union(*(one for one in self.lines if one <= men))
            rows.append(np.resize([INDEX[men - {man}] for man in men - sheltered or men], 4))
        return np.array(rows)

    def _tables(self, men, other_men, used, other_used):
        """With the side of `men` to move and, unless the two are alike, with the other to move."""
        sides = [(men, other_men, used, other_used), (other_men, men, other_used, used)]
        sides = list(dict.fromkeys(sides))
        captures = [self._captures(*side) for side in sides]
        last = max(
            1000 - abs(worth[(worth != 0) & (worth > -2000)]).min(initial=999) for worth in captures
        )
        tables = [np.zeros(worth.shape, np.int8) for worth in captures]
        for turn in range(127):
            found = 0
            for side, (own, other, own_used, _) in enumerate(sides):
                theirs, apart = tables[side - 1], are_apart(own, other)
                marks = theirs < 0 if turn % 2 else (theirs <= 0) & are_apart(other, own)
                reach = self._moves(own, own_used)[0](np.ascontiguousarray(marks.T).view(np.uint8))
                if turn % 2:
                    decided = (reach > 0) | (captures[side] == 1000 - turn)
                else:
                    decided = (reach == 0) & (captures[side] <= turn - 1000)
                decided &= apart & (tables[side] == 0)
                tables[side][decided] = turn if turn % 2 else -max(turn, 1)
                found += decided.any()
            if not found and turn >= last:
                return tables
        raise AssertionError("an ending is longer than a table's entries can say")
