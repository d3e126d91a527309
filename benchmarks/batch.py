"""The batched interface against a Python loop over OpenSpiel's Morris, on one core.

Each side picks a random legal action, plays it, and fetches the observation and the mask.
Run: python -m benchmarks.batch
"""

import argparse
import random
from collections.abc import Callable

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=4096, help="games in a batch")
    size = parser.parse_args().size
    works = {PEER: openspiel_loop(20_000)}
    for name, (game, options) in TABLES.items():
        works[name] = batched(Batch(game, size, seed=1, **options), 400_000 // size + 1)
    found = rates(works)
    print_table(
        ["work", "steps a second", f"× OpenSpiel (target {TARGET})"],
        ([name, f"{rate:,.0f}", f"{rate / found[PEER]:.1f}"] for name, rate in found.items()),
    )


if __name__ == "__main__":
    main()
