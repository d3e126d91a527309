"""The rules of PA-KA. The numbers in the docstrings are those of the rulebook."""

from typing import Final

import numpy as np

from bygones.core.compiling import kernel
from bygones.core.contract import CommonRules, CommonState, finish
from bygones.core.luck import below, stream
from bygones.core.machine import lowest_bit, scramble
from bygones.core.seats import CHANCE, MAX_PLAYERS
from bygones.core.setup import Setup
from bygones.core.structs import Ints, array
from bygones.games.pa_ka.board import SIZE, layout_of
from bygones.games.pa_ka.grid import (
    BANDS,
    CROSSING,
    PLACES,
    ROW_AT,
    ROW_START,
    WIDTH,
    band_of,
    bit_of,
    is_one_run,
    place_of,
    runs,
    span,
)
from bygones.games.pa_ka.notation import (
    CHOOSE,
    DIGITS,
    DRAW,
    HAND,
    LONGEST_ROW,
    MISS,
    SPIN,
    SPINNERS,
)
from bygones.games.pa_ka.tiles import ONE_OF_EACH, highest, holds, how_many, nth_tile, tile

MAX_LEGAL: Final = 2 * SIZE * (SIZE - 1)
COPIES: Final = 10
TILES: Final = COPIES * DIGITS
ROUND: Final = len(SPINNERS)
"""How many turns each seat has in a round."""
ALL_SPINNERS: Final = sum(1 << top for top in SPINNERS)
# Play goes on only while each round takes a tile from the pool (rules 13 and 14).
MOST_TURNS: Final = (TILES - MAX_PLAYERS * HAND) * MAX_PLAYERS * ROUND

STEPS: Final = ("deal", "choose", "spin", "lay", "draw")
DEALING, CHOOSING, SPINNING, LAYING, DRAWING = range(len(STEPS))
PENALTIES: Final = ("spinner", "spun", "tile")
TOP_OF_SPINNER, NUMBER_SPUN, HIGHEST_TILE = range(len(PENALTIES))
HAND_EMPTY, IDLE_ROUND, LAST_ROUND, LAST_LAP, ROUNDS_PLAYED, TARGET_REACHED = range(6)
PLAY_ON: Final = -1


class Rules(CommonRules):
    shared_spinners: bool
    extend_any: bool
    cross_limit: bool
    exchange: bool
    open_hands: bool
    ends_with_lap: bool
    penalty: int
    rounds: int
    target: int
    digits: Ints = array(MAX_PLAYERS, PLACES, dtype=np.uint8)
    """The digit at each place of each seat's layout."""
    cells_of: Ints = array(MAX_PLAYERS, DIGITS, BANDS)
    """Where each digit is on each seat's layout."""


class State(CommonState):
    step: int
    turns: int
    """How many are complete, counting every seat's."""
    idle_since: int
    """The value of `turns` after the last turn that laid a tile."""
    spinner: int
    spun: int
    """This and `spinner` stay until the next spinner is chosen."""
    pool: int
    pool_size: int
    hands: Ints = array(MAX_PLAYERS)
    hand_sizes: Ints = array(MAX_PLAYERS)
    used: Ints = array(MAX_PLAYERS)
    """For each cycle, a bit for the top number of each spinner that it has used."""
    covered: Ints = array(MAX_PLAYERS, BANDS)
    # The rest is for people to look at, and no rule reads it.
    last_band: Ints = array(MAX_PLAYERS)
    last_laid: Ints = array(MAX_PLAYERS)
    pointers: Ints = array(LONGEST_ROW + 1, dtype=np.int8)
    pad: Ints = array(MOST_TURNS, dtype=np.int8)


def prepare(setup: Setup, rules: Rules) -> None:
    options = setup.options
    rules.shared_spinners = options["spinners"] == "shared"
    rules.extend_any = options["extend"] == "any"
    rules.cross_limit = options["cross_limit"] == "yes"
    rules.exchange = options["after_miss"] == "exchange"
    rules.open_hands = options["hands"] == "open"
    rules.ends_with_lap = options["ending"] == "lap"
    rules.penalty = PENALTIES.index(options["penalty"])
    rules.rounds, rules.target = int(options["rounds"]), int(options["target"])
    for seat in range(setup.players):
        for cell, digit in enumerate(map(int, "".join(layout_of(setup, seat)))):
            for place in place_of(cell), place_of(cell, down=True):
                rules.digits[seat, place] = digit
                rules.cells_of[seat, digit, band_of(place)] |= bit_of(place)


def start(rules: Rules, state: State) -> None:
    """Rule 3: the game opens with the deal."""
    state.pool, state.pool_size = COPIES * ONE_OF_EACH, TILES
    state.step, state.to_move = DEALING, CHANCE


