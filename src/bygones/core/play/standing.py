"""Standing: who is in, out or resigned, and a result that was declared and not played out.

A stand-in plays on for a resigned seat while two other sides are in, since the rules know nothing
of resigning. It can never win.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Final, NamedTuple

from bygones.core.events import Outcome
from bygones.core.play import story
from bygones.core.sentences import say, who
from bygones.core.setup import Position, Setup

AGREED_DRAW: Final = Outcome((), say("the players agreed to a draw"))


class Standing(StrEnum):
    IN = "in"
    OUT = "out"
    RESIGNED = "resigned"


class Declared(NamedTuple):
    """What the players have said, which no token shows."""

    resigned: tuple[int, ...] = ()
    result: Outcome | None = None
    length: int = 0
    """`result` holds only while the game has this many tokens."""
    result_tag: str = ""
    """The `Result` of the record that the game was read from, at that length."""
    timed_out: tuple[int, ...] = ()
    """Those of the `resigned` who ran out of time."""
    times: tuple[tuple[int, float], ...] = ()
    """A token's number, and the seconds on its seat's clock after it."""

    def taken_back(self, resigned: tuple[int, ...], length: int) -> "Declared":
        """For the game after all but `length` of its tokens have gone."""
        late = tuple(seat for seat in self.timed_out if seat in resigned)
        times = tuple(one for one in self.times if one[0] < length)
        return Declared(resigned, None, -1, self.result_tag, late, times)


def standings(position: Position, resigned: Sequence[int]) -> list[Standing]:
    box = position.setup.box
    return [
        Standing.RESIGNED
        if seat in resigned
        else Standing.OUT
        if box.has("standing") and not box.standing.is_in(position, seat)
        else Standing.IN
        for seat in range(position.setup.players)
    ]


def still_in(position: Position, resigned: Sequence[int]) -> list[int]:
    return [seat for seat, one in enumerate(standings(position, resigned)) if one is Standing.IN]


def side_of(setup: Setup, seat: int) -> tuple[int, ...]:
    """The seat and its partners."""
    side = setup.seats[seat].side
    return tuple(number for number, other in enumerate(setup.seats) if other.side == side)


def result(
    position: Position, resigned: Sequence[int], timed_out: Sequence[int] = ()
) -> Outcome | None:
    """The rules' own outcome, but for the seats that have resigned."""
    setup, played_out = position.setup, story.outcome(position)
    if not resigned:
        return played_out
    left = still_in(position, resigned)
    gone = who(setup, *resigned)
    if played_out and (winners := tuple(s for s in played_out.winners if s not in resigned)):
        return Outcome(winners, played_out.reason)
    if len({setup.seats[seat].side for seat in left}) <= 1:
        return Outcome(tuple(left), resignation(position, resigned, timed_out))
    if played_out is None or not played_out.winners:
        return played_out
    reason = say("{reason}, and {gone} had resigned", reason=played_out.reason, gone=gone)
    if timed_out:
        why = giving_up(setup, resigned, timed_out)
        reason = say("{reason}; {why}", reason=played_out.reason, why=why)
    return Outcome(tuple(_leaders(position, left)), reason)


def resignation(position: Position, resigned: Sequence[int], timed_out: Sequence[int]) -> str:
    """Why those who are still in have won, with the seats that the rules put out."""
    setup = position.setup
    out = [seat for seat, one in enumerate(standings(position, resigned)) if one is Standing.OUT]
    if timed_out or not out:
        return giving_up(setup, resigned, timed_out)
    seats = {"out": who(setup, *out), "gone": who(setup, *resigned)}
    return say("{out} {out:is|are} out, and {gone} resigned", **seats)


def giving_up(setup: Setup, resigned: Sequence[int], timed_out: Sequence[int]) -> str:
    willing = [seat for seat in resigned if seat not in timed_out]
    gone, late = who(setup, *willing), who(setup, *timed_out)
    if not timed_out:
        return say("{gone} resigned", gone=gone)
    if not willing:
        return say("{late} ran out of time", late=late)
    return say("{gone} resigned, and {late} ran out of time", gone=gone, late=late)


def _leaders(position: Position, seats: list[int]) -> Sequence[int]:
    setup, _, state = position
    if setup.box.has("standing"):
        return setup.box.standing.leaders(position, seats)
    top = max(state.scores[seat] for seat in seats)
    return [seat for seat in seats if state.scores[seat] == top]
