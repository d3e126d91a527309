"""The hidden tiles: how a draw looks to others, and how a bot guesses at the hands."""

from bygones.core.compiling import kernel
from bygones.core.jit.luck import below, stream
from bygones.core.jit.machine import scramble
from bygones.core.seats import Viewer
from bygones.games.pa_ka.notation import TOKENS
from bygones.games.pa_ka.rules.kernel import take_tile
from bygones.games.pa_ka.rules.state import (
    DEALING,
    DRAWING,
    Position,
    Rules,
    State,
)
from bygones.games.pa_ka.rules.tiles import nth_tile
from bygones.games.pa_ka.view import may_see


def token_as_seen(before: Position, code: int, viewer: Viewer) -> str:
    setup, _, state = before
    hidden = state.step in (DEALING, DRAWING) and not may_see(setup, viewer, state.turn)
    return "+?" if hidden else TOKENS[code]


def imagine(rules: Rules, state: State, seat: int, luck: int) -> None:
    """Shuffle the other hands into the pool, and deal them again."""
    if not rules.open_hands:
        deal_again(rules, state, ~(1 << seat), luck)


@kernel
def deal_again(rules: Rules, state: State, seats: int, luck: int) -> None:
    for other in range(rules.players):
        if seats >> other & 1:
            state.pool += state.hands[other]
            state.pool_size += state.hand_sizes[other]
    seed = stream(luck, 0)
    for other in range(rules.players):
        if seats >> other & 1:
            size = state.hand_sizes[other]
            state.hands[other] = state.hand_sizes[other] = 0
            for _ in range(size):
                number = below(scramble(seed + state.pool_size), state.pool_size)
                take_tile(state, other, nth_tile(state.pool, number))
