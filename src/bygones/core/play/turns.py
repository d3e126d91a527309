"""Turns: the tokens of one seat's go, with its spins, its move, its removals and its draws."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from bygones.core.play.timeline import Timeline
from bygones.core.seats import CHANCE


class Turn(NamedTuple):
    seat: int
    start: int
    stop: int
    """Its tokens are `history[start:stop]`. The last turn of a game may be unfinished."""
    number: int
    """As in the record: it goes up when the turn comes back to a seat that has had one."""


def turns(line: Timeline) -> list[Turn]:
    return cut_into_turns(mover.turn for mover in line.movers())


def cut_into_turns(seats: Iterable[int], start: int = 0, number: int = 1) -> list[Turn]:
    """From the seat on turn at each token, beginning where a `number` begins."""
    found: list[Turn] = []
    had_one: set[int] = set()
    for seat, run in groupby(seats):
        if seat in had_one:
            number, had_one = number + 1, set()
        had_one.add(seat)
        found.append(Turn(seat, start, start := start + len(list(run)), number))
    return found


def take_back_point(line: Timeline, seat: int, stop: int | None = None) -> int | None:
    """The length to go back to, so that `seat` makes the last real choice of its latest turn anew.

    Tokens with no chance between them are one move, as a capture is with the move that earned it.
    None if that turn held no choice. Tokens from `stop` on do not count.
    """
    movers = line.movers()[:stop]
    number = len(movers) - 1
    while number >= 0 and movers[number].turn != seat:
        number -= 1
    while number >= 0 and movers[number].turn == seat:
        if movers[number].to_move != CHANCE and line.had_choice(number):
            while number and movers[number - 1] == movers[number]:
                number -= 1
            return number
        number -= 1
    return None
