"""The compiled side of the contract, which `bygones.core.box.parts` sets out.

A game's kernel builds on the common fields and helpers here. Shared code calls the operations,
which stand for the game's own functions.
"""

from typing import Any

from bygones.core.compiling import kernel
from bygones.core.jit.luck import below
from bygones.core.jit.machine import clear_struct, copy_struct
from bygones.core.jit.operations import operation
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
    raise NotImplementedError


@operation("kernel")
def legal(rules: Any, state: Any, out: Ints) -> int:
    raise NotImplementedError


@operation("kernel")
def play(rules: Any, state: Any, token: int) -> None:
    raise NotImplementedError


@operation("kernel")
def weight(rules: Any, state: Any, token: int) -> int:
    return even_weight(rules, state, token)


@operation("kernel")
def pick(rules: Any, state: Any, luck: int, scratch: Ints) -> int:
    return pick_from_legal(rules, state, luck, scratch)


@operation("kernel")
def copy(rules: Any, source: Any, target: Any) -> None:
    copy_whole(rules, source, target)


@operation("secrets")
def imagine(rules: Any, state: Any, seat: int, luck: int) -> None:
    """A game with no secrets has nothing to deal anew."""


@kernel
def even_weight(rules: Any, state: Any, token: int) -> int:
    """The `weight` of a game in which all outcomes of a chance step are as likely."""
    return 1


@kernel
def pick_from_legal(rules: Any, state: Any, luck: int, scratch: Ints) -> int:
    """The `pick` of a game that knows no quicker way."""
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


@kernel
def copy_whole(rules: Any, source: Any, target: Any) -> None:
    """The `copy` of a game that leaves nothing out."""
    copy_struct(source, target)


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
