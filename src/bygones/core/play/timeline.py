"""A game as the kernel has it: token codes, the state that they lead to, and a way back."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Final, NamedTuple

import numpy as np

from bygones.core.box import Box
from bygones.core.contract import legal, play, weight
from bygones.core.jit.entries import compiled, unchecked
from bygones.core.seats import CHANCE, OVER
from bygones.core.setup import Position, Setup
from bygones.core.structs import Structs, new

_LIST_ONLY: Final = -2
_REFUSED: Final = -1
_BOOKMARK_EVERY: Final = 32


def _rules_of_play(rules_in: Structs, state_in: Structs, listed: Any, count: int, code: int) -> int:
    """Play `code` if it is among the `count` tokens `listed`; list the next and return how many.

    At a chance step, the outcomes' weights follow the outcomes.
    """
    rules, state = rules_in[0], state_in[0]
    if code != _LIST_ONLY:
        place = 0
        while place < count and listed[place] != code:
            place += 1
        if place == count:
            return _REFUSED
        play(rules, state, code)
    if state.to_move == OVER:
        return 0
    count = legal(rules, state, listed)
    if state.to_move == CHANCE:
        for i in range(count):
            listed[count + i] = weight(rules, state, listed[i])
    return count


@cache
def stepper(box: Box) -> Callable[..., int]:
    """The one compiled call that playing needs. It is too short to give up the interpreter lock."""
    entry = compiled(_rules_of_play, box, nogil=False)
    return unchecked(entry, new(box.kernel.Rules), new(box.kernel.State), np.zeros(1, "i8"), 0, 0)


def legal_in(setup: Setup, state: Structs) -> list[int]:
    """The legal codes of a state, in an array of one, that is on no timeline."""
    listed = np.empty(2 * setup.box.kernel.MAX_LEGAL, np.int64)
    count = stepper(setup.box)(setup.rules, state, listed, 0, _LIST_ONLY)
    codes: list[int] = listed[:count].tolist()
    return codes


class Mover(NamedTuple):
    to_move: int
    turn: int


_mover = cache(Mover)  # a long game has only a few different ones


class Timeline:
    def __init__(self, setup: Setup, state: bytes | None = None) -> None:
        """It has no past, and starts from `state` or else from the set-up's first."""
        state = state or setup.first_state.tobytes()
        self.setup = setup
        self.codes: list[int] = []
        # Memory views read single numbers several times faster than NumPy does.
        self._bytes = memoryview(bytearray(state))
        self.state: Structs = np.frombuffer(self._bytes, setup.first_state.dtype)
        """The live state, in an array of one. Search a `duplicate`, never this."""
        self._step, self._rules = stepper(setup.box), setup.rules
        self._listed = np.empty(2 * setup.box.kernel.MAX_LEGAL, np.int64)
        self.words = self._bytes.cast("q")
        """The state's first fields: `to_move`, then `turn`."""
        self.listed = self._listed.data
        """Its first `count` entries are the legal codes."""
        self.count = self._step(self._rules, self.state, self._listed, 0, _LIST_ONLY)
        self._bookmarks = [state]
        self._movers: list[Mover] = []
        self._recent = -1, b""
        """A length and its state, kept since a table asks for the one just before its last move."""

    def advance(self, code: int) -> bool:
        """Play a code if it is legal."""
        count = self._step(self._rules, self.state, self._listed, self.count, code)
        if count == _REFUSED:
            return False
        self.count = count
        self.codes.append(code)
        return True

    def tokens(self) -> list[str]:
        names = self.setup.box.notation.TOKENS
        return [names[code] for code in self.codes]

    def legal(self) -> list[int]:
        return self.listed[: self.count].tolist()

    def weights(self) -> list[int]:
        """At a chance step, the weight of each outcome."""
        return self.listed[self.count : 2 * self.count].tolist()

    def position(self) -> Position:
        """A snapshot, which later play leaves alone."""
        return self.setup.snapshot(np.frombuffer(bytearray(self._bytes), self.state.dtype))

    def movers(self) -> list[Mover]:
        """For each token, who played it and in whose turn. Each is worked out only once."""
        if (known := len(self._movers)) < len(self.codes):
            walker = self._walker(known)
            for code in self.codes[known:]:
                self._movers.append(_mover(walker.words[0], walker.words[1]))
                walker.advance(code)
        return self._movers

    def had_choice(self, number: int) -> bool:
        """Whether the tokens that were legal after `number` tokens lead to different positions."""
        walker, reached = self._walker(number), set()
        before = bytes(walker._bytes)
        for code in walker.legal():
            walker._load(before)
            walker.advance(code)
            reached.add(bytes(walker._bytes))
            if len(reached) > 1:
                return True
        return False

    def steps(self, start: int = 0) -> Iterator[tuple[Position, int, Position]]:
        """Each code from number `start` on, between the positions before and after it."""
        walker = self._walker(start)
        before = walker.position()
        for code in self.codes[start:]:
            walker.advance(code)
            after = walker.position()
            yield before, code, after
            before = after

    def rewind(self, length: int) -> None:
        self._load(self._state_at(length))
        del self.codes[length:], self._movers[length:]
        del self._bookmarks[length // _BOOKMARK_EVERY + 1 :]
        self._recent = length, bytes(self._bytes)

    def copy(self, length: int) -> Timeline:
        twin = self._walker(length)
        twin.codes, twin._movers = self.codes[:length], self._movers[:length]
        twin._bookmarks = self._bookmarks[: length // _BOOKMARK_EVERY + 1]
        return twin

    def _walker(self, length: int) -> Timeline:
        """A timeline with no past, at the state after `length` tokens."""
        return Timeline(self.setup, self._state_at(length))

    def _load(self, state: bytes) -> None:
        self._bytes[:] = state
        self.count = self._step(self._rules, self.state, self._listed, 0, _LIST_ONLY)

    def _state_at(self, length: int) -> bytes:
        """Replay from the nearest bookmark. They are made here, so that `advance` pays nothing."""
        if length == len(self.codes):
            self._recent = length, bytes(self._bytes)
        if length == self._recent[0]:
            return self._recent[1]
        bookmark = min(length // _BOOKMARK_EVERY, len(self._bookmarks) - 1)
        walker = Timeline(self.setup, self._bookmarks[bookmark])
        for number in range(bookmark * _BOOKMARK_EVERY, length):
            walker.advance(self.codes[number])
            if number + 1 == len(self._bookmarks) * _BOOKMARK_EVERY:
                self._bookmarks.append(bytes(walker._bytes))
        return bytes(walker._bytes)
