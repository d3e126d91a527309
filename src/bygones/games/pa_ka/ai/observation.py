"""PA-KA as numbers. `docs/research.md` describes each section."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from bygones.core.compiling import kernel
from bygones.core.jit.bits import without_lowest
from bygones.core.observing import Sections, put, put_one_of, seat_after, steps_to
from bygones.core.structs import Floats
from bygones.games.pa_ka.board import SIZE
from bygones.games.pa_ka.notation import DIGITS, HAND, LONGEST_ROW, SPINNERS
from bygones.games.pa_ka.rules.grid import BANDS, CELL_AT, first_place, place_of
from bygones.games.pa_ka.rules.moves import is_used, matched_by_hand
from bygones.games.pa_ka.rules.state import CHOOSING, LAYING, ROUND, STEPS, TILES, Rules, State
from bygones.games.pa_ka.rules.tiles import how_many

if TYPE_CHECKING:
    from bygones.games.pa_ka.options import Setup

_ALL_POINTS = 450
_ROUNDS = 20
_ROW_STARTS = np.array([place_of(SIZE * row) for row in range(SIZE)])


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
    for n in range(rules.players):
        hand = state.hands[seat_after(rules, seat, n)] if n == 0 or rules.open_hands else 0
        for digit in range(DIGITS):
            at = put(out, at, how_many(hand, digit) / HAND)
    for n in range(rules.players):
        for top in range(SPINNERS[0], SPINNERS[-1] + 1):
            at = put(out, at, 1.0 * is_used(rules, state, seat_after(rules, seat, n), top))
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
    area = SIZE * SIZE
    for band in range(BANDS // 2):
        matched = matched_by_hand(rules, state, seat, band) & ~state.covered[seat, band]
        _put_cells(out, at, band, matched)
        for n in range(rules.players):
            covered = state.covered[seat_after(rules, seat, n), band]
            _put_cells(out, at + (1 + n) * area, band, covered)
    at += (1 + rules.players) * area
    for row in range(SIZE):  # a row's places are neighbours, so the inner loop vectorises
        first, to = _ROW_STARTS[row], at + SIZE * row
        for column in range(SIZE):
            out[to + column] = rules.digits[seat, first + column] * (1 / (DIGITS - 1))


@kernel
def _put_cells(out: Floats, at: int, band: int, cells: int) -> None:
    while cells:
        out[at + CELL_AT[first_place(band, cells)]] = 1
        cells = without_lowest(cells)
