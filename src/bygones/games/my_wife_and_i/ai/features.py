"""A position as the features that the evaluation's network reads.

They say nothing of any one board: they rest on a *survey*, which sends a single piece round the
board through the kernel to learn how far each square is from the house and what it threatens.
"""

import math
from typing import Final

import numpy as np

from bygones.core.compiling import kernel
from bygones.core.structs import Floats, Structs, array
from bygones.games.my_wife_and_i.board import MAX_ROWS
from bygones.games.my_wife_and_i.notation import FACES, LUCKY_MOVES, SPINS
from bygones.games.my_wife_and_i.rules.state import Rules, State
from bygones.games.my_wife_and_i.rules.steps import IMPOSSIBLE, destination, in_aisle, step
from bygones.games.my_wife_and_i.rules.track import (
    ALL_ON_START,
    MAX_SQUARES,
    PIECES,
    lane_at,
    partner_of,
    put,
    row_at,
    row_of,
    side_of,
    spouse,
    square_at,
    square_of,
    who_is,
)
from bygones.games.my_wife_and_i.rules.turns import choices, chosen_count

OF_THE_TABLE: Final = 8
OF_A_SQUARE: Final = 14
OF_A_COUPLE: Final = 5
OF_A_CHASE: Final = 4
OF_OWED_TURNS: Final = 3 + 2 * PIECES
FEATURES: Final = (
    OF_THE_TABLE + PIECES * OF_A_SQUARE + 2 * OF_A_COUPLE + 8 * OF_A_CHASE + OF_OWED_TURNS
)

_LUCKY_NUMBERS: Final = 4
_LUCKY_CHANCE: Final = _LUCKY_NUMBERS / SPINS
_STRANDED: Final = 40.0
"""The turns that a piece is taken to need if no spin can move it."""


class Survey:
    """By side and square, for a piece that has the board to itself."""

    turns: Floats = array(2, MAX_SQUARES, dtype=np.float64)
    """About how many turns it needs to reach the house, if it is never sent back."""
    lands: Floats = array(2, MAX_SQUARES, MAX_ROWS + 1, dtype=np.float32)
    """The chance that its next spin lets it land on each row."""
    square: Floats = array(2, MAX_SQUARES, OF_A_SQUARE, dtype=np.float32)
    buys_next: Floats = array(2, MAX_SQUARES, dtype=np.float64)
    """With `purchases=turns`, about how many turns its next step buys."""
    buys_in_all: Floats = array(2, MAX_SQUARES, dtype=np.float64)
    """The same for all its steps to the house."""


def survey_the_board(rules_in: Structs, survey_in: Structs) -> None:
    rules, survey = rules_in[0], survey_in[0]
    for side in range(2):
        for square in range(2 * rules.house - 1, -1, -1):
            survey_square(rules, survey, side, square)
        for square in range(2 * rules.last_row + 2):
            describe_square(rules, survey, side, square)


@kernel
def survey_square(rules: Rules, survey: Survey, side: int, square: int) -> None:
    """The squares ahead have been surveyed already."""
    alone = put(ALL_ON_START, side, square)
    moving = turns_after = 0.0
    for spin in range(SPINS):
        outer, inner = spin // FACES + 1, spin % FACES + 1
        best = math.inf
        for choice in range(choices(rules, alone, side) if outer != inner else 0):
            count = chosen_count(choice, outer, inner)
            best = min(best, try_step(rules, survey, alone, side, count, 1 / SPINS))
        if best < math.inf:
            moving, turns_after = moving + 1, turns_after + best
    best = math.inf
    for count in range(1, LUCKY_MOVES + 1):
        turns = try_step(rules, survey, alone, side, count, _LUCKY_CHANCE)
        if count <= LUCKY_MOVES // 2 or row_at(square) > rules.road:  # the partner wants a share
            best = min(best, turns)
    if best < math.inf:
        moving, turns_after = moving + _LUCKY_NUMBERS, turns_after + _LUCKY_NUMBERS * best
    turns = (SPINS - _LUCKY_NUMBERS + turns_after) / moving if moving else _STRANDED
    survey.turns[side, square] = turns
    for count in range(1, FACES + 1 if rules.owes_turns else 0):
        after = step(rules, alone, side, count)
        if after != IMPOSSIBLE:
            end = square_of(after, side)
            bought = rules.turns_at[end] / FACES
            survey.buys_next[side, square] += bought
            survey.buys_in_all[side, square] += bought + survey.buys_in_all[side, end] / FACES


@kernel
def try_step(
    rules: Rules, survey: Survey, alone: int, side: int, count: int, chance: float
) -> float:
    """Note the rows on which a step lands, and return the turns still needed after it."""
    after = step(rules, alone, side, count)
    if after == IMPOSSIBLE:
        return math.inf
    start, end = square_of(alone, side), square_of(after, side)
    while square_of(alone, side) != end:
        square = destination(rules, alone, side, count)
        survey.lands[side, start, row_at(square)] += chance
        alone, count = put(alone, side, square), rules.gain[square]
    return survey.turns[side, end]


