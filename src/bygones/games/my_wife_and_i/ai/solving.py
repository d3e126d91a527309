"""The table of winning chances for two players, and how a sweep improves it.

The table holds the chance of the side that is about to spin, for each placement and each number
of lucky doubles spun so far. Three things make a sweep cheap:

- Squares are counted from each piece's own lane. On a board that looks the same to both couples,
  Red's entries then serve Blue too.
- A wife goes back only when she is captured (or by `setback=couple`). A *stage* is all positions
  with the wives on two given squares, and stages run from the house back to START, so a sweep
  reads an old value only after a wife has gone back.
- The *rival*, the other side's husband, changes a play only if he stands in its way. So a *line*
  of the table, which has an entry for each of his squares, shares one list of plays, and the
  kernel is asked again only for the squares within reach.
"""

from __future__ import annotations

from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, Final

import numpy as np

from bygones.core.compiling import kernel, subroutine
from bygones.core.errors import OptionError
from bygones.core.seats import CHANCE
from bygones.core.structs import Floats, Ints, Structs, array, new
from bygones.games.my_wife_and_i.notation import FACES, HUSBAND, LUCKY_MOVES, SPINS, WIFE
from bygones.games.my_wife_and_i.rules.kernel import MAX_LEGAL, list_plays
from bygones.games.my_wife_and_i.rules.state import MOST_OWED, Rules, State
from bygones.games.my_wife_and_i.rules.steps import in_aisle
from bygones.games.my_wife_and_i.rules.track import (
    ALL_ON_START,
    MAX_SQUARES,
    PIECES,
    alongside,
    put,
    row_at,
    row_of,
    side_of,
    side_on,
    spouse,
    square_at,
    square_of,
)
from bygones.games.my_wife_and_i.rules.turns import (
    CLEARING,
    LUCKY_DOUBLE,
    LUCKY_DOUBLES_ALLOWED,
    complete_lucky_plays,
    list_fourteens,
    list_plain_plays,
    placement_of,
    rule_for,
    set_back,
)

if TYPE_CHECKING:
    from bygones.games.my_wife_and_i.options import Setup

_SPINS_IN_A_TURN: Final = LUCKY_DOUBLES_ALLOWED + 1
_SETTLED: Final = 0.05
"""A stage that feeds itself is repeated until it changes by this fraction of its first change."""
_MOST_REPEATS: Final = 30


class Workspace:
    """What one thread needs besides the table. Arrays of squares are indexed by the rival's."""

    squares: int
    sides: int
    plays: Ints = array(MAX_LEGAL)
    """Plays, each then replaced by the entry of the position that it leads to."""
    spin: Floats = array(MAX_SQUARES, dtype=np.float64)
    """The chance after one plain spin."""
    plain: Floats = array(MAX_SQUARES, dtype=np.float64)
    """The sum of those."""
    fourteen: Floats = array(LUCKY_DOUBLES_ALLOWED, MAX_SQUARES, dtype=np.float64)
    """By lucky doubles spun before: the chance after the best way to make 14."""
    doubles: Floats = array(_SPINS_IN_A_TURN, MAX_SQUARES, dtype=np.float64)
    """Likewise: the sum of the chances after each double."""


def new_workspace(setup: Setup) -> Structs:
    if setup.players != 2:
        raise OptionError("only the game for two players can be solved")
    if setup.options["purchases"] == "turns":
        raise OptionError(
            "a game in which purchases give turns cannot be solved (purchases=turns): up to "
            f"{MOST_OWED} turns may be owed, so its table would be {MOST_OWED + 1} times the size"
        )
    rules, mirror = setup.rules[0], [alongside(square) for square in range(MAX_SQUARES)]
    alike = all(rules.gain == rules.gain[mirror]) and all(rules.safe[0] == rules.safe[1, mirror])
    workspace = new(Workspace)
    workspace[0].squares, workspace[0].sides = 2 * (setup.plan.last_row + 1), 1 if alike else 2
    return workspace


def table_size(setup: Setup) -> int:
    workspace = new_workspace(setup)[0]
    return int(_SPINS_IN_A_TURN * int(workspace.sides) * int(workspace.squares) ** PIECES)


def stages(setup: Setup) -> list[int]:
    """Stages whose rows have the same sum do not feed each other, so they can run side by side."""
    squares = [0, *range(2, 2 * (setup.plan.last_row + 1))]
    pairs = sorted(
        combinations_with_replacement(squares, 2), key=lambda pair: sum(map(row_at, pair))
    )
    return [behind * MAX_SQUARES + ahead for behind, ahead in reversed(pairs)]


