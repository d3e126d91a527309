"""Another history that a seat cannot tell from the true one, for information-set searches.

The hidden tokens take a random walk (Metropolis): one is changed, or two are swapped, and the
change may stay if every later token is still legal and scores the same. So the result keeps to
all that the seat has seen, such as the rows that an opponent could not make.
"""

import math
from typing import Any, Final

import numpy as np

from bygones.core.compiling import kernel
from bygones.core.contract import copy, legal, play, weight
from bygones.core.jit.entries import compiled
from bygones.core.jit.luck import below, fraction, stream
from bygones.core.jit.machine import scramble
from bygones.core.play.game import Game
from bygones.core.play.timeline import Timeline
from bygones.core.seats import CHANCE, OVER
from bygones.core.structs import Ints, Structs, duplicate

_SWEEPS: Final = 12


@kernel
def _likelihood(
    rules: Any, state: Any, codes: Ints, start: int, end: int, scores: Ints, listed: Ints
) -> float:
    """Play a stretch of `codes`, and return the log of its chance: -inf if it does not fit."""
    likelihood = 0.0
    for number in range(start, end):
        own = total = 0
        for i in range(legal(rules, state, listed) if state.to_move != OVER else 0):
            odds = weight(rules, state, listed[i]) if state.to_move == CHANCE else 1
            own += odds * (listed[i] == codes[number])
            total += odds
        if not own:
            return -math.inf
        if state.to_move == CHANCE:
            likelihood += math.log(own / total)
        play(rules, state, codes[number])
        for seat in range(rules.players):
            if scores[number, seat] != state.scores[seat]:
                return -math.inf
    return likelihood


def _another_history(
    rules_in: Structs,
    states: Structs,
    codes: Ints,
    hidden: Ints,
    scores: Ints,
    seed: int,
    listed: Ints,
) -> None:
    """Change `codes` at the indices `hidden`. `scores` has the seats' scores after each token.

    `states` are two to work in, then the one that the game starts from.
    """
    rules, state, trial, end = rules_in[0], states[0], states[1], len(codes)
    copy(rules, states[2], state)
    current = _likelihood(rules, state, codes, 0, end, scores, listed)
    for sweep in range(_SWEEPS):
        copy(rules, states[2], state)
        played, so_far = 0, 0.0
        for proposal in range(2 * len(hidden)):
            dice, here = stream(stream(seed, sweep), proposal), hidden[proposal // 2]
            so_far += _likelihood(rules, state, codes, played, here, scores, listed)
            played = there = here
            if proposal % 2:
                there = hidden[proposal // 2 + below(scramble(dice), len(hidden) - proposal // 2)]
                code = codes[there]
            else:
                code = listed[below(scramble(dice), legal(rules, state, listed))]
            was_here, was_there = codes[here], codes[there]
            codes[there], codes[here] = was_here, code
            copy(rules, state, trial)
            tried = so_far + _likelihood(rules, trial, codes, here, end, scores, listed)
            if fraction(scramble(dice + 1)) < math.exp(tried - current):
                current = tried
            else:
                codes[there], codes[here] = was_there, was_here


def retold(game: Game, hidden: list[int], seed: int) -> list[int]:
    """The codes of a game like this one but for the tokens whose indices are `hidden`."""
    box, walker = game.setup.box, Timeline(game.setup)
    codes = np.array(game.timeline.codes, np.int64)
    scores, live = np.empty((len(codes), game.players), np.int64), walker.state["scores"]
    for number, code in enumerate(game.timeline.codes):
        walker.advance(code)
        scores[number] = live[0, : game.players]
    states, listed = duplicate(game.setup.first_state, 3), np.empty(box.kernel.MAX_LEGAL, np.int64)
    entry: Any = compiled(_another_history, box)
    entry(game.setup.rules, states, codes, np.array(hidden, np.int64), scores, seed, listed)
    return [int(code) for code in codes]
