"""PA-KA as numbers. `docs/research.md` describes each section."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from bygones.core.compiling import kernel
from bygones.core.jit.bits import first_bits
from bygones.core.observing import Sections, put, put_one_of, seat_after, steps_to
from bygones.core.structs import Floats
from bygones.games.pa_ka.board import SIZE
from bygones.games.pa_ka.notation import DIGITS, HAND, LONGEST_ROW, SPINNERS
from bygones.games.pa_ka.rules.grid import BANDS, LINES, line_of, place_of
from bygones.games.pa_ka.rules.moves import is_used, matched_by_hand
from bygones.games.pa_ka.rules.state import CHOOSING, LAYING, ROUND, STEPS, TILES, Rules, State
from bygones.games.pa_ka.rules.tiles import how_many

if TYPE_CHECKING:
    from bygones.games.pa_ka.options import Setup

_ALL_POINTS = 450
_ROUNDS = 20
_ROW_STARTS = np.array([place_of(SIZE * row) for row in range(SIZE)])
_HALF = SIZE // 2
_HALF_ROWS = (np.arange(1 << _HALF)[:, None] >> np.arange(_HALF) & 1).astype(np.float32)
_NINTHS = (np.arange(DIGITS) * (1 / (DIGITS - 1))).astype(np.float32)
_PART_OF_HAND = (np.arange(HAND + 1) / HAND).astype(np.float32)


def sections(setup: Setup) -> Sections:
    players = setup.players
    return {
        "seat": (players,),
        "turn": (players,),
        "step": (len(STEPS),),
        "spinner": (len(SPINNERS),),
        "spun": (LONGEST_ROW,),
        "pool": (1,),
        "round": (1,),
        "turn_in_round": (ROUND,),
        "idle": (1,),
        "scores": (players,),
        "hand_sizes": (players,),
        "hands": (players, DIGITS),
        "used": (players, len(SPINNERS)),
        "matched": (SIZE, SIZE),
        "covered": (players, SIZE, SIZE),
        "digits": (SIZE, SIZE),
    }


def observe(rules: Rules, state: State, seat: int, out: Floats) -> None:
    at = put_one_of(out, 0, rules.players, seat)
    at = put_one_of(out, at, rules.players, steps_to(rules, seat, state.turn))
    at = _put_time(rules, state, out, at)
    for n in range(rules.players):
        at = put(out, at, state.scores[seat_after(rules, seat, n)] / _ALL_POINTS)
    for n in range(rules.players):
        at = put(out, at, state.hand_sizes[seat_after(rules, seat, n)] / HAND)
    for n in range(rules.players if rules.open_hands else 1):
        _put_hand(out, at + DIGITS * n, state.hands[seat_after(rules, seat, n)])
    at += DIGITS * rules.players
    for n in range(rules.players):
        at = _put_used(rules, state, seat_after(rules, seat, n), out, at)
    _put_layouts(rules, state, seat, out, at)


@kernel
def _put_time(rules: Rules, state: State, out: Floats, at: int) -> int:
    laps, chosen = state.turns // rules.players, state.step != CHOOSING
    at = put_one_of(out, at, len(STEPS), state.step)
    at = put_one_of(out, at, len(SPINNERS), state.spinner - SPINNERS[0] if chosen else -1)
    at = put_one_of(out, at, LONGEST_ROW, state.spun - 1 if state.step == LAYING else -1)
    at = put(out, at, state.pool_size / TILES)
    at = put(out, at, (laps // ROUND + 1) / _ROUNDS)
    at = put_one_of(out, at, ROUND, laps % ROUND)
    return put(out, at, max(state.turns - state.idle_since, 0) / (ROUND * rules.players))


@kernel
def _put_layouts(rules: Rules, state: State, seat: int, out: Floats, at: int) -> None:
    for band in range(BANDS // 2):
        matched = matched_by_hand(rules, state, seat, band) & ~state.covered[seat, band]
        at = _put_band(out, at, matched)
    for n in range(rules.players):
        for band in range(BANDS // 2):
            at = _put_band(out, at, state.covered[seat_after(rules, seat, n), band])
    for row in range(SIZE):
        at = _put_digits(rules, seat, _ROW_STARTS[row], out, at)


# The rest copy from tables and take no branch, since a mispredicted one costs more than a row.
# `max(at, 0)` spares each store the test for a negative index.


@kernel
def _put_hand(out: Floats, at: int, hand: int) -> None:
    for digit in range(DIGITS):
        out[max(at, 0) + digit] = _PART_OF_HAND[how_many(hand, digit)]


@kernel
def _put_used(rules: Rules, state: State, seat: int, out: Floats, at: int) -> int:
    for i in range(len(SPINNERS)):
        out[max(at, 0) + i] = is_used(rules, state, seat, SPINNERS[0] + i)
    return at + len(SPINNERS)


@kernel
def _put_band(out: Floats, at: int, cells: int) -> int:
    for line in range(LINES):
        at = _put_half_row(out, at, line_of(cells, line) & first_bits(_HALF))
        at = _put_half_row(out, at, line_of(cells, line) >> _HALF)
    return at


@kernel
def _put_half_row(out: Floats, at: int, cells: int) -> int:
    for i in range(_HALF):
        out[max(at, 0) + i] = _HALF_ROWS[cells, i]
    return at + _HALF


@kernel
def _put_digits(rules: Rules, seat: int, first: int, out: Floats, at: int) -> int:
    for column in range(SIZE):
        out[max(at, 0) + column] = _NINTHS[rules.digits[seat, max(first, 0) + column]]
    return at + SIZE
