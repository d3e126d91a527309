"""Value iteration: the winning chance of every position of a game of luck for two sides.

A game that can be solved has a `solving` part, which lays out the table and improves one stage of
it at a time through its kernel. Threads share the table and update it in place: whatever a thread
reads is some estimate, and every start leads to the same end.
"""

import math
import os
import threading
from collections.abc import Generator
from dataclasses import dataclass, field, replace
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bygones.bots.search import require_decision
from bygones.core.box.parts import SolvingPart
from bygones.core.box.registry import find_box, game_ids
from bygones.core.compiling import kernel
from bygones.core.contract import copy, legal, pick, play, share
from bygones.core.errors import OptionError
from bygones.core.jit.cores import thread_pool
from bygones.core.jit.entries import compiled
from bygones.core.jit.luck import stream
from bygones.core.jit.machine import scramble
from bygones.core.jit.operations import operation
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE, OVER
from bygones.core.setup import Setup
from bygones.core.structs import Floats, Ints, Structs, duplicate

CHANCE_TYPE: Final = np.float32
TOLERANCE: Final = 1e-4
"""A table is finished once a sweep changes no chance by more."""
_SPARE_MEMORY: Final = 0.2


@operation("solving")
def improve(rules: Any, table: Floats, workspace: Any, stage: int) -> float:
    raise NotImplementedError


@operation("solving")
def look_up(rules: Any, table: Floats, workspace: Any, state: Any) -> float:
    raise NotImplementedError


class Trial(NamedTuple):
    """Games of perfect play, seen from the seat that made the first move in each."""

    games: int
    expected: float
    """Its mean chance by the table."""
    won: float

    @property
    def margin(self) -> float:
        """How far luck may take `won` from `expected`, 19 times in 20."""
        return 1.96 * math.sqrt(self.expected * (1 - self.expected) / self.games)


@dataclass
class Solution:
    """A table on its way to being exact. As a bot, it plays by the table."""

    setup: Setup
    table: NDArray[np.float32] = field(repr=False)
    residuals: list[float] = field(default_factory=list)
    """The largest change of any chance in each finished sweep."""
    stage: int = 0
    """How many stages of the next sweep are done."""
    change: float = 0.0
    """The largest change in those."""

    @staticmethod
    def blank(setup: Setup) -> "Solution":
        check_memory(setup)
        try:
            return Solution(setup, np.full(solving(setup).table_size(setup), 0.5, CHANCE_TYPE))
        except (MemoryError, ValueError):
            raise _too_large(setup, "more than this machine can spare") from None

    @property
    def residual(self) -> float:
        return self.residuals[-1] if self.residuals else math.inf

    def converge(self, tolerance: float, jobs: int = 1) -> Generator[float, None, None]:
        """Sweep until the residual is within `tolerance`, yielding how much of a sweep is done."""
        part, rules = solving(self.setup), self.setup.rules
        stages = part.stages(self.setup)
        entry: Any = compiled(_solver, self.setup.box)
        own = threading.local()

        def work(stage: int) -> float:
            if not hasattr(own, "workspace"):
                own.workspace = part.new_workspace(self.setup)
            return float(entry(rules, self.table, own.workspace, stage))

        with thread_pool(jobs) as pool:
            while self.residual > tolerance:
                for change in pool.map(work, stages[self.stage :]):
                    self._count(change, len(stages))
                    yield self.stage / len(stages)

    def _count(self, change: float, stages: int) -> None:
        self.stage, self.change = self.stage + 1, max(self.change, change)
        if self.stage == stages:
            self.residuals, self.stage, self.change = [*self.residuals, self.change], 0, 0.0

    def chances(self, game: Game) -> dict[str, float]:
        """The mover's chance after each legal token, if both play perfectly from then on."""
        require_decision(game)
        if replace(game.setup, position=None) != replace(self.setup, position=None):
            raise OptionError("this solution is for another board or other rules")
        listed, chances = self._buffers()
        states, workspace = (
            duplicate(game.timeline.state, 2),
            solving(self.setup).new_workspace(self.setup),
        )
        entry: Any = compiled(_perfect_chances, self.setup.box)
        count = entry(self.setup.rules, self.table, workspace, states, listed, chances)
        return dict(zip(game.legal_moves(), chances[:count].tolist(), strict=True))

    def look_up(self, game: Game) -> float:
        """Seat 0's chance at a spin, once the opening spins are over."""
        entry: Any = compiled(_look_up, self.setup.box)
        workspace = solving(self.setup).new_workspace(self.setup)
        return float(entry(self.setup.rules, self.table, workspace, game.timeline.state))

    def choose(self, game: Game) -> str:
        chances = self.chances(game)
        return max(chances, key=chances.__getitem__)

    def trial(self, games: int, seed: int) -> Trial:
        """Check the table against simulation."""
        setup = self.setup
        states, workspace = duplicate(setup.first_state, 3), solving(setup).new_workspace(setup)
        entry: Any = compiled(_perfect_games, setup.box)
        expected, won = entry(
            setup.rules, self.table, workspace, states, *self._buffers(), games, seed
        )
        return Trial(games, expected / games, won / games)

    def _buffers(self) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        most = self.setup.box.kernel.MAX_LEGAL
        return np.empty(most, np.int64), np.empty(most)


