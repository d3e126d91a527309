"""The engine under Node, against the native one."""

import ast
import asyncio
import gzip
import json
import re
import subprocess
from pathlib import Path

from bygones.core.box.registry import find_box
from bygones.site.sources import own_files
from tests.site import seeded

IN_THE_ENGINE = """
import sys
import numpy as np
from bygones.core.play.timeline import stepper

await first_moves()
found = {"results": results(), "not yet fetched": sorted(sys.meta_path[0].waiting)}
found["asserts"] = __debug__
found["pages"] = await pages()

game = bygones.new_game("triple-junction")
found["hurried"] = bygones.bot("expert", seconds=0.05).choose(game) in game.legal_moves()

found["mismatches"] = []
state, listed = game.timeline.state, np.zeros(999, np.int64)
other = bygones.new_game("pa-ka").timeline.state
for arguments in [
    (state, listed.astype(np.int32), 0, 0),
    (state, listed[::2], 0, 0),
    (other, listed, 0, 0),
    (state, listed, 0),
    (state, listed, 0, 0.5),
    (state, listed, 0, 2**63),
]:
    try:
        stepper(game.setup.box)(game.setup.rules, *arguments)
    except Exception as error:
        found["mismatches"].append(type(error).__name__)
json.dumps(found)
"""
NEEDS_A_COMPUTER = {
    "_solver",
    "_perfect_chances",
    "_look_up",
    "_perfect_games",
    "random_games",  # for simulations
    "_prove",  # for mining puzzles
    "_tree_search",  # for a game with no evaluation, which none of the three is
}


def test_the_engine_gives_the_native_results(site):
    """One test, since starting takes seconds."""
    program = Path(seeded.__file__).read_text() + IN_THE_ENGINE
    command = ["node", Path(__file__).with_name("run_python.mjs"), site]
    done = subprocess.run(command, input=program, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-3000:]
    found = json.loads(done.stdout)
    native = json.loads(json.dumps(seeded.results()))
    assert found["results"].keys() == native.keys()
    for name, expected in native.items():
        assert found["results"][name] == expected, name
    assert found["pages"] == asyncio.run(seeded.pages())
    assert found["not yet fetched"] == ["chardet", "fpdf", "rest"]
    assert found["asserts"]
    assert found["hurried"]
    assert found["mismatches"] == ["TypeError"] * 5 + ["OverflowError"]


def test_every_entry_point_that_is_shipped_is_built(site):
    sources = own_files([find_box(name) for name in seeded.GAMES])
    called = {
        ast.unparse(node.args[0]).rpartition(".")[2]
        for path, source in sources.items()
        if path.endswith(".py")
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "compiled"
    }
    content = b"".join(gzip.decompress(file.read_bytes()) for file in site.glob("files/*.bin"))
    built = {name for name in called if re.search(rb"%b_[0-9a-f]{20}" % name.encode(), content)}
    assert called - built == NEEDS_A_COMPUTER
