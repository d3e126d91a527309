"""The compiled loops that play what needs no thought: chance, and seats that move at random.

A *deal* is the luck of one game. It depends only on the seed and the deal's number, and has a
stream for chance and one for each seat, so that a change of bot or rule leaves the rest alone.
"""

from typing import Any, Final

from bygones.core.compiling import kernel
from bygones.core.contract import pick, play, restart
from bygones.core.jit.luck import stream
from bygones.core.jit.machine import scramble
from bygones.core.seats import CHANCE, MAX_PLAYERS, OVER
from bygones.core.structs import Ints, Structs, array

CUT_OFF: Final = -1
"""The `ending` of a game that reached the token limit."""


class Result:
    tokens: int
    ending: int
    winners: int
    drawn: int


class Luck:
    streams: Ints = array(1 + MAX_PLAYERS)
    """How far each stream has got: chance's, then the seats'."""


class Course(Luck):
    """A game that is played partly here and partly by bots."""

    seed: int
    deal: int
    opening: int
    limit: int
    thinkers: int
    """A bit for each seat whose tokens come from Python."""
    length: int


@kernel
def stream_of(seed: int, deal: int, mover: int) -> int:
    return stream(stream(seed, deal), mover - CHANCE)


@kernel
def begin(rules: Any, state: Any, luck: Luck, seed: int, deal: int) -> None:
    restart(rules, state)
    for mover in range(CHANCE, rules.players):
        luck.streams[mover - CHANCE] = stream_of(seed, deal, mover)


@kernel
def random_token(rules: Any, state: Any, luck: Luck, scratch: Ints) -> int:
    own = (state.to_move - CHANCE) & 7  # the mask spares Numba's test for a negative index
    luck.streams[own] += 1
    return pick(rules, state, scramble(luck.streams[own]), scratch)


@kernel
def write_result(state: Any, tokens: int, result: Result) -> None:
    over = state.to_move == OVER
    result.tokens = tokens
    result.ending = state.ending if over else CUT_OFF
    result.winners = state.winners if over else 0
    result.drawn = state.drawn if over else 0


def random_games(
    rules_in: Structs,
    state_in: Structs,
    luck_in: Structs,
    scratch: Ints,
    seed: int,
    first: int,
    limit: int,
    results: Structs,
) -> None:
    """Fill `results` with whole games at random, from deal `first` on."""
    rules, state, luck = rules_in[0], state_in[0], luck_in[0]
    for game in range(len(results)):
        begin(rules, state, luck, seed, first + game)
        tokens = 0
        while state.to_move != OVER and tokens < limit:
            play(rules, state, random_token(rules, state, luck, scratch))
            tokens += 1
        write_result(state, tokens, results[game])


def games_with_bots(
    rules_in: Structs,
    state_in: Structs,
    course_in: Structs,
    scratch: Ints,
    codes: Ints,
    result_in: Structs,
    token: int,
) -> int:
    """Play a thinker's `token`, or with -1 begin. Go on until one must think: return its seat.

    At the end, write the result and return `OVER`.
    """
    rules, state, course = rules_in[0], state_in[0], course_in[0]
    if token < 0:
        begin(rules, state, course, course.seed, course.deal)
    while state.to_move != OVER and course.length < course.limit:
        if token < 0:
            seat: int = state.to_move
            if seat != CHANCE and course.thinkers >> seat & 1 and course.length >= course.opening:
                return seat
            token = random_token(rules, state, course, scratch)
        play(rules, state, token)
        codes[course.length] = token
        course.length += 1
        token = -1
    write_result(state, course.length, result_in[0])
    return OVER
