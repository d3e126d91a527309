"""The features of one seat: the rows in hand, the rows left open, spinners and time."""

import math
from typing import Any, Final, NamedTuple

import numpy as np

from bygones.core.compiling import kernel, subroutine
from bygones.core.jit.machine import count_bits, lowest_bit
from bygones.core.seats import MAX_PLAYERS
from bygones.core.structs import Floats, Ints, array
from bygones.games.pa_ka.board import SIZE
from bygones.games.pa_ka.notation import DIGITS, HAND, LONGEST_ROW, MISS, SPINNERS
from bygones.games.pa_ka.rules.ending import top_score
from bygones.games.pa_ka.rules.grid import (
    BANDS,
    LINES,
    ROW_START,
    WIDTH,
    band_of,
    is_one_run,
    line_of,
    span,
)
from bygones.games.pa_ka.rules.kernel import penalty
from bygones.games.pa_ka.rules.moves import bare_beyond_the_ends, is_used, list_rows
from bygones.games.pa_ka.rules.state import MAX_LEGAL, ROUND, Rules, State
from bygones.games.pa_ka.rules.tiles import how_many, nth_tile

TILE_WORTH: Final = 3.0
"""What laying a tile is worth besides its digit, since it brings a new one from the pool."""
_TILES_A_TURN: Final = 2.7
_POINTS_A_TURN: Final = 10.0

_LONG_ROWS: Final = range(3, LONGEST_ROW + 1)
_GAPS: Final = 4
_OPENINGS: Final = len(_LONG_ROWS) * _GAPS
_A_ROW: Final = 5
_SHORT_ROW: Final = 2
"""A full hand has so many rows up to this length that its highest tiles are taken to make one."""
_MANY_ROWS: Final = 36

# Where each group of features begins.
_ROWS: Final = _OPENINGS
_SPINNERS: Final = _ROWS + _A_ROW * LONGEST_ROW
_TILES: Final = _SPINNERS + 2 * len(SPINNERS)
_TIME: Final = _TILES + 6
FEATURES: Final = _TIME + 14


class FeatureCache:
    """Room to work, in which the features of each seat stay until its tiles change."""

    features: Any = array(MAX_PLAYERS, FEATURES, dtype=np.float32)
    gains: Floats = array(MAX_PLAYERS, LONGEST_ROW + 1, dtype=np.float64)
    """By length, the worth of the best row in hand; 0 if there is none."""
    hands: Ints = array(MAX_PLAYERS)
    covered: Ints = array(MAX_PLAYERS, BANDS)
    listed: Ints = array(MAX_LEGAL)


class Offer(NamedTuple):
    """The rows of one length that a seat can make. The best is the one worth most at once."""

    best: int
    tiles: int
    points: int
    rows: int
    fewest_tiles: int


def _openings() -> Any:
    """By `extend_any` and a line's tiles: how many rows of each length lack 1, 2, 3 or more."""
    table = np.zeros((2, 1 << SIZE, len(_LONG_ROWS), _GAPS), np.float32)
    covered: Any = np.arange(1 << SIZE)
    for kind, length in enumerate(_LONG_ROWS):
        for first in range(SIZE - length + 1):
            new = span(first, length) & ~covered
            lacking = np.bitwise_count(new).astype(int)
            fits = (lacking > 0) & (bare_beyond_the_ends(covered, length) >> first & 1 == 1)
            # Each further tile makes a row about a third as likely to be in hand.
            weight = fits / 3.0 ** np.maximum(lacking - _GAPS, 0)
            gap = np.minimum(lacking, _GAPS) - 1
            table[0, covered, kind, gap] += weight * is_one_run(new)
            table[1, covered, kind, gap] += weight
    return table.reshape(2, 1 << SIZE, _OPENINGS)


_OPEN_ROWS: Final = _openings()


@subroutine
def offer(rules: Rules, state: State, seat: int, length: int, listed: Ints) -> Offer:
    rows = list_rows(rules, state, seat, length, listed)
    best, best_tiles, best_points, fewest = MISS, 0, 0, HAND
    for i in range(rows):
        first = ROW_START[listed[i]]
        new = span(first, length) & ~state.covered[seat, band_of(first)]
        tiles, points = count_bits(new), 0
        while new:
            points += int(rules.digits[seat, WIDTH * band_of(first) + lowest_bit(new)])
            new &= new - 1
        fewest = min(fewest, tiles)
        if points + TILE_WORTH * tiles > best_points + TILE_WORTH * best_tiles:
            best, best_tiles, best_points = listed[i], tiles, points
    return Offer(best, best_tiles, best_points, rows, fewest)


@subroutine
def extract_tile_features(rules: Rules, state: State, seat: int, cache: FeatureCache) -> None:
    """The features that depend only on the seat's hand and layout, which are the costly ones."""
    known, hand, out = (
        cache.hands[seat] == state.hands[seat],
        state.hands[seat],
        cache.features[seat],
    )
    for band in range(BANDS):
        known &= cache.covered[seat, band] == state.covered[seat, band]
        cache.covered[seat, band] = state.covered[seat, band]
    if known:
        return
    cache.hands[seat] = hand
    _opening_features(rules, state, seat, out)
    for length in range(1, LONGEST_ROW + 1):
        if length <= _SHORT_ROW and state.hand_sizes[seat] == HAND:
            points = nth_tile(hand, HAND - 1) + (length - 1) * nth_tile(hand, HAND - 2)
            rows = Offer(MISS, length, points, _MANY_ROWS, length)
        else:
            rows = offer(rules, state, seat, length, cache.listed)
        cache.gains[seat, length] = rows.points + TILE_WORTH * rows.tiles
        at, found = _ROWS + _A_ROW * (length - 1), rows.tiles > 0
        out[at], out[at + 1] = found, found / rows.fewest_tiles
        out[at + 2], out[at + 3], out[at + 4] = rows.tiles, rows.points, math.sqrt(rows.rows)


