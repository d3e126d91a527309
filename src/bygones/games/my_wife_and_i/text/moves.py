"""A play as the words and the board need it: its steps, and what the spin in hand offers."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bygones.games.my_wife_and_i.notation import PASS
from bygones.games.my_wife_and_i.rules import turns
from bygones.games.my_wife_and_i.rules.kernel import (
    MAX_LEGAL,
    is_lucky,
    list_plays,
    numbers_in_play,
)
from bygones.games.my_wife_and_i.rules.state import Position
from bygones.games.my_wife_and_i.rules.steps import IMPOSSIBLE, destination, in_aisle, land
from bygones.games.my_wife_and_i.rules.track import PIECES, partner_of, row_of, side_of, spouse


class PieceStep(NamedTuple):
    piece: int
    rows: int


class Landing(NamedTuple):
    """A step, or the gain from a purchase that follows it, between two placements."""

    piece: int
    rows: int
    is_gain: bool
    square: int
    """`IMPOSSIBLE` for a gain that cannot be used."""
    before: int
    after: int


def steps_in(position: Position, code: int) -> list[PieceStep]:
    if code == PASS:
        return []
    who, first, second = turns.steps_of(code)
    leader = spouse(side_of(int(position.state.turn)), who)
    return [PieceStep(leader, first), PieceStep(partner_of(leader), second)][: 2 if second else 1]


def landings(position: Position, code: int) -> Iterator[Landing]:
    """A legal play in slow motion."""
    rules, placement = position.rules, int(position.state.placement)
    for piece, rows in steps_in(position, code):
        is_gain = False
        while rows:
            square = int(destination(rules, placement, piece, rows))
            after = (
                placement if square == IMPOSSIBLE else int(land(rules, placement, piece, square))
            )
            yield Landing(piece, rows, is_gain, square, placement, after)
            placement, is_gain = after, True
            rows = 0 if square == IMPOSSIBLE else int(rules.gain[square])


def legal_steps(position: Position) -> list[list[PieceStep]]:
    """The steps of each legal play; for a pass, none."""
    plays = np.empty(MAX_LEGAL, np.int64)
    listed = list_plays(position.rules, position.state, plays)
    return [steps_in(position, int(turns.token_of(play))) for play in plays[:listed]]


def pieces_played(position: Position) -> range:
    """Those of the seat whose turn it is."""
    return range(int(position.state.turn), PIECES, position.setup.players)


def counts_of(position: Position, piece: int) -> list[int]:
    """What a piece that the seat plays may count; on a lucky double, in place of the 14."""
    _, rules, state = position
    outer, inner = map(int, numbers_in_play(state))
    if is_lucky(state):
        return [outer, 2 * outer] if in_aisle(rules, row_of(state.placement, piece)) else []
    own, other = (outer, inner) if piece == state.turn else (inner, outer)
    choices = range(turns.choices(rules, state.placement, piece))
    return [turns.chosen_count(choice, own, other) for choice in choices]
