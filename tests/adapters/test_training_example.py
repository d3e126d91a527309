import runpy
from pathlib import Path

import numpy as np

from bygones.adapters.batch import Batch
from bygones.lab import simulate


def test_the_example_learns_to_beat_random():
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "train_agent.py"))
    rng, batch = np.random.default_rng(1), Batch(example["GAME"], 128, seed=1)
    agent = example["Agent"](batch, rng)
    # It catches on after 15 to 35 rounds: just when depends on the machine's rounding.
    for _ in range(50):
        example["play_and_learn"](agent, batch, rng)
    match = simulate(example["GAME"], [agent, "random"], 60, seed=1, rotate=True)
    assert match.shares["Agent"].low > 0.6
