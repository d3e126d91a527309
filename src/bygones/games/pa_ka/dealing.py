"""Dealing the tiles that a record leaves out, so that every row in it is in hand and no miss is.

This is a min-conflicts search: play on until a token is illegal, change one unseen tile that
could be to blame, and go back to where that tile was drawn.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bygones.core.play.spelling import code_of
from bygones.core.play.timeline import Timeline
from bygones.games.pa_ka.notation import DIGITS, DRAW, MISS, ROWS, TOKENS
from bygones.games.pa_ka.options import Setup
from bygones.games.pa_ka.rules.state import DEALING, DRAWING, LAYING, Position
from bygones.games.pa_ka.text.rows import new_tiles

_UNSEEN = "+?"
_MOST_STEPS = 600_000
_MOST_REPAIRS = 20_000
_RARELY = 0.1

Hands = tuple[tuple[int, ...], ...]
"""For each seat, its tiles, each known by the number of the token that drew it."""


class _Effect(NamedTuple):
    """What a token does to a hand, which is the same in every deal."""

    seat: int
    draws: bool
    laid: tuple[int, ...]


def deal(setup: Setup, tokens: Sequence[str], rng: Random) -> list[str]:
    dealer = _Dealer(setup, tokens, rng)
    best, furthest = dealer.codes[:], -1
    for _ in range(_MOST_REPAIRS):
        stuck = dealer.play_on()
        if stuck > furthest:
            best, furthest = dealer.codes[:], stuck
        if stuck == len(tokens) or dealer.steps > _MOST_STEPS or not dealer.repair(stuck):
            break
    return [TOKENS[best[n]] if n in dealer.unseen else token for n, token in enumerate(tokens)]


class _Dealer:
    def __init__(self, setup: Setup, tokens: Sequence[str], rng: Random) -> None:
        self.unseen = {n for n, token in enumerate(tokens) if token == _UNSEEN}
        self.codes = [
            DRAW + rng.randrange(DIGITS) if token == _UNSEEN else _code(setup, token)
            for token in tokens
        ]
        self.steps = 0
        self._effects: list[_Effect] = []
        self._wanted: set[int] = set()
        """The tiles that a row needs, which had better stay as they are."""
        self._line, self._rng = Timeline(setup), rng
        self._exchange = setup.options["after_miss"] == "exchange"
        self._hands: list[Hands] = [((),) * setup.players]
        """After each number of tokens."""

    def play_on(self) -> int:
        """Play as far as is legal, and return the number of the token that is not."""
        for number in range(len(self._line.codes), len(self.codes)):
            code = self.codes[number]
            if number == len(self._effects) and code in self._line.legal():
                self._effects.append(_effect(self._position(), code))
            self.steps += 1
            if not self._line.advance(code):
                return number
            hands, (seat, draws, laid) = list(self._hands[-1]), self._effects[number]
            if draws:
                hands[seat] += (number,)
            elif laid:
                left = self._spare(hands[seat], Counter(laid))
                self._wanted.update(set(hands[seat]).difference(left))
                hands[seat] = left
            elif code == MISS and self._exchange:
                hands[seat] = ()
            self._hands.append(tuple(hands))
        return len(self.codes)

    def repair(self, stuck: int) -> bool:
        """Change the deal, unless no unseen tile can be what makes this token illegal."""
        now, code, rng = self._position(), self.codes[stuck], self._rng
        hand, legal = self._hands[-1][now.state.turn], self._line.legal()
        if not legal:
            return False
        if now.state.step in (DEALING, DRAWING):
            held = [stuck, *(tile for hand in self._hands[-1] for tile in hand)]
            alike = [tile for tile in held if self.codes[tile] == code]
            return self._change(alike, rng.choices(legal, self._line.weights())[0])
        if now.state.step != LAYING:
            return False
        if code == MISS:
            used = set(new_tiles(now, rng.choice(legal)).values())
            to_blame = [tile for tile in hand if self.codes[tile] - DRAW in used]
            return self._change(to_blame, DRAW + rng.randrange(DIGITS))
        if code not in ROWS:
            return False
        needed = Counter(new_tiles(now, code).values())
        spare = self._spare(hand, needed)
        lacking = list(needed.elements())
        return bool(lacking) and self._change(spare, DRAW + rng.choice(lacking), wanted=True)

    def _spare(self, hand: Sequence[int], needed: Counter[int]) -> tuple[int, ...]:
        """The tiles that are left once `needed` are taken. What is lacking stays in `needed`."""
        left = []
        for tile in hand:
            if needed[self.codes[tile] - DRAW] > 0:
                needed[self.codes[tile] - DRAW] -= 1
            else:
                left.append(tile)
        return tuple(left)

    def _change(self, tiles: Sequence[int], code: int, *, wanted: bool = False) -> bool:
        """A tile that was drawn late is likelier to change, since less depends on it."""
        free = sorted(self.unseen.intersection(tiles))
        if not free:
            return False
        odds = [2**n * (_RARELY if tile in self._wanted else 1) for n, tile in enumerate(free)]
        (tile,) = self._rng.choices(free, odds)
        (self._wanted.add if wanted else self._wanted.discard)(tile)
        self.codes[tile] = code
        self._line.rewind(tile)
        del self._hands[tile + 1 :]
        return True

    def _position(self) -> Position:
        position: Position = self._line.position()  # type: ignore[assignment]
        return position


def _effect(before: Position, code: int) -> _Effect:
    laid = tuple(new_tiles(before, code).values()) if code in ROWS else ()
    return _Effect(before.state.turn, before.state.step in (DEALING, DRAWING), laid)


def _code(setup: Setup, token: str) -> int:
    code = code_of(setup.box, token)
    return len(TOKENS) if code is None else code  # never legal