@kernel
def legal(rules: Rules, state: State, out: Ints) -> int:
    count = 0
    if state.step == CHOOSING:
        for top in SPINNERS:
            out[count] = CHOOSE + top
            count += not is_used(rules, state, state.turn, top)
    elif state.step == SPINNING:
        for count in range(1, state.spinner + 1):
            out[count - 1] = SPIN + count
    elif state.step == LAYING:
        out[0] = MISS
        count = max(1, list_rows(rules, state, state.turn, state.spun, out))
    else:
        for digit in range(DIGITS):
            out[count] = DRAW + digit
            count += how_many(state.pool, digit) > 0
    return count


def weight(rules: Rules, state: State, token: int) -> int:
    """Rules 3 and 4: every tile in the pool is as likely as another, and so is every spin."""
    return 1 if state.step == SPINNING else how_many(state.pool, token - DRAW)


def pick(rules: Rules, state: State, luck: int, scratch: Ints) -> int:
    if state.step == SPINNING:
        return SPIN + 1 + below(luck, state.spinner)
    if state.to_move == CHANCE:
        return DRAW + nth_tile(state.pool, below(luck, state.pool_size))
    return scratch[below(luck, legal(rules, state, scratch))]


def play(rules: Rules, state: State, token: int) -> None:
    if state.step == CHOOSING:
        choose_spinner(rules, state, token - CHOOSE)
    elif state.step == SPINNING:
        spin(state, token - SPIN)
    else:
        if state.step != LAYING:
            take_tile(state, state.turn, token - DRAW)
        elif token == MISS:
            miss(rules, state)
        else:
            lay_row(rules, state, ROW_START[token])
        draw_or_pass_on(rules, state)


def imagine(rules: Rules, state: State, seat: int, luck: int) -> None:
    """Shuffle the other hands into the pool, and deal them again."""
    if rules.open_hands:
        return
    for other in range(rules.players):
        if other != seat:
            state.pool += state.hands[other]
            state.pool_size += state.hand_sizes[other]
    seed = stream(luck, 0)
    for other in range(rules.players):
        if other != seat:
            size = state.hand_sizes[other]
            state.hands[other] = state.hand_sizes[other] = 0
            for _ in range(size):
                number = below(scramble(seed + state.pool_size), state.pool_size)
                take_tile(state, other, nth_tile(state.pool, number))


# A turn


@kernel
def cycle_of(rules: Rules, seat: int) -> int:
    """Rule 5: each player has a cycle of spinners, unless the table shares one."""
    return 0 if rules.shared_spinners else seat


@kernel
def is_used(rules: Rules, state: State, seat: int, top: int) -> bool:
    return state.used[cycle_of(rules, seat)] >> top & 1 == 1


@kernel
def choose_spinner(rules: Rules, state: State, top: int) -> None:
    """Rule 5."""
    state.used[cycle_of(rules, state.turn)] |= 1 << top
    state.spinner, state.spun = top, 0
    state.step, state.to_move = SPINNING, CHANCE


@kernel
def spin(state: State, number: int) -> None:
    """Rule 6."""
    state.spun = state.pointers[state.spinner] = number
    state.step, state.to_move = LAYING, state.turn


