"""A seat's knowledge as a vector of numbers, for any game.

A game with no `observation` part is observed as the fields of its state, after all that the seat
cannot see has been replaced by the same guess every time.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bygones.core.contract import imagine
from bygones.core.errors import BygonesError
from bygones.core.jit.entries import compiled
from bygones.core.jit.operations import operation
from bygones.core.observing import Sections
from bygones.core.play.game import Game
from bygones.core.setup import Setup
from bygones.core.structs import Floats, Ints, Structs, dtype_of, duplicate

__all__ = ["observation", "sections", "split"]

Vector = NDArray[np.float32]


@operation("observation")
def observe(rules: Any, state: Any, seat: int, out: Floats) -> None:
    """Without the part, `observe_all` fills `out` instead."""


def _observations(rules_in: Structs, states: Structs, seats: Ints, out: Any) -> None:
    for i in range(len(states)):
        observe(rules_in[0], states[i], seats[i], out[i])


def _hidden_parts(rules_in: Structs, states: Structs, seats: Ints) -> None:
    for i in range(len(states)):
        imagine(rules_in[0], states[i], seats[i], 0)


def sections_of(setup: Setup) -> Sections:
    if setup.box.has("observation"):
        part = setup.box.observation
        return part.sections(setup)
    fields = dtype_of(setup.box.kernel.State)
    names = (fields.names or ())[:-1]  # the last only says whose struct it is
    return {"seat": (setup.players,)} | {name: fields[name].shape or (1,) for name in names}


def size_of(setup: Setup) -> int:
    return sum(map(math.prod, sections_of(setup).values()))


def bound_of(setup: Setup) -> float:
    """No number of an observation is further from 0."""
    return 1.0 if setup.box.has("observation") else 2.0**63


def observe_all(setup: Setup, states: Structs, seats: Any) -> Vector:
    """A row for each state, as its entry of `seats` observes it."""
    if setup.box.has("observation"):
        out = np.zeros((len(states), size_of(setup)), np.float32)
        compiled(_observations, setup.box)(setup.rules, states, seats, out)
        return out
    if setup.has_secrets:
        states = duplicate(states)
        compiled(_hidden_parts, setup.box)(setup.rules, states, seats)
    fields = [states[name].reshape(len(states), -1) for name in list(sections_of(setup))[1:]]
    return np.concatenate([np.eye(setup.players)[seats], *fields], axis=1, dtype=np.float32)


def observation(game: Game, seat: int) -> Vector:
    """What `seat` may know of a game, as the adapters give it."""
    if seat not in range(game.players):
        raise BygonesError(f"there is no seat {seat!r}: seats are 0 to {game.players - 1}")
    vector: Vector = observe_all(game.setup, game.timeline.state, np.array([seat], np.int64))[0]
    return vector


def sections(game: Game) -> Sections:
    """The name and shape of each part of this game's observations, in order."""
    return sections_of(game.setup)


def split(game: Game, observations: Vector) -> dict[str, Vector]:
    """An observation, or an array of them, as a view of each named section."""
    parts, start = {}, 0
    for name, shape in sections(game).items():
        end = start + math.prod(shape)
        parts[name] = observations[..., start:end].reshape(observations.shape[:-1] + shape)
        start = end
    return parts
