"""How far a take back goes, and what it would undo."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from bygones.core.play import story
from bygones.core.play.turns import Turn
from bygones.core.sentences import say
from bygones.service.changes import Proposal
from bygones.service.errors import RefusedError
from bygones.service.tables.table import Table
from bygones.service.tables.transaction import Transaction

_CORRECTABLE = 16


class Undone(NamedTuple):
    move: str
    """In words, or "" for a spin or a tile that was entered by hand."""
    later_turns: int


class Point(NamedTuple):
    seat: int
    """Who asks."""
    length: int


def point_for(table: Table, holder: str | None, seats: Sequence[int]) -> Point | None:
    """Where a take back by one of these seats leads: that of the one whose turn was the latest."""
    turns = (turn for turn in reversed(table.turns) if turn.seat in seats)
    if table.meta.same_luck:  # a spin that will come up again does not stand in the way
        turns = (t for t in turns if not all(o.by_chance for o in table.origins[t.start : t.stop]))
    turn = next(turns, None)
    point = _last_choice(table, turn) if turn else None
    first = point.length if point else turn.start if turn else 0
    if table.meta.own_dice and seats:
        for number in reversed(range(first, table.game.length)):
            if _was_entered_by(table, holder, number):
                seat = table.origins[number].seat
                return Point(seat if seat in seats else seats[0], number)
    return point


def _last_choice(table: Table, turn: Turn) -> Point | None:
    if not any(one.how == "played" for one in table.origins[turn.start : turn.stop]):
        return None
    length = table.take_back_point(turn)
    if length is None:
        return None
    while length < turn.stop and table.origins[length].how == "recorded":
        length += 1
    return Point(turn.seat, length)


def correctable(table: Table, holder: str | None) -> list[int]:
    """The numbers of the spins and tiles that this device has entered since the last move."""
    numbers: list[int] = []
    for number in reversed(range(max(table.game.length - _CORRECTABLE, 0), table.game.length)):
        if not _was_entered_by(table, holder, number):
            break
        numbers.insert(0, number)
    return numbers


def spins_again(table: Table, length: int) -> bool:
    return any(origin.how == "spun" for origin in table.origins[length:])


def is_barred(table: Table, length: int) -> bool:
    """Nobody can answer for a friend who is yet to come, so no luck is tried twice meanwhile."""
    is_open = any(one.is_open and not one.holder for one in table.meta.seats)
    return is_open and any(origin.by_chance for origin in table.origins[length:])


def check_not_barred(table: Table, length: int) -> None:
    if is_barred(table, length):
        raise RefusedError(say("While a seat is open, nothing goes back past a spin or a draw."))


def undone(table: Table, length: int) -> Undone:
    later = len(table.turns) - bisect_right(table.turns, length, key=lambda turn: turn.start)
    if length >= len(table.origins) or table.origins[length].by_chance:
        return Undone("", later)
    before, code, _ = next(table.game.timeline.steps(length))
    return Undone(story.move_in_words(before, code), later)


def carry_out(change: Transaction, proposal: Proposal) -> None:
    table, length = change.table, proposal.length
    check_not_barred(table, length)
    if proposal.correction:
        later = table.game.history[length + 1 :]
        change.take_back(length)
        for token in proposal.correction, *later:
            change.play(token)
        change.log("corrected", proposal.by)
    else:
        move, turns = undone(table, length)
        change.take_back(length)
        change.log("taken-back", proposal.by, text=move, turns=turns)
    change.mover = proposal.by if table.game.turn == proposal.by else None


def _was_entered_by(table: Table, holder: str | None, number: int) -> bool:
    seat, how, _, by_chance = table.origins[number]
    return by_chance and how == "played" and bool(holder) and holder == table.spins_for(seat)
