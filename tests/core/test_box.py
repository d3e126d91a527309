"""A slip in a game fails the type check or the loading of the game, by name."""

import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bygones
from bygones.core.box import registry

ROOT = Path(__file__).parents[2]
PIG = ROOT / "examples" / "pig" / "pig"
TYPOS = {
    "pa_ka/text/narration.py": ("def prompt(", "def promt(", "prompt"),
    "triple_junction/view.py": ("state.victim", "state.victm", "victm"),
    "pa_ka/rules/state.py": ('== "exchange"', '== "exchang"', "exchang'"),
    "pa_ka/secrets.py": ("def imagine(", "def imagin(", "imagine"),
}


def test_typos_in_the_games_fail_the_type_check(tmp_path):
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path / "cache"]
    if (ROOT / ".mypy_cache").exists():  # only to save time
        shutil.copytree(ROOT / ".mypy_cache", tmp_path / "cache")
    for number, (name, (right, wrong, _)) in enumerate(TYPOS.items()):
        path, shadow = f"src/bygones/games/{name}", tmp_path / f"{number}.py"
        shadow.write_text((ROOT / path).read_text("utf-8").replace(right, wrong), "utf-8")
        command += ["--shadow-file", path, shadow]
    # mypy keeps quiet about an installed module that is only imported, so each file is named.
    command += [f"src/bygones/games/{name}" for name in [*TYPOS, "pa_ka/box.py"]]
    outside = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    found = subprocess.run(command, cwd=ROOT, env=outside, capture_output=True, text=True).stdout
    assert [named for _, _, named in TYPOS.values() if named not in found] == []


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Plays a copy of Pig, in which each given file has had one text put for another."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(registry, "_packages", {})
    monkeypatch.setattr(registry, "_boxes", {})
    package = f"pig_{tmp_path.name}".replace("-", "_")

    def load(**edits):
        (tmp_path / package).mkdir()
        for file in PIG.glob("*.py"):
            text = file.read_text().replace(*edits.get(file.stem, ("", "")))
            text = text.replace("from pig", f"from {package}")
            (tmp_path / package / file.name).write_text(
                text.replace("import pig", f"import {package} as pig")
            )
        importlib.invalidate_caches()
        bygones.register_game(game := f"pig-{abs(hash(package))}", package)
        bygones.new_game(game).events()
        return registry.find_box(game).narration

    return load


SECRETS = "return False", "return True"
LOOKAHEAD = "view=view,", "view=view, lookahead=kernel,"


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({"kernel": ("\nweight, pick", "\nwieght, pick")}, "kernel lacks weight"),
        ({"box": ("view=", "veiw=")}, "unexpected keyword argument 'veiw'"),
        ({"options": ("goal: int", "gaol: int")}, "Options is wrong about goal"),
        ({"view": SECRETS}, "no imagine"),
        ({"box": LOOKAHEAD}, "lookahead is for games with no chance"),
        (
            {"box": LOOKAHEAD, "__init__": ("= True", "= False"), "kernel": ("L = 6", "L = 65")},
            "MAX_LEGAL is over lookahead's limit of 64",
        ),
        ({"narration": ("def prompt", "def promt")}, "lacks prompt .it has promt"),
        ({"box": ("    view=view,", "")}, "missing .* 'view'"),
        ({"box": ("PARTS", "BOX")}, "needs a box.py that names its PARTS"),
    ],
)
def test_a_faulty_game_does_not_load(load, edits, message):
    with pytest.raises(bygones.OptionError, match=message):
        load(**edits)


def test_a_box_loads_no_part_before_it_is_needed():
    program = """
import pickle, sys
from bygones.core.box.registry import find_box
box = find_box("pa-ka")
assert pickle.loads(pickle.dumps(box)) is box and box.has("kit") and not box.has("solving")
print(box.about.TITLE, [name for name in sys.modules if name.startswith(f"{box.package}.")])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "PA-KA []\n"
