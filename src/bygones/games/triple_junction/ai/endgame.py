"""Exact tables for three men against three or four, under the rules in play and the lines used.

The kernel says which moves there are and what they earn, and `retrograde` does the rest. A table
takes a second or two to build, so the last few are kept in memory and none on disk.
"""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final

import numpy as np

from bygones.core.jit.bits import without_lowest
from bygones.core.jit.entries import compiled
from bygones.core.jit.machine import count_bits, lowest_bit
from bygones.core.structs import Structs, new
from bygones.games.triple_junction.ai.retrograde import DRAWN, Entries, Side, groups, rank, solve
from bygones.games.triple_junction.notation import PASS
from bygones.games.triple_junction.rules.kernel import use_lines
from bygones.games.triple_junction.rules.moves import (
    MAX_LEGAL,
    is_in,
    lines_of_move,
    list_tokens,
    men_after,
    removable,
    unused_lines,
)
from bygones.games.triple_junction.rules.state import ANYONE, FEWEST_MEN, NOBODY, Position, State

if TYPE_CHECKING:
    from bygones.games.triple_junction.options import Setup

_MOST_MEN: Final = 2 * FEWEST_MEN + 1
_ROWS_OF_USED: Final = [0, 1, ANYONE]

Used = tuple[tuple[int, ...], ...]
"""The pages of lines used by side 0, by side 1 and by anyone. Side 0 has no fewer men."""


def probe(position: Position) -> int | None:
    setup, rules, state = position
    if count_bits(state.playing) != 2 or rules.target or not rules.blocked_out_at:
        return None
    men = state.men.tolist()
    if any(state.hands.tolist()) or sum(map(count_bits, men)) > _MOST_MEN:
        return None
    seats = [seat for seat in range(setup.players) if is_in(state, seat)]
    if sum(map(bool, men)) != len(seats):  # the men of a beaten seat are in the way
        return None
    rows = state.used.tolist()
    seats.sort(key=lambda seat: (-count_bits(men[seat]), rows[seat]))
    used = tuple(tuple(rows[row]) for row in (*seats, ANYONE))
    table = _four_against_three if count_bits(men[seats[0]]) > FEWEST_MEN else _three_against_three
    side = seats.index(state.turn)
    entries = table(replace(setup, position=None), used)[side]
    entry = int(entries[rank(men[seats[side]]), rank(men[seats[1 - side]])])
    if entry == DRAWN:
        return 0
    turns = entry - 1
    if state.quiet + turns > rules.quiet_limit:  # rule 11 may come first
        return None
    return turns if turns % 2 else -turns


@lru_cache(maxsize=4)  # 8 MB each
def _three_against_three(setup: Setup, used: Used) -> list[Entries]:
    return solve(setup.box, (_side(setup, used, 0, 3), _side(setup, used, 1, 3)))


@lru_cache(maxsize=2)  # 43 MB each
def _four_against_three(setup: Setup, used: Used) -> list[Entries]:
    """A line by the three leads to a table of three against three, in which that line is used."""
    four, three = _side(setup, used, 0, 4), _side(setup, used, 1, 3)
    remains = _survey(setup, used, 0, 4)[1]
    entries = np.arange(256)
    worth = np.where(entries % 2, 256 - entries, entries - 256) * (entries != DRAWN)
    after_capture = np.empty((len(three.captures), len(remains)), np.uint8)
    for row, group in enumerate(three.captures):
        table = _three_against_three(setup, _used_after(setup, used, int(groups(3)[group])))
        choices = table[0][:, group][remains]
        after_capture[row] = choices[np.arange(len(choices)), worth[choices].argmax(axis=1)]
    return solve(setup.box, (four, three._replace(after_capture=after_capture)))


def _side(setup: Setup, used: Used, seat: int, men: int) -> Side:
    """A side that plays against three men, so that any capture ends the game."""
    moves = _survey(setup, used, seat, men)[0]
    captures = np.unique(moves[moves >= len(moves)]) - len(moves)
    return Side(men, moves, captures, np.ones((len(captures), len(groups(3))), np.uint8))


def _survey(setup: Setup, used: Used, seat: int, men: int) -> tuple[Any, Any]:
    moves = np.full((len(groups(men)), MAX_LEGAL + 1), -1, np.int32)
    remains, tokens = np.empty((len(moves), men), np.int32), np.empty(MAX_LEGAL, np.int64)
    survey: Any = compiled(_survey_groups, setup.box)
    survey(setup.rules, _state_with(used, seat), groups(men), tokens, moves, remains)
    return moves, remains


def _survey_groups(
    rules_in: Structs, state_in: Structs, groups: Any, tokens: Any, moves: Any, remains: Any
) -> None:
    """For each group alone on the board: its `Side.moves`, and what a removal may leave of it."""
    rules, state = rules_in[0], state_in[0]
    seat = state.turn
    for group in range(len(groups)):
        men = state.men[seat] = groups[group]
        state.victim = NOBODY
        count = list_tokens(rules, state, tokens)
        for i in range(count if tokens[0] != PASS else 0):
            fresh = 0
            for page in range(rules.pages):
                lines = lines_of_move(rules, state, tokens[i], page)
                fresh |= lines & unused_lines(rules, state, seat, page)
            moves[group, i] = rank(men_after(men, tokens[i])) + (len(groups) if fresh else 0)
        state.victim = seat
        exposed = removable(rules, state)
        for i in range(remains.shape[1]):  # the last choice fills the rest of the row
            remains[group, i] = rank(men ^ 1 << lowest_bit(exposed))
            exposed = without_lowest(exposed) or exposed


def _used_after(setup: Setup, used: Used, line: int) -> Used:
    """Once side 1 has completed the line on these three points."""
    state = _state_with(used, 1)[0]
    state.men[1] = line
    use_lines(setup.rules[0], state, lowest_bit(line))
    return tuple(map(tuple, state.used[_ROWS_OF_USED].tolist()))


def _state_with(used: Used, seat: int) -> Structs:
    states = new(State)
    states["used"][0, _ROWS_OF_USED], states["turn"] = used, seat
    return states
