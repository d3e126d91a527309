"""Which spinners and rows are legal (rules 5 and 7 to 9). Nothing here changes a state."""

from bygones.core.compiling import kernel
from bygones.core.jit.bits import has_bit, without_lowest
from bygones.core.structs import Ints
from bygones.games.pa_ka.notation import DIGITS, LONGEST_ROW
from bygones.games.pa_ka.rules.grid import (
    BANDS,
    CROSSING,
    ROW_AT,
    band_of,
    bit_of,
    first_place,
    is_one_run,
    next_to,
    runs,
    span,
)
from bygones.games.pa_ka.rules.state import Rules, State
from bygones.games.pa_ka.rules.tiles import holds, how_many, tile


@kernel
def cycle_of(rules: Rules, seat: int) -> int:
    """Rule 5: each player has a cycle of spinners, unless the table shares one."""
    return 0 if rules.shared_spinners else seat


@kernel
def is_used(rules: Rules, state: State, seat: int, top: int) -> bool:
    return has_bit(state.used[cycle_of(rules, seat)], top)


@kernel
def list_rows(rules: Rules, state: State, seat: int, length: int, out: Ints) -> int:
    """Rules 7 to 9: list the rows of this length that a seat can make, and count them."""
    count = 0
    for band in range(BANDS if length > 1 else BANDS // 2):  # a single tile counts as across
        covered = state.covered[seat, band]
        starts = runs(covered | matched_by_hand(rules, state, seat, band), length)
        starts &= bare_beyond_the_ends(covered, length)
        while starts:
            first = first_place(band, starts)
            starts = without_lowest(starts)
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
        tiles += tile(rules.digits[seat, first_place(band, new)])
        new = without_lowest(new)
    return tiles


@kernel
def fits_crosswise(rules: Rules, state: State, seat: int, band: int, new: int, length: int) -> bool:
    """Rule 8: a single tile touches none. Rule 9: no row that is made crosswise exceeds 8."""
    while new:
        crossing = CROSSING[first_place(band, new)]
        line, bit = state.covered[seat, band_of(crossing)], bit_of(crossing)
        if length == 1:
            return not line & next_to(bit)
        if rules.cross_limit and runs(line | bit, LONGEST_ROW + 1):
            return False
        new = without_lowest(new)
    return True
