"""Thousands of games stepped by one compiled call, with NumPy arrays in and out."""

import secrets
from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bygones.adapters import batch_kernels as kernels
from bygones.adapters.actions import token_limit, token_of
from bygones.adapters.episodes import starting_game
from bygones.adapters.observations import observe_all, size_of
from bygones.core.errors import BygonesError, IllegalTokenError, OptionError
from bygones.core.jit.entries import compiled
from bygones.core.jit.luck import stream
from bygones.core.options import whole_number
from bygones.core.play import story
from bygones.core.play.game import Game, local_setup
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.structs import duplicate, new

__all__ = ["Batch", "Step"]

MAX_SIZE: Final = 262_144
_NONE: Final = np.empty(0, np.int64)

Integers = NDArray[np.int64]


class Step(NamedTuple):
    """Every array has a row for each game, and is the caller's to keep."""

    observations: NDArray[np.float32]
    """What the seat on turn knows."""
    masks: NDArray[np.bool_]
    """Which actions are legal."""
    seats: Integers
    """The seat to move; `CHANCE` if that is left to the caller, and -2 in a game that is over."""
    rewards: NDArray[np.float32]
    """A column for each seat: 0 unless the game has just ended."""
    terminated: NDArray[np.bool_]
    """Whether the game has just ended. The first three arrays then show the start of the next."""
    truncated: NDArray[np.bool_]
    """Whether it has just been cut off at `max_tokens`, with no reward. A new one starts too."""


