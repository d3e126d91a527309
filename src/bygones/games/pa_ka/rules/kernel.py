"""The rules: what each token does. `moves` says which are legal, and `state` what is kept."""

from bygones.core.compiling import kernel
from bygones.core.contract import finish
from bygones.core.jit.bits import without_lowest
from bygones.core.jit.luck import below
from bygones.core.seats import CHANCE
from bygones.core.structs import Ints
from bygones.games.pa_ka.notation import DIGITS, HAND, MISS, SPINNERS
from bygones.games.pa_ka.rules.ending import PLAY_ON, leaders, leftover, why_it_ends
from bygones.games.pa_ka.rules.grid import CROSSING, ROW_START, band_of, bit_of, first_place, span
from bygones.games.pa_ka.rules.moves import cycle_of, is_used, list_rows
from bygones.games.pa_ka.rules.state import (
    ALL_SPINNERS,
    CHOOSING,
    COPIES,
    DEALING,
    DRAWING,
    HIGHEST_TILE,
    LAYING,
    MAX_LEGAL,
    NUMBER_SPUN,
    SPINNING,
    TILES,
    Rules,
    State,
    copy,
    prepare,
)
from bygones.games.pa_ka.rules.tiles import ONE_OF_EACH, highest, how_many, nth_tile, tile
from bygones.games.pa_ka.rules.tokens import (
    digit_drawn,
    draw_code,
    number_spun,
    spin_code,
    spinner_chosen,
    spinner_code,
)

__all__ = [
    "MAX_LEGAL",
    "Rules",
    "State",
    "copy",
    "legal",
    "pick",
    "play",
    "prepare",
    "start",
    "weight",
]


def start(rules: Rules, state: State) -> None:
    """Rule 3: the game opens with the deal."""
    state.pool, state.pool_size = COPIES * ONE_OF_EACH, TILES
    state.step, state.to_move = DEALING, CHANCE


@kernel
def legal(rules: Rules, state: State, out: Ints) -> int:
    count = 0
    if state.step == CHOOSING:
        for top in SPINNERS:
            out[count] = spinner_code(top)
            count += not is_used(rules, state, state.turn, top)
    elif state.step == SPINNING:
        for count in range(1, state.spinner + 1):
            out[count - 1] = spin_code(count)
    elif state.step == LAYING:
        out[0] = MISS
        count = max(1, list_rows(rules, state, state.turn, state.spun, out))
    else:
        for digit in range(DIGITS):
            out[count] = draw_code(digit)
            count += how_many(state.pool, digit) > 0
    return count


def weight(rules: Rules, state: State, token: int) -> int:
    """Rules 3 and 4: every tile in the pool is as likely as another, and so is every spin."""
    return 1 if state.step == SPINNING else how_many(state.pool, digit_drawn(token))


def pick(rules: Rules, state: State, luck: int, scratch: Ints) -> int:
    if state.step == SPINNING:
        return spin_code(1 + below(luck, state.spinner))
    if state.to_move == CHANCE:
        return draw_code(nth_tile(state.pool, below(luck, state.pool_size)))
    return scratch[below(luck, legal(rules, state, scratch))]


def play(rules: Rules, state: State, token: int) -> None:
    if state.step == CHOOSING:
        choose_spinner(rules, state, spinner_chosen(token))
    elif state.step == SPINNING:
        spin(state, number_spun(token))
    else:
        if state.step != LAYING:
            take_tile(state, state.turn, digit_drawn(token))
        elif token == MISS:
            miss(rules, state)
        else:
            lay_row(rules, state, ROW_START[token])
        draw_or_pass_on(rules, state)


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
def lay_row(rules: Rules, state: State, first: int) -> None:
    """Rule 10: lay the tiles and score their digits."""
    seat, band = state.turn, band_of(first)
    new = span(first, state.spun) & ~state.covered[seat, band]
    state.covered[seat, band] |= new
    state.last_band[seat], state.last_laid[seat] = band, new
    points = 0
    while new:
        place = first_place(band, new)
        new = without_lowest(new)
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
        return
    for seat in range(rules.players):
        state.scores[seat] -= leftover(rules, state, seat)
    finish(state, ending, leaders(rules, state))
