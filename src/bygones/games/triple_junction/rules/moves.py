"""Which tokens are legal (rules 4, 5, 7 and 9). Nothing here changes a state."""

from bygones.core.compiling import kernel, subroutine
from bygones.core.jit.bits import bits_above, has_bit, random_bit, without_lowest
from bygones.core.jit.luck import below
from bygones.core.jit.machine import count_bits, lowest_bit, nth_bit
from bygones.core.structs import Ints
from bygones.games.triple_junction.notation import PASS
from bygones.games.triple_junction.rules.bitboards import (
    ALL_POINTS,
    ROAD_ENDS,
    filled_lines,
    points_of_lines,
    roads_between,
)
from bygones.games.triple_junction.rules.state import ANYONE, FEWEST_MEN, NOBODY, Rules, State
from bygones.games.triple_junction.rules.tokens import (
    end_of,
    move_code,
    placement_code,
    removal_code,
    start_of,
)

MAX_LEGAL = 3 * 21  # three men in flight, while the opponents' are all in hand


def legal(rules: Rules, state: State, out: Ints) -> int:
    return list_tokens(rules, state, out)


def pick(rules: Rules, state: State, luck: int, scratch: Ints) -> int:
    """One of the tokens that `legal` would list, without listing them."""
    if state.victim != NOBODY:
        return removal_code(random_bit(removable(rules, state), luck))
    if rules.barred:
        return scratch[below(luck, list_tokens(rules, state, scratch))]
    men, empty = state.men[state.turn], empty_points(state)
    if state.hands[state.turn]:
        return placement_code(random_bit(empty, luck))
    if flies(rules, state, state.turn):
        return nth_flight(men, empty, below(luck, FEWEST_MEN * count_bits(empty)))
    roads = open_roads(rules, men, empty)
    return slide_code(random_bit(roads, luck), men) if roads else PASS


@subroutine
def list_tokens(rules: Rules, state: State, out: Ints) -> int:
    if state.victim != NOBODY:
        return list_points(removable(rules, state), removal_code(0), 1, out, 0)
    men, empty, count = state.men[state.turn], empty_points(state), 0
    if state.hands[state.turn]:
        count = list_points(empty, placement_code(0), placement_code(1), out, 0)
    elif flies(rules, state, state.turn):
        while men:
            count = list_points(empty, move_code(lowest_bit(men), 0), 1, out, count)
            men = without_lowest(men)
    else:
        roads = open_roads(rules, men, empty)
        while roads:
            out[count] = slide_code(lowest_bit(roads), men)
            count += 1
            roads = without_lowest(roads)
    if rules.barred:
        count = drop_barred(rules, state, out, count)
    if not count:
        out[0] = PASS
    return max(count, 1)


@kernel
def list_points(points: int, first_code: int, step: int, out: Ints, count: int) -> int:
    """Add the code `first_code + step * point` for each point to the `count` already listed."""
    while points:
        out[count] = first_code + step * lowest_bit(points)
        count += 1
        points = without_lowest(points)
    return count


@kernel
def drop_barred(rules: Rules, state: State, out: Ints, count: int) -> int:
    kept = 0
    for i in range(count):
        out[kept] = out[i]
        kept += not is_barred(rules, state, out[i])
    return kept


@kernel
def can_move(rules: Rules, state: State) -> bool:
    """Rule 9, for the seat whose turn it is."""
    if rules.barred:
        return has_unbarred_move(rules, state)
    if state.hands[state.turn] or flies(rules, state, state.turn):
        return True
    return open_roads(rules, state.men[state.turn], empty_points(state)) != 0


@subroutine
def has_unbarred_move(rules: Rules, state: State) -> bool:
    men, empty = state.men[state.turn], empty_points(state)
    if state.hands[state.turn]:
        while empty and is_barred(rules, state, placement_code(lowest_bit(empty))):
            empty = without_lowest(empty)
        return empty != 0
    if flies(rules, state, state.turn):
        for number in range(FEWEST_MEN * count_bits(empty)):
            if not is_barred(rules, state, nth_flight(men, empty, number)):
                return True
        return False
    roads = open_roads(rules, men, empty)
    while roads and is_barred(rules, state, slide_code(lowest_bit(roads), men)):
        roads = without_lowest(roads)
    return roads != 0


@subroutine
def is_barred(rules: Rules, state: State, move: int) -> bool:
    """Rule 5 with `used_line=barred`: whether a move completes a used line and no fresh one."""
    completed = fresh = 0
    for page in range(rules.pages):
        lines = lines_of_move(rules, state, move, page)
        completed |= lines
        fresh |= lines & unused_lines(rules, state, state.turn, page)
    return completed != 0 and fresh == 0


@kernel
def lines_of_move(rules: Rules, state: State, move: int, page: int) -> int:
    """Rule 5: the lines, fresh or used, that the seat to move would complete by `move`."""
    if not makes_lines(rules, state, state.turn):
        return 0
    return completed_lines(rules, men_after(state.men[state.turn], move), end_of(move), page)


@kernel
def makes_lines(rules: Rules, state: State, seat: int) -> bool:
    """Whether the seat's next move can complete a line. With `placing=idle` no placement does."""
    return rules.placing_pays or not state.hands[seat]


@kernel
def completed_lines(rules: Rules, men: int, end: int, page: int) -> int:
    """Rule 5: the lines through a move's `end` that `men` fill."""
    return filled_lines(men, page) & ~filled_lines(men ^ 1 << end, page) & rules.lines[page]


@kernel
def unused_lines(rules: Rules, state: State, seat: int, page: int) -> int:
    """Rules 5 and 13: the lines that would be fresh for `seat`."""
    return rules.lines[page] & ~state.used[ANYONE if rules.once_ever else seat, page]


@kernel
def removable(rules: Rules, state: State) -> int:
    """Rule 7: the victim's men that stand in none of its lines, or all if there are none."""
    men = exposed = state.men[state.victim]
    if rules.shelter:
        for page in range(rules.pages):
            exposed &= ~points_of_lines(filled_lines(men, page) & rules.lines[page], page)
    return exposed or men


@kernel
def flies(rules: Rules, state: State, seat: int) -> bool:
    """Rule 4."""
    return rules.flying and not state.hands[seat] and count_bits(state.men[seat]) == FEWEST_MEN


@kernel
def open_roads(rules: Rules, men: int, empty: int) -> int:
    """The roads along which one of `men` can slide: one for each slide."""
    return roads_between(men, empty) & rules.roads


@kernel
def next_seat(state: State, seat: int) -> int:
    """The first seat after `seat` that is still in, going round the table."""
    later = bits_above(state.playing, seat)
    return lowest_bit(later or state.playing)


@kernel
def is_in(state: State, seat: int) -> bool:
    return has_bit(state.playing, seat)


@kernel
def men_left(state: State, seat: int) -> int:
    """On the board and in hand."""
    return count_bits(state.men[seat]) + state.hands[seat]


@kernel
def empty_points(state: State) -> int:
    return ALL_POINTS ^ (state.men[0] | state.men[1] | state.men[2] | state.men[3])


@kernel
def men_after(men: int, move: int) -> int:
    return men & ~(1 << start_of(move)) | 1 << end_of(move)


@kernel
def nth_flight(men: int, empty: int, number: int) -> int:
    """The flights of three `men` are numbered from 0, three to each empty point."""
    return move_code(nth_bit(men, number % FEWEST_MEN), nth_bit(empty, number // FEWEST_MEN))


@kernel
def slide_code(road: int, men: int) -> int:
    ends = ROAD_ENDS[road]
    return move_code(lowest_bit(ends & men), lowest_bit(ends & ~men))
