"""What a game's `observation` part offers: a seat's knowledge as numbers, for learning agents.

An observation is one vector, made of named sections. Where a section has an entry for each seat,
the observer's comes first and the others follow in seat order, so one agent can play any seat.
"""

from bygones.core.compiling import kernel
from bygones.core.contract import CommonRules
from bygones.core.structs import Floats

Sections = dict[str, tuple[int, ...]]
"""Each section's shape, in the order of the vector."""


@kernel
def seat_after(rules: CommonRules, seat: int, steps: int) -> int:
    later = seat + steps
    return later if later < rules.players else later - rules.players


@kernel
def steps_to(rules: CommonRules, seat: int, other: int) -> int:
    """Where `other` comes in a section that `seat` observes."""
    return other - seat if other >= seat else other - seat + rules.players


@kernel
def put(out: Floats, at: int, number: float) -> int:
    """Write a number, cut to the range, and return where the next one goes."""
    out[at] = min(max(number, -1.0), 1.0)
    return at + 1


@kernel
def put_one_of(out: Floats, at: int, size: int, which: int) -> int:
    """Write `size` numbers with a 1 at `which`, unless that is negative."""
    if which >= 0:
        out[at + which] = 1
    return at + size
