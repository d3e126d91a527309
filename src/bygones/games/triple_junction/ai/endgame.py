"""Exact tables for endings of few men, under the rules in play and the lines used.

The kernel says which moves there are and what they earn, and `retrograde` does the rest. A table of
up to seven men takes a second or two to build, so the last few are kept in memory. Those of eight
take longer, so `stored_endings` has them ready, for the rules under which one serves every game.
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
from bygones.games.triple_junction.ai import stored_endings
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

_MOST_BUILT: Final = 7
"""The most men in a table that is built when it is needed."""
_ROWS_OF_USED: Final = [0, 1, ANYONE]

Used = tuple[tuple[int, ...], ...]
"""The pages of lines used by side 0, by side 1 and by anyone. Side 0 has no fewer men."""


def probe(position: Position) -> int | None:
    setup, rules, state = position
    if count_bits(state.playing) != 2 or rules.target or not rules.blocked_out_at:
        return None
    men = state.men.tolist()
    total = sum(map(count_bits, men))
    if any(state.hands.tolist()) or total > stored_endings.MEN:
        return None
    seats = [seat for seat in range(setup.players) if is_in(state, seat)]
    if sum(map(bool, men)) != len(seats):  # the men of a beaten seat are in the way
        return None
    own, other = men[state.turn], men[sum(seats) - state.turn]
    if total <= _MOST_BUILT:
        rows = state.used.tolist()
        seats.sort(key=lambda seat: (-count_bits(men[seat]), rows[seat]))
        used = tuple(tuple(rows[row]) for row in (*seats, ANYONE))
        tables = _kept(replace(setup, position=None), used, total - FEWEST_MEN)
        entry = int(tables[seats.index(state.turn)][rank(own), rank(other)])
    elif name := stored_endings.name_for(setup.options):
        entry = stored_endings.entry(name, own, other)
    else:
        return None
    if entry == DRAWN:
        return 0
    turns = entry - 1
    if state.quiet + turns > rules.quiet_limit:  # rule 11 may come first
        return None
    return turns if turns % 2 else -turns


def serves_every_game(setup: Setup) -> bool:
    return setup.options["reuse"] == "free"


def solved(setup: Setup, used: Used, men: tuple[int, int]) -> list[Entries]:
    """For each side as the mover. With over seven men, lines must pay every time."""
    return solve(setup.box, (_side(setup, used, 0, men), _side(setup, used, 1, men)))


def _kept(setup: Setup, used: Used, against_three: int) -> list[Entries]:
    return (_small if against_three == FEWEST_MEN else _large)(setup, used, (against_three, 3))


_small = lru_cache(maxsize=4)(solved)  # 8 MB each
_large = lru_cache(maxsize=2)(solved)  # 43 MB each


def _side(setup: Setup, used: Used, seat: int, men: tuple[int, int]) -> Side:
    """A capture ends the game, or leads to a smaller table in which its line is used."""
    own, other = men[seat], men[1 - seat]
    moves = _survey(setup, used, seat, own)[0]
    captures = np.unique(moves[moves >= len(moves)]) - len(moves)
    after_capture = np.ones((len(captures), len(groups(other))), np.uint8)
    if other > FEWEST_MEN:
        remains, entries = _survey(setup, used, 1 - seat, other)[1], np.arange(256)
        worth = np.where(entries % 2, 256 - entries, entries - 256) * (entries != DRAWN)
        for row, group in enumerate(captures):
            if own == FEWEST_MEN:
                table = _kept(setup, _used_after(setup, used, int(groups(3)[group])), other - 1)[0]
            else:
                table = _kept(setup, used, own)[1]
            choices = table[:, group][remains]
            after_capture[row] = choices[np.arange(len(choices)), worth[choices].argmax(axis=1)]
    return Side(own, moves, captures, after_capture)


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
