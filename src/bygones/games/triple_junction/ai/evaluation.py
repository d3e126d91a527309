"""What the searches need to know about Triple Junction: its `lookahead` part."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final

import numpy as np

from bygones.core.box.skill import Skill
from bygones.core.compiling import kernel, subroutine
from bygones.core.contract import legal
from bygones.core.jit.bits import first_bits
from bygones.core.jit.machine import count_bits, scramble
from bygones.core.seats import OVER
from bygones.core.structs import Ints, Structs
from bygones.games.triple_junction.ai.features import SYMMETRIES, gaps, within_reach
from bygones.games.triple_junction.ai.network import (
    add_features,
    network_for,
    networks,
    output,
    shipped,
    update,
)
from bygones.games.triple_junction.notation import PASS, REMOVE
from bygones.games.triple_junction.rules import moves
from bygones.games.triple_junction.rules.bitboards import MEMBERS, by_point, slot_table
from bygones.games.triple_junction.rules.kernel import AHEAD_WHEN_REPEATED, REPEATED, call_a_halt
from bygones.games.triple_junction.rules.state import (
    NOBODY,
    Present,
    Rules,
    State,
    copy_present,
)

if TYPE_CHECKING:
    from bygones.games.triple_junction.options import Setup

__all__ = [
    "LEVELS",
    "Present",
    "adjudicate",
    "copy_present",
    "evaluate",
    "generate_moves",
    "hash_key",
    "is_in",
    "lead",
    "weights",
]

LEVELS = {
    "beginner": Skill(nodes=300, depth=1, temperature=0.55, epsilon=0.25, cooling=5),
    "casual": Skill(nodes=2_000, depth=2, temperature=0.42, cooling=9),
    "strong": Skill(nodes=20_000, depth=4, temperature=0.12, cooling=12),
    "expert": Skill(nodes=2_000_000, capped=False),
}

_WHOLE: Final = 1 << 16
_MAKES_A_LINE: Final = 3
"""The priority of such a move. One that spoils a rival's line has 1."""

_SLOTS = by_point(MEMBERS)
_FELLOWS = by_point(slot_table(lambda line, point: set(line) - {point}))
_STARTS, _ENDS = np.divmod(np.arange(PASS) % REMOVE, 24)
_REACHES: Final = np.ascontiguousarray(_SLOTS[:, _ENDS])
"""By page and token: the slots at the point where a man arrives."""
_FILLS: Final = np.ascontiguousarray(_REACHES & ~_FELLOWS[:, _STARTS])
"""Those of them whose lines the man has not just left."""
_BREAKS: Final = np.ascontiguousarray(_FELLOWS[:, _ENDS])
"""The other slots of the lines through a man that is removed."""


def weights(setup: Setup, seed: int) -> Structs:
    """The network is only nearly symmetric, so the seed turns it, and mirrored moves take turns."""
    return _networks(setup, seed % len(SYMMETRIES))


@lru_cache(maxsize=4 * len(SYMMETRIES))  # up to 150 kB each
def _networks(setup: Setup, symmetry: int) -> Structs:
    return networks(setup, shipped(), symmetry)


def is_in(rules: Rules, state: State, seat: int) -> bool:
    return moves.is_in(state, seat)


def evaluate(rules: Rules, state: State, weights: Any, values: Ints) -> None:
    network, seat = weights[network_for(rules, state)], state.turn
    _sum_inputs(rules, state, network)
    for place in range(count_bits(state.playing)):
        values[seat] = faded(rules, state, output(network, place))
        seat = moves.next_seat(state, seat)


def lead(rules: Rules, state: State, weights: Any) -> int:
    network = weights[network_for(rules, state)]
    # The usual game gets its own copy, from which the compiler drops the loops and the options.
    if rules.pages == 1 and rules.target == 0 and not rules.beaten_stay:
        mover, rival = state.turn, moves.next_seat(state, state.turn)
        update(rules, state, network, mover, 0)
        update(rules, state, network, rival, 1)
        add_features(rules, state, network, mover, 0)
        add_features(rules, state, network, rival, 1)
    else:
        _sum_inputs(rules, state, network)
    return -faded(rules, state, output(network, 1))


@subroutine
def _sum_inputs(rules: Rules, state: State, network: Any) -> None:
    seat = state.turn
    for place in range(count_bits(state.playing)):
        update(rules, state, network, seat, place)
        seat = moves.next_seat(state, seat)
    for place in range(count_bits(state.playing)):
        add_features(rules, state, network, seat, place)
        seat = moves.next_seat(state, seat)


@kernel
def faded(rules: Rules, state: State, value: int) -> int:
    """A lead fades as rule 11's count runs out, so whoever has it presses on."""
    left = _WHOLE - int(_WHOLE * (state.quiet / rules.quiet_limit) ** 2)
    return value * left // _WHOLE


def hash_key(rules: Rules, state: State) -> int:
    """Fields are packed side by side into words, and each word is scrambled into the key."""
    out = first_bits(rules.players) ^ state.playing
    key = state.turn | ((state.victim + 1) << 2) | (out << 16)
    if state.victim != NOBODY:
        key |= (state.owed << 5) | (state.toll << 10)
    for seat in range(rules.players):
        holdings = state.men[seat] | (state.hands[seat] << 24) | (state.scores[seat] << 48)
        key = scramble(key) ^ holdings ^ (int(state.used[seat, 0]) << 28)
        for page in range(1, rules.pages):
            key = scramble(key) ^ int(state.used[seat, page])
    return scramble(key)


def adjudicate(rules: Rules, state: State) -> None:
    """Whoever would gain by a position's second coming can bring about its third."""
    if state.repeats and state.to_move != OVER and state.victim == NOBODY:
        call_a_halt(rules, state, REPEATED, AHEAD_WHEN_REPEATED)


def generate_moves(
    rules: Rules, state: State, tactical_only: bool, tokens: Ints, priority: Ints
) -> int:
    """A move that makes a fresh line is tactical. Next in priority is one that spoils a rival's."""
    seat = state.turn
    if tactical_only and not can_make_line(rules, state, seat):
        return 0
    count = legal(rules, state, tokens)
    rival = moves.next_seat(state, seat) if state.victim == NOBODY else state.victim
    for i in range(count):
        priority[i] = 0
    for page in range(rules.pages if tokens[0] != PASS else 0):
        own, theirs = gaps(rules, state, seat, page), gaps(rules, state, rival, page)
        if not moves.makes_lines(rules, state, seat):
            own = 0
        for i in range(count if own | theirs else 0):
            token = tokens[i]
            if state.victim != NOBODY:
                priority[i] += count_bits(theirs & _BREAKS[page, token])
            else:
                makes, spoils = own & _FILLS[page, token] != 0, theirs & _REACHES[page, token] != 0
                priority[i] |= _MAKES_A_LINE * makes | spoils
    if not tactical_only:
        return count
    tactical = 0
    for i in range(count):
        tokens[tactical], makes_line = tokens[i], priority[i] == _MAKES_A_LINE
        priority[tactical] = _MAKES_A_LINE
        tactical += makes_line
    return tactical


@kernel
def can_make_line(rules: Rules, state: State, seat: int) -> bool:
    reached = 0
    for page in range(rules.pages):
        reached |= within_reach(rules, state, seat, page)
    return reached != 0