@kernel
def describe_square(rules: Rules, survey: Survey, side: int, square: int) -> None:
    row, turns, whole = row_at(square), survey.turns[side, square], survey.turns[side, side]
    exposed = is_exposed(rules, side, square)
    near_the_house = 1 - row // rules.house if row > rules.road - FACES else 0
    for i, number in enumerate(
        (
            turns / whole,
            turns / math.sqrt(whole) / 2,
            math.exp(-turns / 16),  # about its chance of escaping every setback
            math.exp(-turns / 3),
            row / rules.last_row,
            1.0 * (row == 0),
            1.0 * in_aisle(rules, row),
            1.0 * (row == rules.house),
            1.0 * (row == rules.last_row),
            1.0 * exposed,
            exposed * (1 - turns / whole),
            2.0 * survey.lands[side, square, rules.house],
            2.0 * survey.lands[side, square, rules.last_row],
            1.0 * near_the_house * rules.safe[side, square_at(rules.house, lane_at(square))],
        )
    ):
        survey.square[side, square, i] = number


@kernel
def is_exposed(rules: Rules, side: int, square: int) -> bool:
    """Whether an opponent that lands on this row would send a piece on `square` back."""
    row = row_at(square)
    return (
        row > 0
        and not rules.safe[side, square]
        and not (rules.single_aisle and in_aisle(rules, row))
    )


@kernel
def describe(rules: Rules, survey: Survey, state: State, out: Floats) -> None:
    """The position as the seat about to spin sees it, with the pieces in the order of play."""
    placement, whole = state.placement, survey.turns[0, 0]
    out[0], out[1] = state.lucky_doubles == 1, state.lucky_doubles == 2
    out[2], out[3], out[4] = rules.sideways, rules.creep, rules.couple_setback
    out[5] = rules.setback_reach == rules.road
    out[6] = rules.safe[0, 2 * rules.house] + rules.safe[0, 2 * rules.house + 1]
    out[7] = math.log(whole) - 2
    at = OF_THE_TABLE
    for order in range(PIECES):
        piece = in_order(rules, state, order)
        square = square_of(placement, piece)
        for i in range(OF_A_SQUARE):
            out[at + i] = survey.square[side_of(piece), square, i]
        at += OF_A_SQUARE
        for chaser in (
            in_order(rules, state, (order + 1) % PIECES),
            in_order(rules, state, (order + 3) % PIECES),
        ):
            describe_chase(rules, survey, placement, chaser, piece, out, at)
            at += OF_A_CHASE
        if order < 2:
            describe_couple(rules, placement, piece, out, at)
            at += OF_A_COUPLE
    describe_owed_turns(rules, survey, state, out, at)


@kernel
def describe_owed_turns(rules: Rules, survey: Survey, state: State, out: Floats, at: int) -> None:
    """All 0 unless purchases give turns."""
    owed_share = state.owed / survey.turns[0, 0]
    out[at], out[at + 1] = state.owed > 0, math.log(1 + state.owed) / 2
    out[at + 2] = min(owed_share, 2.0)
    for order in range(PIECES):
        piece = in_order(rules, state, order)
        side, square = side_of(piece), square_of(state.placement, piece)
        out[at + 3 + 2 * order] = survey.buys_next[side, square]
        out[at + 4 + 2 * order] = survey.buys_in_all[side, square] / survey.turns[0, 0]


@kernel
def in_order(rules: Rules, state: State, order: int) -> int:
    """The piece that comes so many places after the mover's own. Sides take turns."""
    if rules.players == 2:
        return state.turn ^ order
    return (state.turn + order * state.direction) % PIECES


@kernel
def describe_chase(
    rules: Rules, survey: Survey, placement: int, chaser: int, piece: int, out: Floats, at: int
) -> None:
    square, behind = square_of(placement, piece), square_of(placement, chaser)
    gap = row_at(square) - row_at(behind)
    chased = gap > 0 and row_at(behind) < rules.house
    exposed = chased and is_exposed(rules, side_of(piece), square)
    threat = 4 * survey.lands[side_of(chaser), behind, row_at(square)] if exposed else 0.0
    out[at] = threat
    out[at + 1] = threat * row_at(square) / rules.last_row
    out[at + 2] = exposed and row_at(square) > rules.road
    out[at + 3] = max(0.0, 1 - gap / LUCKY_MOVES) if chased else 0.0


@kernel
def describe_couple(rules: Rules, placement: int, piece: int, out: Floats, at: int) -> None:
    square, other = square_of(placement, piece), square_of(placement, partner_of(piece))
    rear, gap = row_at(min(square, other)), abs(row_at(square) - row_at(other))
    on_road = rear > 0 and rear + gap <= rules.road
    abreast = on_road and gap == 0
    staggered = on_road and gap == 1 and lane_at(square) != lane_at(other)
    blocks = abreast or (staggered and rules.sideways)
    out[at] = abreast
    out[at + 1] = max(0.0, 1 - gap / FACES)
    out[at + 2] = 0 if rear < rules.house else -1 if gap else 1
    rival = spouse(1 - side_of(piece), who_is(piece))
    for i in range(2):
        distance = rear + gap - row_of(placement, partner_of(rival) if i else rival)
        out[at + 3 + i] = max(0.0, 1 - distance / 8) if blocks and distance > 0 else 0.0