def solving(setup: Setup) -> SolvingPart[Setup]:
    if not setup.box.has("solving"):
        solvable = ", ".join(game for game in game_ids() if find_box(game).has("solving"))
        raise OptionError(f"{setup.box.about.TITLE} has no exact solver; {solvable} has one")
    return setup.box.solving


def memory_needed(setup: Setup) -> int:
    """In bytes."""
    return solving(setup).table_size(setup) * np.dtype(CHANCE_TYPE).itemsize


def check_memory(setup: Setup) -> None:
    needed = memory_needed(setup)
    if hasattr(os, "sysconf"):  # elsewhere, only the allocation can tell
        installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        if needed > (1 - _SPARE_MEMORY) * installed:
            raise _too_large(setup, f"and this machine has {size_in_words(installed)}")


def size_in_words(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{math.ceil(size / 1e6)} MB"


def _too_large(setup: Setup, why: str) -> OptionError:
    needed = size_in_words(memory_needed(setup))
    return OptionError(f"this board is too large to solve: it needs {needed} of memory, {why}")


def _solver(rules: Structs, table: Floats, workspace: Structs, stage: int) -> float:
    return improve(rules[0], table, workspace[0], stage)


def _look_up(rules: Structs, table: Floats, workspace: Structs, states: Structs) -> float:
    return look_up(rules[0], table, workspace[0], states[0])


@kernel
def _rate_moves(
    rules: Any, table: Floats, workspace: Any, states: Any, listed: Ints, chances: Floats
) -> int:
    """List the tokens of `states[0]` with the mover's chance after each, and count them."""
    state, after = states[0], states[1]
    count = legal(rules, state, listed)
    for i in range(count):
        copy(rules, state, after)
        play(rules, after, listed[i])
        over = after.to_move == OVER
        chance = share(rules, after, 0) if over else look_up(rules, table, workspace, after)
        chances[i] = chance if state.to_move == 0 else 1 - chance
    return count


def _perfect_chances(
    rules: Structs,
    table: Floats,
    workspace: Structs,
    states: Structs,
    listed: Ints,
    chances: Floats,
) -> int:
    return _rate_moves(rules[0], table, workspace[0], states, listed, chances)


def _perfect_games(
    rules_in: Structs,
    table: Floats,
    workspace: Structs,
    states: Structs,
    listed: Ints,
    chances: Floats,
    games: int,
    seed: int,
) -> tuple[float, float]:
    """The sums of what the first mover expected, and won, in games from `states[2]`."""
    rules, state = rules_in[0], states[0]
    expected = won = 0.0
    for number in range(games):
        copy(rules, states[2], state)
        dice, first_mover = stream(seed, number), CHANCE
        while state.to_move != OVER:
            dice += 1
            if state.to_move == CHANCE:
                token = pick(rules, state, scramble(dice), listed)
            else:
                best = 0
                for i in range(_rate_moves(rules, table, workspace[0], states, listed, chances)):
                    best = i if chances[i] > chances[best] else best
                if first_mover == CHANCE:
                    first_mover = state.to_move
                    expected += chances[best]
                token = listed[best]
            play(rules, state, token)
        if first_mover == CHANCE:  # a position that was won before anyone moved
            first_mover = states[2].turn
            expected += share(rules, state, first_mover)
        won += share(rules, state, first_mover)
    return expected, won
