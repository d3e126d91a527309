"""The batched interface against a Python loop over OpenSpiel's Morris, on one core.

Each side picks a random legal action, plays it, and fetches the observation and the mask.
For search, each side copies a game and plays a random action in the copy: first with nothing
more, and then with the copy's observation and mask, as a network needs them.
Run: python -m benchmarks.batch
"""

import argparse
import random
from collections.abc import Callable

import numpy as np
import pyspiel

from benchmarks.measure import print_table, rates
from bygones.adapters.batch import Batch

TARGET = 10
PEER = "OpenSpiel's Morris from Python"
TABLES = {
    "regular Morris": ("triple-junction", {"diagonals": "none", "reuse": "free"}),
    "Triple Junction": ("triple-junction", {}),
    "My Wife and I": ("my-wife-and-i", {}),
    "PA-KA": ("pa-ka", {}),
}


def openspiel_loop(steps: int) -> Callable[[], int]:
    game, rng = pyspiel.load_game("nine_mens_morris"), random.Random(1)

    def work() -> int:
        state = game.new_initial_state()
        for _ in range(steps):
            state.apply_action(rng.choice(state.legal_actions()))
            if state.is_terminal():
                state = game.new_initial_state()
            state.observation_tensor()
            state.legal_actions_mask()
        return steps

    return work


def batched(batch: Batch, steps: int) -> Callable[[], int]:
    batch.reset()

    def work() -> int:
        for _ in range(steps):
            batch.step(batch.random_actions())
        return steps * batch.size

    return work


def openspiel_copies(size: int, steps: int, observe: bool) -> Callable[[], int]:
    game, rng = pyspiel.load_game("nine_mens_morris"), random.Random(1)
    parents, state = [], game.new_initial_state()
    while len(parents) < size:
        parents.append((state, action := rng.choice(state.legal_actions())))
        state = state.child(action)
        state = game.new_initial_state() if state.is_terminal() else state

    def work() -> int:
        for _ in range(steps):
            for parent, action in parents:
                parent.clone().apply_action(action)
        return steps * size

    def work_and_observe() -> int:
        for _ in range(steps):
            for parent, action in parents:
                child = parent.clone()
                child.apply_action(action)
                if not child.is_terminal():
                    child.observation_tensor()
                    child.legal_actions_mask()
        return steps * size

    return work_and_observe if observe else work


def batched_copies(batch: Batch, steps: int, observe: bool) -> Callable[[], int]:
    """Half of the slots hold parents, from all through random games as the peer's do."""
    batch.reset()
    for _ in range(1000):
        batch.step(batch.random_actions(), observe=False)
    # Every turn of PA-KA is a cheap decision and then a costly one, so its games keep in step.
    batch.step(batch.random_actions()[::2], np.arange(0, batch.size, 2))
    parents, children = np.arange(batch.size).reshape(2, -1)
    actions = batch.random_actions()[parents]

    def work() -> int:
        for _ in range(steps):
            batch.copy(parents, children)
            batch.step(actions, children, observe=observe)
        return steps * len(parents)

    return work


def report(works: dict[str, Callable[[], int]], unit: str) -> None:
    found = rates(works)
    print_table(
        ["work", f"{unit} a second", f"× OpenSpiel (target {TARGET})"],
        ([name, f"{rate:,.0f}", f"{rate / found[PEER]:.1f}"] for name, rate in found.items()),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=4096, help="games in a batch")
    size = parser.parse_args().size
    works = {PEER: openspiel_loop(20_000)}
    for name, (game, options) in TABLES.items():
        works[name] = batched(Batch(game, size, seed=1, **options), 400_000 // size + 1)
    report(works, "steps")
    for observe, unit in (False, "copies and steps"), (True, "copies, steps and observations"):
        steps = (40_000 if observe else 400_000) // size + 1
        works = {PEER: openspiel_copies(size // 2, steps, observe)}
        for name, (game, options) in TABLES.items():
            batch = Batch(game, size // 2 * 2, seed=1, **options)
            works[name] = batched_copies(batch, 10 * steps, observe)
        report(works, unit)


if __name__ == "__main__":
    main()