@kernel
def list_rows(rules: Rules, state: State, seat: int, length: int, out: Ints) -> int:
    """Rules 7 to 9: list the rows of this length that a seat can make, and count them."""
    count = 0
    for band in range(BANDS if length > 1 else BANDS // 2):
        covered = state.covered[seat, band]
        starts = runs(covered | matched_by_hand(rules, state, seat, band), length)
        starts &= bare_beyond_the_ends(covered, length)
        while starts:
            first = WIDTH * band + lowest_bit(starts)
            starts &= starts - 1
            new = span(first, length) & ~covered
            if new and can_lay(rules, state, seat, band, new, length):
                out[count] = ROW_AT[length, first]
                count += 1
    return count


@kernel
def matched_by_hand(rules: Rules, state: State, seat: int, band: int) -> int:
    """The cells whose digit the seat holds at least once."""
    cells = 0
    for digit in range(DIGITS):
        cells |= rules.cells_of[seat, digit, band] * (how_many(state.hands[seat], digit) > 0)
    return cells


@kernel
def bare_beyond_the_ends(covered: int, length: int) -> int:
    """Rule 7: where a row can start so that it has exactly this length."""
    return ~(covered << 1 | covered >> length)


@kernel
def can_lay(rules: Rules, state: State, seat: int, band: int, new: int, length: int) -> bool:
    return (
        lie_together(rules, new)
        and holds(state.hands[seat], tiles_for(rules, seat, band, new))
        and fits_crosswise(rules, state, seat, band, new, length)
    )


@kernel
def lie_together(rules: Rules, new: int) -> bool:
    """Rule 7: the new tiles are next to each other."""
    return rules.extend_any or is_one_run(new)


@kernel
def tiles_for(rules: Rules, seat: int, band: int, new: int) -> int:
    """Rule 7: each bare cell gets a tile of its digit."""
    tiles = 0
    while new:
        tiles += tile(rules.digits[seat, WIDTH * band + lowest_bit(new)])
        new &= new - 1
    return tiles


@kernel
def fits_crosswise(rules: Rules, state: State, seat: int, band: int, new: int, length: int) -> bool:
    """Rule 8: a single tile touches none. Rule 9: no row that is made crosswise exceeds 8."""
    while new:
        crossing = CROSSING[WIDTH * band + lowest_bit(new)]
        line, bit = state.covered[seat, band_of(crossing)], bit_of(crossing)
        if length == 1:
            return not line & (bit << 1 | bit >> 1)
        if rules.cross_limit and runs(line | bit, LONGEST_ROW + 1):
            return False
        new &= new - 1
    return True


@kernel
def lay_row(rules: Rules, state: State, first: int) -> None:
    """Rule 10: lay the tiles and score their digits."""
    seat, band = state.turn, band_of(first)
    new = span(first, state.spun) & ~state.covered[seat, band]
    state.covered[seat, band] |= new
    state.last_band[seat], state.last_laid[seat] = band, new
    points = 0
    while new:
        place = WIDTH * band + lowest_bit(new)
        new &= new - 1
        state.covered[seat, band_of(CROSSING[place])] |= bit_of(CROSSING[place])
        state.hands[seat] -= tile(rules.digits[seat, place])
        state.hand_sizes[seat] -= 1
        points += int(rules.digits[seat, place])
    state.idle_since = state.turns + 1
    score(state, points)


@kernel
def miss(rules: Rules, state: State) -> None:
    """Rule 11."""
    seat = state.turn
    state.last_laid[seat] = 0
    score(state, -penalty(rules, state.spinner, state.spun, state.hands[seat]))
    if rules.exchange:
        state.pool += state.hands[seat]
        state.pool_size += state.hand_sizes[seat]
        state.hands[seat] = state.hand_sizes[seat] = 0


@kernel
def penalty(rules: Rules, spinner: int, spun: int, hand: int) -> int:
    """Rule 11."""
    if rules.penalty == HIGHEST_TILE:
        return highest(hand)
    return spun if rules.penalty == NUMBER_SPUN else spinner


@kernel
def score(state: State, points: int) -> None:
    state.scores[state.turn] += points
    state.pad[state.turns] = points
    state.step = DRAWING


@kernel
def take_tile(state: State, seat: int, digit: int) -> None:
    state.pool -= tile(digit)
    state.pool_size -= 1
    state.hands[seat] += tile(digit)
    state.hand_sizes[seat] += 1


@kernel
def draw_or_pass_on(rules: Rules, state: State) -> None:
    """Rules 3 and 10: draw back to 8 while the pool lasts."""
    if state.hand_sizes[state.turn] < HAND and state.pool_size:
        state.to_move = CHANCE
    elif state.step == DRAWING:
        end_turn(rules, state)
    elif state.turn + 1 < rules.players:
        state.turn += 1
    else:
        begin_turn(state, 0)


@kernel
def begin_turn(state: State, seat: int) -> None:
    state.step = CHOOSING
    state.to_move = state.turn = seat


@kernel
def end_turn(rules: Rules, state: State) -> None:
    state.turns += 1
    cycle = cycle_of(rules, state.turn)
    if state.used[cycle] == ALL_SPINNERS:
        state.used[cycle] = 0
    if state.turn + 1 < rules.players:
        begin_turn(state, state.turn + 1)
        return
    ending = why_it_ends(rules, state)
    if ending == PLAY_ON:
        begin_turn(state, 0)
    else:
        finish(state, ending, leaders(rules, state))


# The end


@kernel
def why_it_ends(rules: Rules, state: State) -> int:
    """Rules 12 to 14, asked after the last seat's turn."""
    for seat in range(rules.players):
        if not state.hand_sizes[seat]:
            return HAND_EMPTY
    if rules.ends_with_lap and not state.pool_size:
        return LAST_LAP
    turns_a_round = ROUND * rules.players
    if state.turns % turns_a_round == 0:
        if state.turns - state.idle_since >= turns_a_round:
            return IDLE_ROUND
        if not state.pool_size:
            return LAST_ROUND
        if state.turns == rules.rounds * turns_a_round:
            return ROUNDS_PLAYED
    if rules.target and top_score(rules, state) >= rules.target:
        return TARGET_REACHED
    return PLAY_ON


@kernel
def top_score(rules: Rules, state: State) -> int:
    top = state.scores[0]
    for seat in range(1, rules.players):
        top = max(top, state.scores[seat])
    return top


@kernel
def leaders(rules: Rules, state: State) -> int:
    """Rule 15: a bit for each seat with the highest score."""
    top, seats = top_score(rules, state), 0
    for seat in range(rules.players):
        seats |= (state.scores[seat] == top) << seat
    return seats