def look_up(rules: Rules, table: Floats, workspace: Workspace, state: State) -> float:
    side = state.turn
    if state.to_move == CHANCE:
        chance = table[entry(workspace, state.placement, side, state.lucky_doubles)]
    else:  # the second play of the opening, whose spin is already made
        listed = list_plays(rules, state, workspace.plays)
        find_entries(workspace, 0, listed, 1 - side, 0)
        chance = best_handing_over(table, workspace, listed, 0)
    return 1 - chance if side else chance


def improve(rules: Rules, table: Floats, workspace: Workspace, stage: int) -> float:
    behind, ahead = divmod(stage, MAX_SQUARES)
    # When neither wife is on the road, turn after turn may leave both where they are.
    repeats = _MOST_REPEATS if row_at(behind) > rules.road else 1
    most = 0.0
    for _ in range(repeats):
        change = 0.0
        # Setbacks lead to positions with the rival on START, so those come first.
        for width in (1, workspace.squares):
            for side in range(workspace.sides):
                change = max(
                    change, improve_block(rules, table, workspace, side, behind, ahead, width)
                )
            for side in range(workspace.sides if behind != ahead else 0):
                change = max(
                    change, improve_block(rules, table, workspace, side, ahead, behind, width)
                )
        most = max(most, change)
        if change <= _SETTLED * most:
            break
    return most


@subroutine
def improve_block(
    rules: Rules,
    table: Floats,
    workspace: Workspace,
    side: int,
    wife: int,
    other_wife: int,
    width: int,
) -> float:
    wives = put(ALL_ON_START, spouse(side, WIFE), from_own_lane(wife, side))
    wives = put(wives, spouse(1 - side, WIFE), from_own_lane(other_wife, 1 - side))
    change = 0.0
    if can_stand(rules, wives, spouse(side, WIFE)):
        for husband in range(workspace.squares - 1, -1, -1):
            line = put(wives, side, from_own_lane(husband, side))
            if can_stand(rules, line, side):
                change = max(change, improve_line(rules, table, workspace, line, side, width))
    return change


@kernel
def improve_line(
    rules: Rules, table: Floats, workspace: Workspace, line: int, side: int, width: int
) -> float:
    """Set the first `width` chances to the mean, over all spins, of the best that can follow."""
    for at in range(width):
        workspace.plain[at] = 0
    for outer in range(1, FACES + 1):
        for inner in range(1, FACES + 1):
            if outer != inner:
                weigh_line(rules, table, workspace, line, side, outer, inner, width)
                for at in range(width):
                    workspace.plain[at] += workspace.spin[at]
    weigh_line(rules, table, workspace, line, side, LUCKY_MOVES, LUCKY_MOVES, width)
    change = 0.0
    for at in range(width):
        placement = with_rival(line, side, at)
        if can_stand(rules, placement, 1 - side):
            for lucky in range(_SPINS_IN_A_TURN):
                index = entry(workspace, placement, side, lucky)
                old = table[index]
                table[index] = (workspace.plain[at] + workspace.doubles[lucky, at]) / SPINS
                change = max(change, abs(table[index] - old))
    return change


@subroutine
def weigh_line(
    rules: Rules,
    table: Floats,
    workspace: Workspace,
    line: int,
    side: int,
    outer: int,
    inner: int,
    width: int,
) -> None:
    """Weigh a plain spin or, given 14 and 14, all the doubles, wherever the rival stands."""
    husband, wife = row_of(line, spouse(side, HUSBAND)), row_of(line, spouse(side, WIFE))
    husband_to, wife_to = reach(rules, husband, outer), reach(rules, wife, inner)
    for at in range(width):
        row = row_at(at)
        if at == 0 or (row > 0 and (husband <= row <= husband_to or wife <= row <= wife_to)):
            placement, span = with_rival(line, side, at), width if at == 0 else 1
            if outer == inner:
                weigh_doubles(rules, table, workspace, placement, side, at, span)
            else:
                weigh_plain(rules, table, workspace, placement, side, outer, inner, at, span)


@kernel
def reach(rules: Rules, row: int, count: int) -> int:
    """A row beyond which no step of at most `count` could lead, whatever it buys on the way."""
    if row > rules.road:
        return rules.last_row
    furthest = row + count
    shop = row + 1 if count == LUCKY_MOVES else furthest  # of 14, any share may be stepped
    while shop <= min(furthest, rules.road):
        gain = max(rules.gain[square_at(shop, 0)], rules.gain[square_at(shop, 1)])
        furthest = max(furthest, shop + gain)
        shop += 1
    return furthest