class Batch:
    """`size` games of one set-up, each in a numbered slot.

    Chance plays itself unless `auto_chance` is off. A game that ends starts again unless
    `auto_reset` is off; it then stays as it ended, and ignores its actions. A slot's chance
    depends only on the seed, on its number and on what is done with it.
    """

    def __init__(
        self,
        game: str,
        size: int,
        players: int = 2,
        *,
        seed: int | None = None,
        max_tokens: int = MAX_TOKENS,
        auto_chance: bool = True,
        auto_reset: bool = True,
        keep_final: bool = False,
        **options: object,
    ) -> None:
        self._setup = setup = local_setup(game, players, options)
        self.size = whole_number("size", size, range(1, MAX_SIZE + 1))
        self.players = setup.players
        self.tokens = tuple(setup.box.notation.TOKENS)
        """The token that each action stands for."""
        self.observation_size = size_of(setup)
        self._settings = new(kernels.Settings)
        self._settings["max_tokens"] = token_limit(max_tokens)
        self._settings["auto_chance"], self._settings["auto_reset"] = auto_chance, auto_reset
        self._games = self._room(self.size)
        self._states, self._slots, _ = self._games
        self._finals = new(setup.box.kernel.State, self.size if keep_final else 0)
        self._has_final = np.zeros(self.size, np.bool_)
        self._raw_states = self._states.view(np.uint8).reshape(self.size, -1)
        self._codes = np.empty(setup.box.kernel.MAX_LEGAL, np.int64)
        self._stamps, self._stamp = np.zeros(self.size, np.int64), 0
        self._every, self._started = np.arange(self.size), False
        self._seed(secrets.randbits(62) if seed is None else seed)

    def reset(self, seed: int | None = None) -> Step:
        """Start every game anew. Without a `seed`, chance goes on from where it was."""
        if seed is not None:
            self._seed(seed)
        self._started = True
        return self._begin(self._every, self._setup.first_state.tobytes())

    def step(
        self, actions: ArrayLike, slots: ArrayLike | None = None, *, observe: bool = True
    ) -> Step:
        """Play an action in each game, or each of `slots`. If any is illegal, change nothing.

        Without `observe`, which is most of the cost, `observations` and `masks` have no rows.
        """
        chosen, given = self._chosen(slots, "slots", distinct=True), np.asarray(actions)
        if given.shape != chosen.shape or (given.size and given.dtype.kind not in "iu"):
            raise BygonesError(
                f"step takes {len(chosen)} whole numbers, one for each game, "
                f"not an array of {given.dtype} with the shape {given.shape}"
            )
        codes = given.astype(np.int64)
        self._find_legal(chosen, codes)
        return self._advance(chosen, codes, observe)

    def observe(self, slots: ArrayLike | None = None) -> Step:
        """The games as they stand."""
        return self._advance(self._chosen(slots, "slots"), _NONE)

    def final_observations(
        self, slots: ArrayLike | None = None, seat: int | None = None
    ) -> NDArray[np.float32]:
        """How the last game in each slot ended or was cut off, for `seat` or the seat on turn."""
        chosen = self._chosen(slots, "slots")
        if not len(self._finals):
            raise BygonesError("final observations need a batch made with keep_final=True")
        if len(lacking := chosen[~self._has_final[chosen]]):
            raise BygonesError(f"no game has ended in slot {lacking[0]} yet")
        states = self._finals[chosen]
        seats = states["turn"].copy()
        if seat is not None:
            seats[:] = whole_number("seat", seat, range(self.players))
        return observe_all(self._setup, states, seats)

    def random_actions(self) -> Integers:
        """An action for each game: any legal one as likely as another, and chance by its odds."""
        self._find_legal(self._chosen(None, "slots"), _NONE)
        return np.array(self._slots["random_action"], np.int64)

    def chances(self, slots: ArrayLike | None = None) -> NDArray[np.float64]:
        """The probability of each action. A game that is not at a chance step has only zeros."""
        chosen = self._chosen(slots, "slots")
        odds = np.zeros((len(chosen), len(self.tokens)))
        weigh = compiled(kernels.chances_in_games, self._setup.box)
        weigh(self._setup.rules, self._states, self._slots, self._codes, chosen, odds)
        odds /= np.maximum(odds.sum(axis=1, keepdims=True), 1)
        return odds

    def copy(self, sources: ArrayLike, targets: ArrayLike) -> None:
        """Copy games between slots, all at once. One source may serve for all the targets."""
        out_of = self._chosen(sources, "sources")
        into = self._chosen(targets, "targets", distinct=True)
        if len(out_of) == 1:
            out_of = out_of.repeat(len(into))
        if len(out_of) != len(into):
            raise BygonesError(f"there are {len(out_of)} sources for {len(into)} targets")
        setup, games = self._setup, self._games
        copy = compiled(kernels.copies_of_games, setup.box)
        if into is self._every or (self._stamps[out_of] == self._stamp).any():  # they overlap
            games, between = self._room(len(into)), np.arange(len(into))
            copy(setup.rules, *self._games, out_of, *games, between)
            out_of = between
        copy(setup.rules, *games, out_of, *self._games, into)

    def load(
        self, positions: str | Game | Sequence[str | Game], slots: ArrayLike | None = None
    ) -> Step:
        """Put positions, as text or as games, into every slot or into `slots`. One may fill all."""
        if not self._started:
            self.reset()
        chosen = self._chosen(slots, "slots", distinct=True)
        listed = [positions] if isinstance(positions, str | Game) else list(positions)
        if len(listed) not in (1, len(chosen)):
            raise BygonesError(f"there are {len(listed)} positions for {len(chosen)} slots")
        games = [starting_game(self._setup, one) for one in listed]
        if any(game.declared.resigned or game.result != game.outcome for game in games):
            raise BygonesError(
                "a slot cannot hold a resignation or an agreed draw: load the game's position()"
            )
        return self._begin(chosen, b"".join(game.timeline.state.tobytes() for game in games))

    def game(self, slot: int) -> Game:
        """A game of its own that starts from the position in a slot."""
        (number,) = self._chosen([slot], "slot")
        now = self._setup.snapshot(duplicate(self._states[number : number + 1]))
        return Game(self._setup.starting_at(self._setup.box.position.write(now)))

    def _room(self, size: int) -> tuple[NDArray[np.void], NDArray[np.void], Integers]:
        allowed = np.empty((size, len(self.tokens) // kernels.WORD + 1), np.int64)
        return new(self._setup.box.kernel.State, size), new(kernels.Slot, size), allowed

    def _chosen(self, slots: ArrayLike | None, name: str, *, distinct: bool = False) -> Integers:
        """Compiled code checks no bounds. Each slot that is named gets the new `_stamp`."""
        if not self._started:
            raise BygonesError("the games have not started: call reset() first")
        if slots is None:
            return self._every
        given = np.atleast_1d(slots)
        if not given.size:
            return _NONE
        fault = kernels.OUT_OF_RANGE
        if given.ndim == 1 and given.dtype.kind in "iu":
            chosen, self._stamp = given.astype(np.int64), self._stamp + 1
            fault = compiled(kernels.slot_check, self._setup.box)(chosen, self._stamps, self._stamp)
        if fault == kernels.OUT_OF_RANGE:
            raise BygonesError(f"{name} must be whole numbers from 0 to {self.size - 1}")
        if distinct and fault == kernels.REPEATED:
            raise BygonesError(f"{name} must name each slot at most once")
        return chosen

    def _seed(self, seed: int) -> None:
        seed = whole_number("seed", seed, range(2**63))
        self._slots["dice"] = [stream(seed, number) for number in range(self.size)]

    def _begin(self, chosen: Integers, states: bytes) -> Step:
        """As bytes, because NumPy copies records slowly."""
        rows = np.frombuffer(states, np.uint8).reshape(-1, self._states.itemsize)
        self._raw_states[chosen] = rows
        for field, value in ("length", 0), ("stopped", False), ("luck", kernels.UNKNOWN):
            self._slots[field][chosen] = value
        return self._advance(chosen, _NONE)

    def _find_legal(self, chosen: Integers, actions: Integers) -> None:
        """Raises if one of `actions` is not among them."""
        setup = self._setup
        find = compiled(kernels.legal_actions_of_games, setup.box)
        fault = find(setup.rules, *self._games, self._codes, chosen, actions)
        if fault != kernels.ALL_LEGAL:
            token, slot = token_of(setup.box, actions[fault]), chosen[fault]
            position = setup.snapshot(self._states[slot : slot + 1])
            rule, reason = story.refusal(position, int(actions[fault]))
            raise IllegalTokenError(token, rule, f"in game {slot} of the batch, {reason}")

    def _advance(self, chosen: Integers, actions: Integers, observe: bool = True) -> Step:
        setup, size = self._setup, len(chosen)
        step = Step(
            np.empty((size * observe, self.observation_size), np.float32),
            np.empty((size * observe, len(self.tokens)), np.bool_),
            np.empty(size, np.int64),
            np.zeros((size, self.players), np.float32),
            np.zeros(size, np.bool_),
            np.zeros(size, np.bool_),
        )
        games = setup.rules, *self._games, self._codes, chosen, actions
        advance = compiled(kernels.batch_of_games, setup.box)
        more = self._raw_states, self._settings, setup.first_state, self._finals
        if not advance(*games, *more, *step):
            self._started = False
            raise OptionError("from this position, every game ends before anyone has to move")
        if len(self._finals):
            self._has_final[chosen] |= step.terminated | step.truncated
        if setup.box.has("observation") or not observe:
            return step
        states = self._states[chosen]
        return step._replace(observations=observe_all(setup, states, states["turn"].copy()))
