"""What a record says of its unseen tiles: each row was in hand, no miss was, and no digit ran out.

None of that depends on the deal, so the record is played once, with hands that hold everything.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from operator import add, sub
from typing import Any, Final, NamedTuple

import numpy as np

from bygones.core.play.timeline import legal_in, stepper
from bygones.core.seats import OVER
from bygones.core.structs import duplicate
from bygones.games.pa_ka.notation import DIGITS, DRAW, HAND, MISS
from bygones.games.pa_ka.options import Setup
from bygones.games.pa_ka.rules.state import DEALING, DRAWING, LAYING, MAX_LEGAL, Position
from bygones.games.pa_ka.rules.tiles import ONE_OF_EACH, listed
from bygones.games.pa_ka.text.rows import new_tiles

UNSEEN: Final = -1
_PLENTY: Final = HAND * ONE_OF_EACH

Counts = Sequence[int]
"""How many tiles there are of each digit."""


class Constraint(NamedTuple):
    draws: tuple[int, ...]
    """The numbers of the unseen draws that it is about."""
    faults: Callable[[Counts], int]
    """Given what they were, how far it is from being met."""


class _Hand:
    """All that a seat has drawn and laid, since the deal or since it last exchanged its hand."""

    def __init__(self, tiles: Iterable[int] = ()) -> None:
        self.unseen: tuple[int, ...] = ()
        self.balance = Counter(tiles)
        """Seen tiles less laid ones. The unseen must make up whatever is below 0."""


def read_constraints(setup: Setup, codes: Sequence[int]) -> tuple[list[Constraint], int]:
    """The constraints, and the number of the first token that no deal could make legal."""
    reader = _Reader(setup)
    playable = next((n for n, code in enumerate(codes) if not reader.play(n, code)), len(codes))
    reader.check_pool()
    return reader.constraints, playable


class _Reader:
    def __init__(self, setup: Setup) -> None:
        self.constraints: list[Constraint] = []
        self._setup, self._states = setup, duplicate(setup.first_state)
        self._state: Any = self._states[0]
        self._hands = [_Hand(listed(int(hand))) for hand in self._state.hands[: setup.players]]
        self._pool = Counter(listed(int(self._state.pool)))
        self._ran_out = False
        """Once the pool has, an exchange gives the same tiles back, and so changes nothing."""
        self._listed = np.empty(2 * MAX_LEGAL, np.int64)
        self._rows: dict[tuple[int, int, bytes], list[list[int]]] = {}

    def play(self, number: int, code: int) -> bool:
        state = self._state
        if state.to_move == OVER:
            return False
        state.pool = state.hands[state.turn] = _PLENTY
        hand, legal = self._hands[state.turn], legal_in(self._setup, self._states)
        drawing = state.step in (DEALING, DRAWING)
        if drawing and self._ran_out and (code == UNSEEN or code in legal):
            code = DRAW
        elif drawing and code == UNSEEN:
            hand.unseen += (number,)
            code = DRAW
        elif state.step == LAYING and code == MISS:
            self._miss(hand, legal)
        elif code not in legal:
            return False
        elif drawing:
            hand.balance[code - DRAW] += 1
            self._pool[code - DRAW] -= 1
        elif state.step == LAYING:
            tiles = self._tiles(code)
            if len(tiles) > state.hand_sizes[state.turn]:
                return False
            hand.balance.subtract(tiles)
            self._add(hand.unseen, partial(_shortage, _counts(hand.balance)))
        self._listed[0] = code
        stepper(self._setup.box)(self._setup.rules, self._states, self._listed, 1, code)
        return True

    def check_pool(self) -> None:
        """The pool only shrinks until a hand goes back, so only then and at the end is it asked."""
        unseen = tuple(number for hand in self._hands for number in hand.unseen)
        self._add(unseen, partial(_excess, _counts(self._pool)))

    def _miss(self, hand: _Hand, legal: Sequence[int]) -> None:
        state = self._state
        key = int(state.turn), int(state.spun), state.covered[state.turn].tobytes()
        if key not in self._rows:
            rows = {self._tiles(code) for code in legal if code != MISS}
            self._rows[key] = _enough_for(rows)
        self._add(hand.unseen, partial(_rows_in_hand, self._rows[key], _counts(hand.balance)))
        self._ran_out = not state.pool_size
        if self._setup.options["after_miss"] == "exchange" and not self._ran_out:
            self.check_pool()
            self._pool.update(hand.balance)
            self._hands[state.turn] = _Hand()

    def _tiles(self, row: int) -> tuple[int, ...]:
        rules: Any = self._setup.rules[0]
        return tuple(sorted(new_tiles(Position(self._setup, rules, self._state), row).values()))

    def _add(self, draws: tuple[int, ...], faults: Callable[[Counts], int]) -> None:
        if draws:
            self.constraints.append(Constraint(draws, faults))


def _counts(tiles: Counter[int]) -> Counts:
    return [tiles[digit] for digit in range(DIGITS)]


def _shortage(balance: Counts, drawn: Counts) -> int:
    return -sum([held for held in map(add, balance, drawn) if held < 0])


def _excess(pool: Counts, drawn: Counts) -> int:
    return -sum([left for left in map(sub, pool, drawn) if left < 0])


def _enough_for(rows: Collection[Sequence[int]]) -> list[list[int]]:
    """By digit and by how many of it are held: a bit for each row that those are enough for."""
    masks = [[(1 << len(rows)) - 1] * (HAND + 1) for _ in range(DIGITS)]
    for bit, row in enumerate(rows):
        for place, digit in enumerate(row):
            masks[digit][row[:place].count(digit)] ^= 1 << bit
    return masks


def _rows_in_hand(enough: list[list[int]], balance: Counts, drawn: Counts) -> int:
    rows = -1
    for masks, held in zip(enough, map(add, balance, drawn), strict=True):
        rows &= masks[0 if held < 0 else held if held < HAND else HAND]
    return rows.bit_count()
