"""The kernel contract: all that code outside `games/` may ask of a game's rules.

A game's `kernel` module defines `start`, `legal` and `play`, and any other operation whose
default does not suit it. A token here is a code, its index in the game's `notation.TOKENS`.
"""

from typing import Any

from bygones.core.compiling import kernel, operation
from bygones.core.luck import below
from bygones.core.machine import clear_struct, copy_struct
from bygones.core.seats import CHANCE, MAX_PLAYERS, OVER
from bygones.core.structs import Ints, array


class CommonRules:
    """The first fields of every game's `Rules`, which stay fixed for a whole game."""

    players: int
    sides: Ints = array(MAX_PLAYERS)


class CommonState:
    """The first fields of every game's `State`, which holds all that the future depends on."""

    to_move: int
    """A seat, `CHANCE` or `OVER`."""
    turn: int
    """The seat whose turn it is: at a chance step, the one that spins or draws."""
    ending: int
    """Once over, an index into the game's `narration.ENDINGS`."""
    winners: int
    """Once over, a bit for each seat that won or, in a draw, that shares it."""
    drawn: int
    scores: Ints = array(MAX_PLAYERS)


@operation("kernel")
def start(rules: Any, state: Any) -> None:
    """Turn a zeroed `state` into the opening position."""
    raise NotImplementedError


@operation("kernel")
def legal(rules: Any, state: Any, out: Ints) -> int:
    """List the legal tokens, or a chance step's outcomes, and count them. Not asked once over.

    There is at least one, and `state` is left as it was.
    """
    raise NotImplementedError


@operation("kernel")
def play(rules: Any, state: Any, token: int) -> None:
    """Play a token that is known to be legal."""
    raise NotImplementedError


@operation("kernel")
def weight(rules: Any, state: Any, token: int) -> int:
    """How likely a chance step's outcome is, in proportion to the others."""
    return 1


@operation("kernel")
def pick(rules: Any, state: Any, luck: int, scratch: Ints) -> int:
    """A token at random: any legal one as likely as another, and chance by its weights."""
    count = legal(rules, state, scratch)
    if state.to_move != CHANCE:
        return scratch[below(luck, count)]
    total = 0
    for i in range(count):
        total += weight(rules, state, scratch[i])
    left = below(luck, total)
    for i in range(count - 1):
        left -= weight(rules, state, scratch[i])
        if left < 0:
            return scratch[i]
    return scratch[count - 1]


@operation("kernel")
def copy(rules: Any, source: Any, target: Any) -> None:
    """Copy a state for a search. A game may leave out what cannot affect further play."""
    copy_struct(source, target)


@operation("kernel")
def imagine(rules: Any, state: Any, seat: int, luck: int) -> None:
    """Deal anew all that `seat` cannot see, so that nothing of the true deal remains."""


@kernel
def restart(rules: Any, state: Any) -> None:
    clear_struct(state)
    start(rules, state)


@kernel
def finish(state: CommonState, ending: int, winners: int) -> None:
    state.to_move, state.ending, state.winners = OVER, ending, winners


@kernel
def finish_drawn(state: CommonState, ending: int, sharers: int) -> None:
    finish(state, ending, sharers)
    state.drawn = 1


@kernel
def share(rules: CommonRules, state: CommonState, seat: int) -> float:
    """A seat's part of a finished game: the sides that won or drew split 1 between them."""
    if not state.winners >> seat & 1:
        return 0.0
    partners = sharers = 0
    for other in range(rules.players):
        partners += rules.sides[other] == rules.sides[seat]
        sharers += state.winners >> other & 1
    return partners / sharers
