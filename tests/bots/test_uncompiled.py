"""Each search and the trainer as plain Python, as while the compiler is still at work."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import bygones
from scripts.tune.training import read

ROOT = Path(__file__).parents[2]
PLAIN = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
PROGRAM = """
import sys
import bygones
from bygones.bots.search import Budget, search_for

sys.path.append("examples/pig")
bygones.register_game("pig", "pig")
found = []
for name, players, tokens, nodes in [
    ("triple-junction", 2, "a7 e3 d7", 300),
    ("triple-junction", 4, "a7 e3 c4 b2 d7", 100),
    ("my-wife-and-i", 2, "5/3 2/1", 50),
    ("pa-ka", 2, " ".join(f"+{digit}" for digit in "0123456799999888"), 6),
    ("pig", 2, "roll =6", 10),
]:
    game = bygones.new_game(name, players, **{"board": "village"} if "wife" in name else {})
    for token in tokens.split():
        game.play(token)
    budget = Budget(nodes, depth=int(name == "pa-ka"))
    found.append(search_for(game.setup.box).search(game, budget, 1, lines=2).chances)
"""


def run_plain(*arguments, **keywords):
    command = [sys.executable, "-W", "error::RuntimeWarning", *map(str, arguments)]
    return subprocess.run(
        command, env=PLAIN, capture_output=True, text=True, check=False, **keywords
    )


def test_every_search_finds_the_same_as_when_compiled():
    barred = "import sys; sys.modules.update(numba=None, llvmlite=None)"
    plain = run_plain("-c", f"{barred}{PROGRAM}import json; print(json.dumps(found))", cwd=ROOT)
    assert plain.returncode == 0, plain.stderr
    compiled = {}
    exec(PROGRAM, compiled)
    assert json.loads(plain.stdout) == [pytest.approx(one, abs=1e-4) for one in compiled["found"]]


def tune(*arguments):
    return run_plain("-m", "scripts.tune", *arguments, cwd=ROOT)


def numbers(weights):
    parts = weights.values() if isinstance(weights, dict) else None
    return np.concatenate([*map(numbers, parts)]) if parts else np.ravel(weights)


@pytest.mark.parametrize(
    ("name", "shipped", "flags"),
    [
        ("triple-junction", "triple_junction/ai/weights.npz", "--positions 9 --match 2 --seed 2"),
        ("my-wife-and-i", "my_wife_and_i/ai/weights.json", "--kind 2-squares --positions 2"),
        ("pa-ka", "pa_ka/ai/weights.json", "--positions 1"),
    ],
)
def test_the_trainer_goes_on_from_the_shipped_weights(tmp_path, name, shipped, flags):
    path = Path(bygones.__file__).parent / "games" / shipped
    before, output = path.read_bytes(), tmp_path / path.name
    done = tune(
        name, "--generations=1", "--nodes=1", "--match=0", *flags.split(), "--output", output
    )
    assert done.returncode == 0, done.stderr
    old, new = numbers(read(path)), numbers(read(output))
    assert (old != new).any()
    assert np.median(abs(old - new)) < 0.05 * abs(old).mean()
    assert path.read_bytes() == before
    assert ("points of share" in done.stdout) == ("--match" in flags)


def test_the_trainer_keeps_an_output_that_exists(tmp_path):
    (tmp_path / "good.json").write_text("{}")
    done = tune("pa-ka", "--output", tmp_path / "good.json")
    assert (done.returncode, (tmp_path / "good.json").read_text()) == (2, "{}")
    assert "give --overwrite" in done.stderr
