"""The compiled loops that play what needs no thought: chance, and seats that move at random.

A *deal* is the random numbers of one game, as in duplicate bridge. It depends only on the seed
and the deal's number, and has a stream for chance and one for each seat, so that a change of bot or
rule leaves the rest alone (common random numbers).
"""

from typing import Any, Final

from bygones.core.compiling import kernel
from bygones.core.contract import pick, play
from bygones.core.jit.luck import stream
from bygones.core.jit.machine import copy_struct, scramble
from bygones.core.seats import CHANCE, MAX_PLAYERS, OVER
from bygones.core.structs import Ints, Structs, array

CUT_OFF: Final = -1
"""The `ending` of a game that reached the token limit."""


class Result:
    tokens: int
    ending: int
    winners: int
    drawn: int


class Streams:
    counters: Ints = array(1 + MAX_PLAYERS)
    """How far each stream has got: chance's, then the seats'."""


class Playout(Streams):
    """A game that is played partly here and partly by bots."""

    seed: int
    deal: int
    opening: int
    limit: int
    bot_seats: int
    """A bit for each seat whose tokens come from Python."""
    length: int


@kernel
def stream_of(seed: int, deal: int, mover: int) -> int:
    return stream(stream(seed, deal), mover - CHANCE)


@kernel
def begin(rules: Any, start: Any, state: Any, streams: Streams, seed: int, deal: int) -> None:
    copy_struct(start, state)
    for mover in range(CHANCE, rules.players):
        streams.counters[mover - CHANCE] = stream_of(seed, deal, mover)


@kernel
def random_token(rules: Any, state: Any, streams: Streams, scratch: Ints) -> int:
    own = (state.to_move - CHANCE) & 7  # the mask spares Numba's test for a negative index
    streams.counters[own] += 1
    return pick(rules, state, scramble(streams.counters[own]), scratch)


@kernel
def write_result(state: Any, tokens: int, result: Result) -> None:
    over = state.to_move == OVER
    result.tokens = tokens
    result.ending = state.ending if over else CUT_OFF
    result.winners = state.winners if over else 0
    result.drawn = state.drawn if over else 0


def random_games(
    rules_in: Structs,
    start_in: Structs,
    state_in: Structs,
    streams_in: Structs,
    scratch: Ints,
    seed: int,
    first: int,
    limit: int,
    results: Structs,
) -> None:
    """Fill `results` with whole games at random, from deal `first` on."""
    rules, state, streams = rules_in[0], state_in[0], streams_in[0]
    for game in range(len(results)):
        begin(rules, start_in[0], state, streams, seed, first + game)
        tokens = 0
        while state.to_move != OVER and tokens < limit:
            play(rules, state, random_token(rules, state, streams, scratch))
            tokens += 1
        write_result(state, tokens, results[game])


def games_with_bots(
    rules_in: Structs,
    start_in: Structs,
    state_in: Structs,
    playout_in: Structs,
    scratch: Ints,
    codes: Ints,
    result_in: Structs,
    token: int,
) -> int:
    """Play a bot's `token`, or with -1 begin. Go on until a bot must move: return its seat.

    At the end, write the result and return `OVER`.
    """
    rules, state, playout = rules_in[0], state_in[0], playout_in[0]
    if token < 0:
        begin(rules, start_in[0], state, playout, playout.seed, playout.deal)
    while state.to_move != OVER and playout.length < playout.limit:
        if token < 0:
            seat: int = state.to_move
            if (
                seat != CHANCE
                and playout.bot_seats >> seat & 1
                and playout.length >= playout.opening
            ):
                return seat
            token = random_token(rules, state, playout, scratch)
        play(rules, state, token)
        codes[playout.length] = token
        playout.length += 1
        token = -1
    write_result(state, playout.length, result_in[0])
    return OVER
