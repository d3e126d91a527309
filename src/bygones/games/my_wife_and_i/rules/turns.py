"""What a spin does, and the plays that it allows (rules 15 to 19).

The `list_` functions write *plays* to `out` and count them. A play is a token together with the
placement that it leads to.
"""

from typing import Final

from bygones.core.compiling import kernel, subroutine
from bygones.core.jit.bits import first_bits
from bygones.core.structs import Ints
from bygones.games.my_wife_and_i.notation import (
    FACES,
    FIRST_PLAY,
    HUSBAND,
    LUCKY_MOVES,
    PASS,
    WIFE,
)
from bygones.games.my_wife_and_i.rules.state import Rules
from bygones.games.my_wife_and_i.rules.steps import IMPOSSIBLE, in_aisle, step
from bygones.games.my_wife_and_i.rules.track import (
    PIECES,
    PLACEMENT_BITS,
    partner_of,
    row_of,
    send_back,
    side_of,
    spouse,
    who_is,
)

CLEARING: Final = 15
BAD_DOUBLE: Final = 16
THIRD_LUCKY_DOUBLE: Final = 17
LUCKY_DOUBLE: Final = 18
PLAIN_SPIN: Final = 19

LUCKY_DOUBLES_ALLOWED: Final = 2


@kernel
def rule_for(rules: Rules, placement: int, seat: int, outer: int, inner: int, lucky: int) -> int:
    """The first of rules 15 to 19 that applies to a spin, after `lucky` doubles in this turn."""
    if clears(rules, placement, seat, outer, inner) and clears(
        rules, placement, partner_of(seat), outer, inner
    ):
        return CLEARING
    if outer != inner:
        return PLAIN_SPIN
    if 2 <= outer <= 3:
        return BAD_DOUBLE
    return THIRD_LUCKY_DOUBLE if lucky == LUCKY_DOUBLES_ALLOWED else LUCKY_DOUBLE


@kernel
def clears(rules: Rules, placement: int, piece: int, outer: int, inner: int) -> bool:
    """Rule 15: whether the piece is on a corner whose number the spin shows."""
    row = row_of(placement, piece)
    corner = rules.last_row + 1 - row
    return row >= rules.house and corner in (outer, inner, outer + inner)


@kernel
def set_back(rules: Rules, placement: int, seat: int) -> int:
    """Rules 16 and 17. A seat's own piece has the seat's number."""
    if row_of(placement, seat) <= rules.setback_reach:
        placement = send_back(placement, seat)
    if rules.couple_setback and row_of(placement, partner_of(seat)) <= rules.setback_reach:
        placement = send_back(placement, partner_of(seat))
    return placement


@kernel
def list_lucky_plays(rules: Rules, placement: int, seat: int, number: int, out: Ints) -> int:
    """Rule 18: 14 between the pieces of the side, or a small step from the aisle, or else pass."""
    listed = list_fourteens(rules, placement, seat, out)
    return complete_lucky_plays(rules, placement, seat, number, out, listed)


@subroutine
def list_fourteens(rules: Rules, placement: int, seat: int, out: Ints) -> int:
    listed = 0
    for who in range(2):
        piece = spouse(side_of(seat), who)
        longest = LUCKY_MOVES - 1 if rules.own_fourteen and piece != seat else LUCKY_MOVES
        for first in range(1, longest + 1):
            after = step(rules, placement, piece, first)
            if after != IMPOSSIBLE and first < LUCKY_MOVES:
                after = step(rules, after, partner_of(piece), LUCKY_MOVES - first)
            listed = add_play(out, listed, token_for(who, first, LUCKY_MOVES - first), after)
    return listed


@kernel
def complete_lucky_plays(
    rules: Rules, placement: int, seat: int, number: int, out: Ints, listed: int
) -> int:
    """Add what depends on the double's number to the `listed` ways of making 14."""
    for piece in range(seat, PIECES, rules.players):  # those that the seat plays
        if in_aisle(rules, row_of(placement, piece)):
            for count in (number, 2 * number):
                after = step(rules, placement, piece, count)
                listed = add_play(out, listed, token_for(who_is(piece), count, 0), after)
    return listed or add_play(out, 0, PASS, placement)