@kernel
def weigh_plain(
    rules: Rules,
    table: Floats,
    workspace: Workspace,
    placement: int,
    side: int,
    outer: int,
    inner: int,
    at: int,
    span: int,
) -> None:
    """Fill in `workspace.spin` for the rival's square `at`, and for `span` - 1 squares after it."""
    wins = rule_for(rules, placement, side, outer, inner, 0) == CLEARING
    listed = list_plain_plays(rules, placement, side, outer, inner, workspace.plays)
    find_entries(workspace, 0, listed, 1 - side, 0)
    for shift in range(span):
        workspace.spin[at + shift] = (
            1 if wins else best_handing_over(table, workspace, listed, shift)
        )


@kernel
def weigh_doubles(
    rules: Rules, table: Floats, workspace: Workspace, placement: int, side: int, at: int, span: int
) -> None:
    """Likewise for `workspace.doubles`."""
    fourteens = list_fourteens(rules, placement, side, workspace.plays)
    find_entries(workspace, 0, fourteens, side, 1)
    for shift in range(span):
        for lucky in range(LUCKY_DOUBLES_ALLOWED):
            best = best_spinning_again(table, workspace, 0, fourteens, lucky, shift)
            workspace.fourteen[lucky, at + shift] = best
        for lucky in range(_SPINS_IN_A_TURN):
            workspace.doubles[lucky, at + shift] = 0
    setback = entry(workspace, set_back(rules, placement, side), 1 - side, 0)
    for number in range(1, FACES + 1):
        listed = complete_lucky_plays(rules, placement, side, number, workspace.plays, fourteens)
        find_entries(workspace, fourteens, listed, side, 1)
        for lucky in range(_SPINS_IN_A_TURN):
            rule = rule_for(rules, placement, side, number, number, lucky)
            for shift in range(span):
                if rule == LUCKY_DOUBLE:
                    chance = best_spinning_again(table, workspace, fourteens, listed, lucky, shift)
                    chance = max(chance, workspace.fourteen[lucky, at + shift])
                else:
                    chance = 1 if rule == CLEARING else 1 - table[setback + shift]
                workspace.doubles[lucky, at + shift] += chance


@kernel
def best_handing_over(table: Floats, workspace: Workspace, listed: int, shift: int) -> float:
    """After a plain play the other side spins, so its least chance is the best."""
    least = table[workspace.plays[0] + shift]
    for i in range(1, listed):
        least = min(least, table[workspace.plays[i] + shift])
    return 1 - least


@kernel
def best_spinning_again(
    table: Floats, workspace: Workspace, start: int, stop: int, lucky: int, shift: int
) -> float:
    """After a lucky double the turn stays, so nothing is flipped."""
    best = 0.0
    for i in range(start, stop):
        best = max(best, table[workspace.plays[i] + lucky * workspace.squares + shift])
    return best


@kernel
def find_entries(workspace: Workspace, start: int, stop: int, side: int, lucky: int) -> None:
    for i in range(start, stop):
        workspace.plays[i] = entry(workspace, placement_of(workspace.plays[i]), side, lucky)


@kernel
def entry(workspace: Workspace, placement: int, side: int, lucky: int) -> int:
    """The rival of whoever moved last comes last, so that a line reads neighbouring entries."""
    mover = side if lucky else 1 - side
    index = side if workspace.sides == 2 else 0
    for piece in (spouse(side, WIFE), spouse(1 - side, WIFE), mover):
        index = index * workspace.squares + from_own_lane(
            square_of(placement, piece), side_of(piece)
        )
    index = index * _SPINS_IN_A_TURN + lucky
    return index * workspace.squares + from_own_lane(square_of(placement, 1 - mover), 1 - mover)


@kernel
def with_rival(line: int, side: int, at: int) -> int:
    return put(line, 1 - side, from_own_lane(at, 1 - side))


@kernel
def from_own_lane(square: int, side: int) -> int:
    """A square as the table numbers it, or back again: Blue's lanes are swapped."""
    return square ^ side


@kernel
def can_stand(rules: Rules, placement: int, piece: int) -> bool:
    """On START a piece is in its own lane, and only partners past the road share a square."""
    square, side = square_of(placement, piece), side_of(piece)
    if row_at(square) == 0:
        return square == side
    one_square = rules.single_aisle and in_aisle(rules, row_at(square))
    if one_square and side_on(placement, 1 - side, alongside(square)):
        return False
    shares = square_of(placement, side) == square_of(placement, spouse(side, WIFE))
    return not (side_on(placement, 1 - side, square) or (shares and row_at(square) <= rules.road))
