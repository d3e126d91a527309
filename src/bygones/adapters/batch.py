"""Thousands of games stepped by one compiled call, with NumPy arrays in and out."""

import secrets
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bygones.adapters.actions import token_limit, token_of
from bygones.adapters.observations import observe, observe_all, size_of
from bygones.adapters.rewards import reward
from bygones.core.compiling import kernel
from bygones.core.contract import legal, pick, play, restart
from bygones.core.errors import BygonesError, IllegalTokenError
from bygones.core.jit.entries import compiled
from bygones.core.jit.luck import below, stream
from bygones.core.jit.machine import scramble
from bygones.core.options import whole_number
from bygones.core.play import story
from bygones.core.play.game import local_setup
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import CHANCE, OVER
from bygones.core.setup import Position
from bygones.core.structs import Structs, new

__all__ = ["Batch", "Step"]

MAX_SIZE: Final = 262_144
_ALL_LEGAL: Final = -1


class Step(NamedTuple):
    """Every array has a row for each game, and is the caller's to keep."""

    observations: NDArray[np.float32]
    """What the seat to move knows."""
    masks: NDArray[np.bool_]
    """Which actions are legal."""
    seats: NDArray[np.int64]
    """The seat to move."""
    rewards: NDArray[np.float32]
    """A column for each seat: 0 unless the game has just ended."""
    terminated: NDArray[np.bool_]
    """Whether the game has just ended. The first three arrays then show the start of the next."""
    truncated: NDArray[np.bool_]
    """Whether it has just been cut off at `max_tokens`, with no reward. A new one starts too."""


class Slot:
    """What is kept beside the state of each game."""

    dice: int
    length: int
    count: int
    """How many actions are legal."""
    random_action: int


@kernel
def _roll(slot: Slot) -> int:
    slot.dice += 1
    return scramble(slot.dice)


@kernel
def _first_illegal(slots: Any, listed: Any, actions: Any) -> int:
    for i in range(len(actions)):
        found = False
        for n in range(slots[i].count):
            found |= listed[i, n] == actions[i]
        if not found:
            return i
    return _ALL_LEGAL


def _batch_of_games(
    rules_in: Structs,
    states: Structs,
    slots: Any,
    listed: Any,
    actions: Any,
    limit: int,
    observations: Any,
    masks: Any,
    seats: Any,
    rewards: Any,
    terminated: Any,
    truncated: Any,
) -> int:
    """Play `actions`, or start anew if there are none. If one is illegal, return its index."""
    rules, starting = rules_in[0], len(actions) == 0
    illegal = _first_illegal(slots, listed, actions)
    if illegal != _ALL_LEGAL:
        return illegal
    for i in range(len(states)):
        state, slot, codes = states[i], slots[i], listed[i]
        anew, acting = starting, not starting
        while anew or acting or state.to_move == CHANCE:
            if anew:
                restart(rules, state)
                slot.length, anew = 0, False
                continue
            play(rules, state, actions[i] if acting else pick(rules, state, _roll(slot), codes))
            slot.length += 1
            acting = False
            if state.to_move == OVER:
                for seat in range(rules.players):
                    rewards[i, seat] = reward(rules, state, seat)
                terminated[i] = anew = True
            elif slot.length >= limit and not (starting or terminated[i] or truncated[i]):
                truncated[i] = anew = True
        slot.count, seats[i] = legal(rules, state, codes), state.to_move
        for n in range(slot.count):
            masks[i, codes[n]] = True
        slot.random_action = codes[below(_roll(slot), slot.count)]
        observe(rules, state, state.to_move, observations[i])
    return _ALL_LEGAL


class Batch:
    """`size` games of one set-up. Chance plays itself, and a game that ends starts again.

    Game number `i` depends only on the seed, on `i` and on its own actions.
    """

    def __init__(
        self,
        game: str,
        size: int,
        players: int = 2,
        *,
        seed: int | None = None,
        max_tokens: int = MAX_TOKENS,
        **options: object,
    ) -> None:
        self._setup = setup = local_setup(game, players, options)
        self.size = whole_number("size", size, range(1, MAX_SIZE + 1))
        self.players = setup.players
        self.tokens = tuple(setup.box.notation.TOKENS)
        """The token that each action stands for."""
        self.observation_size = size_of(setup)
        self._limit = token_limit(max_tokens)
        self._states, self._slots = new(setup.box.kernel.State, self.size), new(Slot, self.size)
        self._listed = np.empty((self.size, setup.box.kernel.MAX_LEGAL), np.int64)
        self._seed(secrets.randbits(62) if seed is None else seed)

    def reset(self, seed: int | None = None) -> Step:
        """Start every game anew. Without a `seed`, chance goes on from where it was."""
        if seed is not None:
            self._seed(seed)
        return self._advance(np.empty(0, np.int64))

    def step(self, actions: ArrayLike) -> Step:
        """Play an action in each game. If any is illegal, raise and change no game."""
        self._require_start()
        given = np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise BygonesError(
                f"step takes {self.size} whole numbers, one for each game, "
                f"not an array of {given.dtype} with the shape {given.shape}"
            )
        return self._advance(given.astype(np.int64))

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, each as likely as another. They change with each step."""
        self._require_start()
        actions: NDArray[np.int64] = self._slots["random_action"].copy()
        return actions

    def _require_start(self) -> None:
        if not self._slots["count"][0]:
            raise BygonesError("the games have not started: call reset() first")

    def _seed(self, seed: int) -> None:
        seed = whole_number("seed", seed, range(2**63))
        self._slots["dice"] = [stream(seed, number) for number in range(self.size)]

    def _advance(self, actions: NDArray[np.int64]) -> Step:
        setup, size = self._setup, self.size
        step = Step(
            np.zeros((size, self.observation_size), np.float32),
            np.zeros((size, len(self.tokens)), np.bool_),
            np.empty(size, np.int64),
            np.zeros((size, self.players), np.float32),
            np.zeros(size, np.bool_),
            np.zeros(size, np.bool_),
        )
        games = setup.rules, self._states, self._slots, self._listed
        illegal = compiled(_batch_of_games, setup.box)(*games, actions, self._limit, *step)
        if illegal != _ALL_LEGAL:
            token = token_of(setup.box, actions[illegal])
            position = Position(setup, setup.rules[0], self._states[illegal])
            rule, reason = story.refusal(position, int(actions[illegal]))
            raise IllegalTokenError(token, rule, f"in game {illegal} of the batch, {reason}")
        if setup.box.has("observation"):
            return step
        return step._replace(observations=observe_all(setup, self._states, step.seats))
