"""An efficiently updatable neural network (NNUE), in 16-bit integers.

The inputs are each seat's `switches` and `features`, from the mover round the table. One layer of
rectified units follows, and then an output for each seat. What the switches add to the units is
kept in an *accumulator*, and only those that differ from the last position's are added or taken
away. Most features change with every move, so they are added anew.

`python -m scripts.tune triple-junction` fits the weights.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import numpy as np

from bygones.core.compiling import kernel
from bygones.core.jit.bits import without_lowest
from bygones.core.jit.machine import add_rows, count_bits, lowest_bit, rectified_dot
from bygones.core.seats import MAX_PLAYERS
from bygones.core.structs import Ints, Structs, array, new
from bygones.games.triple_junction.ai.features import (
    FEATURES,
    PHASES,
    SWITCHES,
    SYMMETRIES,
    features,
    phase,
    switches,
)
from bygones.games.triple_junction.notation import POINT_COUNT
from bygones.games.triple_junction.rules.state import Rules, State

if TYPE_CHECKING:
    from bygones.games.triple_junction.options import Setup

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
UNITS: Final = 32
SCALE_BITS: Final = 9
"""A unit counts in 512ths, and an output in thousandths of log-odds."""
OPTIONS = (
    ("reuse", "once-ever"),
    ("reuse", "free"),
    ("reuse", "by-points"),
    ("bent", "yes"),
    ("used_line", "barred"),
    ("removal", "no"),
    ("diagonals", "moves"),
    ("diagonals", "none"),
    ("flying", "no"),
    ("double", "each"),
    ("shelter", "none"),
    ("blocked", "loses"),
    ("blocked", "passes"),
    ("placing", "idle"),
    ("beaten", "stay"),
    ("finish", "first-out"),
)
"""Inputs that hold for a whole game."""

_FEATURES: Final = len(FEATURES)
_FOR_A_SEAT: Final = SWITCHES + _FEATURES
_PHASES: Final = len(PHASES)
_SUMS: Final = MAX_PLAYERS
_OUTPUTS: Final = _SUMS + 1
_INPUTS: Final = _OUTPUTS + MAX_PLAYERS


class Network:
    """For one phase and one number of seats still in. A search writes to its own copy."""

    rows: Ints = array(_INPUTS + MAX_PLAYERS * _FOR_A_SEAT, UNITS, dtype=np.int16)
    """An accumulator for each mover, the units' sums, the outputs' weights, and the inputs'."""
    biases: Ints = array(MAX_PLAYERS)
    """Of the outputs. The mover's output is always 0."""
    seen: Ints = array(MAX_PLAYERS, MAX_PLAYERS)
    """The switches that each accumulator stands for."""


def kind_of(options: Mapping[str, Any], seats_in: int) -> str:
    """Tables of one kind play alike, and share their networks."""
    if options["target"] or options["bent"] == "yes":
        return f"{seats_in}-{'scoring' if options['target'] else 'bent'}"
    if seats_in > 2 or options["reuse"] != "free":
        return f"{seats_in}-usual"
    return "2-morris" if options["diagonals"] == "none" else "2-free"


def constants(setup: Setup) -> list[int]:
    """The inputs of `OPTIONS`, then whether there were more seats than two, then 1 for the bias."""
    chosen = (setup.options[name] == value for name, value in OPTIONS)  # type: ignore[literal-required]
    return [*map(int, chosen), int(setup.players > 2), 1]


@cache
def shipped() -> dict[str, Any]:
    with np.load(WEIGHTS_FILE) as file:
        return dict(file)


def networks(setup: Setup, stored: Mapping[str, Any], symmetry: int = 0) -> Structs:
    """All that a game may need, as `network_for` numbers them, for the board under a symmetry.

    For each kind, `stored` has two layers by phase: the inputs' rows with those of the `constants`
    last, and a row for each output with its bias last.
    """
    made, fixed = new(Network, (setup.players - 1) * _PHASES), np.array(constants(setup))
    for seats in range(2, setup.players + 1):
        kind, own = kind_of(setup.options, seats), made[(seats - 2) * _PHASES :][:_PHASES]
        first, second, count = stored[f"{kind}/first"], stored[f"{kind}/second"], len(fixed)
        own["rows"][:, :_SUMS] = (fixed @ first[:, -count:])[:, None]
        own["rows"][:, _OUTPUTS : _OUTPUTS + seats] = second[..., :-1]
        own["rows"][:, _INPUTS : _INPUTS + seats * _FOR_A_SEAT] = first[:, :-count]
        for points in range(_INPUTS, _INPUTS + seats * _FOR_A_SEAT, _FOR_A_SEAT):
            own["rows"][:, points : points + POINT_COUNT] = own["rows"][
                :, points + SYMMETRIES[symmetry]
            ]
        own["biases"][:, :seats] = second[..., -1]
    return made


@kernel
def network_for(rules: Rules, state: State) -> int:
    return (count_bits(state.playing) - 2) * _PHASES + phase(rules, state)


@kernel
def update(rules: Rules, state: State, network: Network, seat: int, place: int) -> None:
    """Bring the mover's accumulator up to date for `seat`, which is `place` seats after it."""
    mover, now = state.turn, switches(rules, state, seat)
    changed = now ^ network.seen[mover, place]
    network.seen[mover, place] = now
    while changed:
        switch = lowest_bit(changed)
        sign = 2 * (now >> switch & 1) - 1
        add_rows(network.rows, mover, mover, _INPUTS + place * _FOR_A_SEAT + switch, (sign,))
        changed = without_lowest(changed)


@kernel
def add_features(rules: Rules, state: State, network: Network, seat: int, place: int) -> None:
    """Once the accumulator is up to date, and for each place in order."""
    first, start = _INPUTS + place * _FOR_A_SEAT + SWITCHES, _SUMS if place else state.turn
    add_rows(network.rows, _SUMS, start, first, features(rules, state, seat))


@kernel
def output(network: Network, place: int) -> int:
    """Once all features are added: the log-odds of the seat at `place` against the mover."""
    total = rectified_dot(network.rows, _SUMS, _OUTPUTS + place)
    return (total >> SCALE_BITS) + network.biases[place]
