"""The compiled replay that counts what happened in a game.

A game's optional `tally` part adds its own events and heat maps. It may define any of the
operations below; without it, a study still measures all that every game has.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Final, Protocol

from bygones.core.compiling import kernel, operation
from bygones.core.contract import legal, play, restart
from bygones.core.machine import copy_struct
from bygones.core.seats import CHANCE, OVER
from bygones.core.setup import Setup
from bygones.core.structs import Ints, Structs

NOBODY: Final = -1
STATES: Final = 3
"""How many states the replay needs: the present, the last, and one to try other tokens in."""


class TallyPart(Protocol):
    EVENTS: Mapping[str, str]
    """Each event's name in result files, and its label: a plural that "a game" can follow."""
    MAPS: Sequence[str]
    """The title of each heat map."""

    def spots(self, setup: Setup, /) -> Sequence[str]:
        """The id in the drawing of each column of `heat`."""


@operation("tally")
def note(rules: Any, before: Any, token: int, after: Any, events: Ints, heat: Ints) -> None:
    """Add what a token did to `events[event]` and `heat[map, spot]`."""


@operation("tally")
def loses_move(rules: Any, before: Any, token: int, after: Any) -> bool:
    """Whether a token means that the player on turn gets nowhere."""
    return False


@operation("tally")
def under_way(rules: Any, state: Any) -> bool:
    """False while dealing or spinning for the start, which are not turns."""
    return True


@operation("tally")
def standing(rules: Any, state: Any, seat: int) -> int:
    """How well a seat is doing, by what an onlooker would count. Partners have the same."""
    standing: int = state.scores[seat]
    return standing


class Tally:
    turns: int
    open_turns: int
    """Turns in which the player had tokens that lead to different positions."""
    lost_turns: int
    decisions: int
    alternatives: int
    """The legal tokens of all the decisions together."""
    lead_changes: int
    first_seat: int
    halfway_leader: int


def tallies(
    rules_in: Structs,
    states: Structs,
    words: Any,
    scratch: Ints,
    codes: Ints,
    tally_in: Structs,
    events: Ints,
    heat: Ints,
) -> None:
    """Replay `codes` into a zeroed tally. `words` is `states` seen as rows of integers."""
    rules, state, before, tally = rules_in[0], states[0], states[1], tally_in[0]
    restart(rules, state)
    turn = leader = tally.halfway_leader = NOBODY
    lap = 0  # a bit for each seat that has had a turn since the lead was last looked at
    is_open = is_lost = False
    for i in range(len(codes)):
        if state.turn != turn and under_way(rules, state):
            turn, is_open, is_lost = state.turn, False, False
            if lap >> turn & 1:
                leader, lap = follow_lead(leader, in_front(rules, state), tally), 0
                if 2 * i <= len(codes):
                    tally.halfway_leader = in_front(rules, state)
            if not tally.turns:
                tally.first_seat = turn
            lap |= 1 << turn
            tally.turns += 1
        copy_struct(state, before)
        play(rules, state, codes[i])
        note(rules, before, codes[i], state, events, heat)
        if not is_lost and loses_move(rules, before, codes[i], state):
            is_lost = True
            tally.lost_turns += 1
        if before.to_move != CHANCE:
            count = legal(rules, before, scratch)
            tally.decisions += 1
            tally.alternatives += count
            if turn != NOBODY and not is_open and had_choice(rules, states, words, scratch, count):
                is_open = True
                tally.open_turns += 1
    if state.to_move == OVER and not state.drawn:
        follow_lead(leader, sole_winner(rules, state), tally)


@kernel
def had_choice(rules: Any, states: Structs, words: Any, tokens: Ints, count: int) -> bool:
    """Whether any of the tokens would have led from the last state to another than the present."""
    for i in range(count if count > 1 else 0):
        copy_struct(states[1], states[2])
        play(rules, states[2], tokens[i])
        for word in range(words.shape[1]):
            if words[0, word] != words[2, word]:
                return True
    return False


@kernel
def in_front(rules: Any, state: Any) -> int:
    """The first seat of the side that leads alone, if one does."""
    leader, best, tied = 0, standing(rules, state, 0), False
    for seat in range(1, rules.players):
        own = standing(rules, state, seat)
        if own > best:
            leader, best, tied = seat, own, False
        elif own == best and rules.sides[seat] != rules.sides[leader]:
            tied = True
    return NOBODY if tied else leader


@kernel
def sole_winner(rules: Any, state: Any) -> int:
    winner = NOBODY
    for seat in range(rules.players):
        if state.winners >> seat & 1:
            if winner == NOBODY:
                winner = seat
            elif rules.sides[seat] != rules.sides[winner]:
                return NOBODY
    return winner


@kernel
def follow_lead(old: int, new: int, tally: Tally) -> int:
    """The leader now. A tie leaves the lead where it was."""
    if new == NOBODY:
        return old
    tally.lead_changes += old != NOBODY and old != new
    return new