@kernel
def spinner_gain(rules: Rules, state: State, seat: int, top: int, cache: FeatureCache) -> float:
    """What a spinner brings on average, after `extract_tile_features`."""
    total = 0.0
    for length in range(1, top + 1):
        gain = cache.gains[seat, length]
        total += gain if gain else -penalty(rules, top, length, state.hands[seat])
    return total / top


@kernel
def laps_left(rules: Rules, state: State) -> float:
    """About how many more turns the last seat will have. It is exact once the pool is empty."""
    done = state.turns // rules.players
    laps = (state.pool_size / _TILES_A_TURN + state.turn) / rules.players
    if not rules.ends_with_lap:
        laps = max(laps + ROUND / 2 if state.pool_size else 0.0, ROUND - done % ROUND)
    if rules.rounds:
        laps = min(laps, ROUND * rules.rounds - done)
    if rules.target:
        laps = min(laps, (rules.target - top_score(rules, state)) / _POINTS_A_TURN + 1)
    for seat in range(rules.players):
        if not state.hand_sizes[seat]:
            laps = 1.0
    return max(laps, 1.0)


@kernel
def turns_left(rules: Rules, state: State, seat: int) -> float:
    return laps_left(rules, state) - (seat < state.turn)


@kernel
def expected_leftover(rules: Rules, state: State, seat: int) -> float:
    """About what the digits in a seat's last hand will add up to."""
    turns, size, points = turns_left(rules, state, seat), state.hand_sizes[seat], 0
    for digit in range(DIGITS):
        points += digit * how_many(state.hands[seat], digit)
    unplayed = math.exp(-turns * _TILES_A_TURN / HAND)
    unreplaced = max(turns * _TILES_A_TURN - state.pool_size / rules.players, 0.0)
    drawn_later = max(size * (1 - unplayed) - unreplaced, 0.0)
    return points * unplayed + drawn_later * (DIGITS - 1) / 2


@kernel
def extract_turn_features(rules: Rules, state: State, seat: int, cache: FeatureCache) -> None:
    """The other features, after `extract_tile_features`, as a turn is about to begin."""
    out = cache.features[seat]
    for top in range(SPINNERS[0], SPINNERS[-1] + 1):
        free, at = not is_used(rules, state, seat, top), _SPINNERS + 2 * (top - SPINNERS[0])
        out[at], out[at + 1] = free, spinner_gain(rules, state, seat, top, cache) if free else 0.0
    _digit_features(state, seat, out)
    _time_features(rules, state, seat, out)


@kernel
def _opening_features(rules: Rules, state: State, seat: int, out: Floats) -> None:
    for i in range(_OPENINGS):
        out[i] = 0
    for band in range(BANDS):
        for line in range(LINES):
            covered = line_of(state.covered[seat, band], line)
            for i in range(_OPENINGS):
                out[i] += _OPEN_ROWS[int(rules.extend_any), covered, i]
    for i in range(_OPENINGS):
        out[i] = math.sqrt(out[i])


@kernel
def _digit_features(state: State, seat: int, out: Floats) -> None:
    points = kinds = alike = pool_points = to_come = 0
    for digit in range(DIGITS):
        held, pooled = how_many(state.hands[seat], digit), how_many(state.pool, digit)
        points += held * digit
        kinds += held > 0
        alike += held * held
        pool_points += pooled * digit
        to_come += held * pooled
    pool = max(state.pool_size, 1)
    out[_TILES], out[_TILES + 1], out[_TILES + 2] = state.hand_sizes[seat], points, kinds
    out[_TILES + 3], out[_TILES + 4], out[_TILES + 5] = alike, pool_points / pool, to_come / pool


@kernel
def _time_features(rules: Rules, state: State, seat: int, out: Floats) -> None:
    left, waits = turns_left(rules, state, seat), seat < state.turn
    in_round = ROUND - state.turns // rules.players % ROUND - waits
    pool = state.pool_size / rules.players
    out[_TIME], out[_TIME + 1], out[_TIME + 2] = left, min(left, 6.0), min(left, 2.0)
    out[_TIME + 3], out[_TIME + 4], out[_TIME + 5] = pool, min(pool, 8.0), min(pool, 2.0)
    out[_TIME + 6], out[_TIME + 7] = in_round, waits
    out[_TIME + 8] = (seat - state.turn) % rules.players / rules.players
    out[_TIME + 9] = min(max(pool - _TILES_A_TURN * in_round, -4.0), 4.0)
    out[_TIME + 10], out[_TIME + 11] = 1 / rules.players, rules.ends_with_lap
    out[_TIME + 12], out[_TIME + 13] = rules.exchange, rules.shared_spinners