@subroutine
def list_plain_plays(
    rules: Rules, placement: int, seat: int, outer: int, inner: int, out: Ints
) -> int:
    """Rule 19: both pieces if they can, else one, else pass."""
    if rules.players == PIECES:
        listed = add_single_steps(rules, placement, seat, outer, inner, out, 0)
    else:
        listed = add_pairs(rules, placement, seat, outer, inner, out, 0)
        listed = add_pairs(rules, placement, spouse(seat, WIFE), inner, outer, out, listed)
        if not listed:
            husband, wife = spouse(seat, HUSBAND), spouse(seat, WIFE)
            if may_stay(rules, placement, wife):
                listed = add_single_steps(rules, placement, husband, outer, inner, out, listed)
            if may_stay(rules, placement, husband):
                listed = add_single_steps(rules, placement, wife, inner, outer, out, listed)
    return listed or add_play(out, 0, PASS, placement)


@kernel
def may_stay(rules: Rules, placement: int, piece: int) -> bool:
    """Rule 19: whether its partner may step alone. With `blocked=couple`, only past the road."""
    return not rules.couple_blocked or row_of(placement, piece) > rules.road


@kernel
def add_single_steps(
    rules: Rules, placement: int, piece: int, own: int, other: int, out: Ints, listed: int
) -> int:
    for choice in range(choices(rules, placement, piece)):
        count = chosen_count(choice, own, other)
        after = step(rules, placement, piece, count)
        listed = add_play(out, listed, token_for(who_is(piece), count, 0), after)
    return listed


@kernel
def add_pairs(
    rules: Rules, placement: int, piece: int, own: int, other: int, out: Ints, listed: int
) -> int:
    """The plays in which `piece` steps first, and then its partner."""
    partner = partner_of(piece)
    for choice in range(choices(rules, placement, piece)):
        first = chosen_count(choice, own, other)
        between = step(rules, placement, piece, first)
        if between == IMPOSSIBLE:
            continue
        for partners_choice in range(choices(rules, placement, partner)):
            second = chosen_count(partners_choice, other, own)
            after = step(rules, between, partner, second)
            listed = add_play(out, listed, token_for(who_is(piece), first, second), after)
    return listed


@kernel
def choices(rules: Rules, placement: int, piece: int) -> int:
    """Rule 19: a piece has its own number; in the aisle, also the other number and the total."""
    return 3 if in_aisle(rules, row_of(placement, piece)) else 1


@kernel
def chosen_count(choice: int, own: int, other: int) -> int:
    return own if choice == 0 else other if choice == 1 else own + other


@kernel
def add_play(out: Ints, listed: int, token: int, placement: int) -> int:
    """Count a play unless it is impossible. It is written either way, which saves a branch."""
    out[listed] = token << PLACEMENT_BITS | placement
    return listed + (placement != IMPOSSIBLE)


@kernel
def token_of(play: int) -> int:
    return play >> PLACEMENT_BITS


@kernel
def placement_of(play: int) -> int:
    return play & first_bits(PLACEMENT_BITS)


@kernel
def token_for(who: int, first: int, second: int) -> int:
    """`who` steps `first`, then its partner steps `second`, which is 0 if it stays."""
    return FIRST_PLAY + (who * LUCKY_MOVES + first - 1) * LUCKY_MOVES + second


@kernel
def steps_of(token: int) -> tuple[int, int, int]:
    """The reverse of `token_for`."""
    lead, second = divmod(token - FIRST_PLAY, LUCKY_MOVES)
    return lead // LUCKY_MOVES, lead % LUCKY_MOVES + 1, second


@kernel
def numbers_of(spin: int) -> tuple[int, int]:
    """The outer and the inner number of a spin's token."""
    return spin // FACES + 1, spin % FACES + 1
