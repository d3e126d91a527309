"""When the game ends, and who wins (rules 12 to 15)."""

from typing import Final

from bygones.core.compiling import kernel
from bygones.games.pa_ka.rules.state import ROUND, Rules, State
from bygones.games.pa_ka.rules.tiles import total

HAND_EMPTY, IDLE_ROUND, LAST_ROUND, LAST_LAP, ROUNDS_PLAYED, TARGET_REACHED = range(6)
PLAY_ON: Final = -1


@kernel
def why_it_ends(rules: Rules, state: State) -> int:
    """Rules 12 to 14, asked after the last seat's turn."""
    for seat in range(rules.players):
        if not state.hand_sizes[seat]:
            return HAND_EMPTY
    if rules.ends_with_lap and not state.pool_size:
        return LAST_LAP
    turns_a_round = ROUND * rules.players
    if state.turns % turns_a_round == 0:
        if state.turns - state.idle_since >= turns_a_round:
            return IDLE_ROUND
        if not state.pool_size:
            return LAST_ROUND
        if state.turns == rules.rounds * turns_a_round:
            return ROUNDS_PLAYED
    if rules.target and top_score(rules, state) >= rules.target:
        return TARGET_REACHED
    return PLAY_ON


@kernel
def leftover(rules: Rules, state: State, seat: int) -> int:
    """Rule 15: what the tiles in a seat's hand cost it once the game has ended."""
    return total(state.hands[seat]) if rules.leftover_minus else 0


@kernel
def top_score(rules: Rules, state: State) -> int:
    top = state.scores[0]
    for seat in range(1, rules.players):
        top = max(top, state.scores[seat])
    return top


@kernel
def leaders(rules: Rules, state: State) -> int:
    """Rule 15: a bit for each seat with the highest score."""
    top, seats = top_score(rules, state), 0
    for seat in range(rules.players):
        seats |= (state.scores[seat] == top) << seat
    return seats
