"""The compiled replay that counts what happened in a game.

A game's optional `tally` part adds its own events and heat maps. It may define any of the
operations below; without it, a study still measures all that every game has.
"""

from typing import Any, Final

from bygones.core.compiling import kernel
from bygones.core.contract import legal, play
from bygones.core.jit.machine import copy_struct
from bygones.core.jit.operations import operation
from bygones.core.seats import CHANCE, OVER
from bygones.core.structs import Ints, Structs
from bygones.lab.loops import begin, random_token

NOBODY: Final = -1
STATES: Final = 3
"""How many states the replay needs: the present, the last, and one to try other tokens in."""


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
def progress(rules: Any, state: Any, seat: int) -> int:
    """How well a seat is doing, by what an onlooker would count. Partners have the same."""
    progress: int = state.scores[seat]
    return progress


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
    # The rest is the replay's own.
    turn: int
    is_open: bool
    is_lost: bool
    leader: int
    lap: int
    """A bit for each seat that has had a turn since the lead was last looked at."""


def tallies(
    rules_in: Structs,
    start_in: Structs,
    states: Structs,
    words: Any,
    scratch: Ints,
    streams_in: Structs,
    seed: int,
    first: int,
    results: Structs,
    codes: Ints,
    counted: Structs,
    events: Any,
    heat: Ints,
) -> None:
    """Replay the games that had these `results`, from deal `first` on, into zeroed tallies.

    `codes` has all their tokens, or none if they were random, since the deals give those again.
    `words` is `states` seen as rows of integers.
    """
    rules, state, before, streams = rules_in[0], states[0], states[1], streams_in[0]
    played = 0
    for game in range(len(results)):
        tally, length = counted[game], results[game].tokens
        begin(rules, start_in[0], state, streams, seed, first + game)
        tally.turn = tally.leader = tally.halfway_leader = NOBODY
        for i in range(length):
            if state.turn != tally.turn and under_way(rules, state):
                begin_turn(rules, state, tally, 2 * i <= length)
            token = (
                codes[played + i] if len(codes) else random_token(rules, state, streams, scratch)
            )
            copy_struct(state, before)
            play(rules, state, token)
            note(rules, before, token, state, events[game], heat)
            if not tally.is_lost and loses_move(rules, before, token, state):
                tally.is_lost = True
                tally.lost_turns += 1
            if before.to_move != CHANCE:
                note_decision(rules, states, words, scratch, tally)
        if state.to_move == OVER and not state.drawn:
            follow_lead(tally, sole_winner(rules, state))
        played += length


@kernel
def begin_turn(rules: Any, state: Any, tally: Tally, first_half: bool) -> None:
    if tally.lap >> state.turn & 1:
        leader, tally.lap = in_front(rules, state), 0
        follow_lead(tally, leader)
        if first_half:
            tally.halfway_leader = leader
    if not tally.turns:
        tally.first_seat = state.turn
    tally.turn, tally.is_open, tally.is_lost = state.turn, False, False
    tally.lap |= 1 << state.turn
    tally.turns += 1


@kernel
def note_decision(rules: Any, states: Structs, words: Any, scratch: Ints, tally: Tally) -> None:
    count = legal(rules, states[1], scratch)
    tally.decisions += 1
    tally.alternatives += count
    if tally.turns and not tally.is_open and had_choice(rules, states, words, scratch, count):
        tally.is_open = True
        tally.open_turns += 1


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
    leader, best, tied = 0, progress(rules, state, 0), False
    for seat in range(1, rules.players):
        own = progress(rules, state, seat)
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
def follow_lead(tally: Tally, leader: int) -> None:
    """A tie leaves the lead where it was."""
    if leader != NOBODY:
        tally.lead_changes += tally.leader != NOBODY and tally.leader != leader
        tally.leader = leader
