"""`bygones board`."""

import os
import re
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

import bygones
from bygones.cli.app import app
from bygones.lab import trial
from tests.helpers import GAMES, run

TOWN = (Path(__file__).parents[1] / "samples" / "town-1.toml").read_text("utf-8")


def board(*arguments):
    """What a command that succeeds prints. Quicker than `run`, which starts a process."""
    result = CliRunner().invoke(app, ["board", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.toml"


@pytest.mark.parametrize("game", GAMES)
def test_a_new_board_is_sound_and_can_be_drawn_and_played(game, file):
    name = 'Città "<b>" 東京'
    board("new", game, "--name", name, "--output", file)
    assert f"“{name}” is a sound board" in board("check", file)
    board("show", file, "--output", file.with_suffix(".svg"))
    assert "東京" in "".join(ElementTree.parse(file.with_suffix(".svg")).getroot().itertext())
    assert bygones.new_game(game, board=file).setup.board.name == name


def test_it_starts_from_a_shipped_board_or_a_seed_and_prints_utf_8_anywhere():
    narrow = {**os.environ, "PYTHONIOENCODING": "ascii"}
    flags = ["--from", "village", "--name", "Zoë"]
    village = run("board", "new", "my-wife-and-i", *flags, env=narrow, encoding="utf-8").stdout
    assert 'name = "Zoë"\nroad = 12\n' in village
    assert 'name = "Shuffle 7"' in board("new", "pa-ka", "--seed", 7)


def test_check_lists_every_mistake_with_its_line(file):
    file.write_text(TOWN.replace("row = 5", "row = 21").replace("gain = 4", "gain = 100"), "utf-16")
    result = run("board", "check", file)
    assert (result.returncode, result.stdout) == (1, "")
    first, second = result.stderr.splitlines()
    assert "mine.toml, line 12: purchase spots lie on the road" in first
    assert "mine.toml, line 13: gain must be a whole number from 1 to 99" in second


def test_check_judges_a_board_under_the_rules_given(file):
    file.write_text(TOWN.replace("aisle = 3", "aisle = 30"), "utf-8")
    assert "line 5: nobody could ever win" in run("board", "check", file).stderr
    assert "sound" in board("check", file, "--rule", "aisle_moves=creep")


def test_check_can_run_a_trial(file, monkeypatch):
    monkeypatch.setattr(trial, "trial", partial(trial.trial, games=6))
    board("new", "pa-ka", "--seed", 3, "--output", file)
    told = board("check", file, "--trial", "--players", 3, "--rule", "rounds=2")
    assert "Length: About 12 turns for each player." in told
    assert re.findall(r"^  (\w+) +\d+% \(", told, re.M) == ["Red", "Blue", "Green"]


def test_show_draws_it_and_names_its_shops_as_text(file):
    file.write_text(TOWN.replace("Épicerie", "[bold]Épicerie[/] :dog:"), "utf-8")
    shown = board("show", file)
    assert shown.startswith("Saint-Étienne: a board for My Wife and I")
    assert "+3" in shown
    assert "[bold]Épicerie[/] :dog:" in shown
