"""`bygones rules`."""

import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bygones.cli.app import app
from bygones.core.box.registry import find_box
from tests.helpers import GAMES, run


def words(*arguments):
    result = CliRunner().invoke(app, ["rules", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert " \n" not in result.stdout
    return " ".join(result.stdout.split())


def test_with_no_game_it_lists_them():
    shelf = words()
    assert "my-wife-and-i My Wife and I (1918), for 2 or 4 players" in shelf
    assert "pa-ka PA-KA (1966), for 2, 3 or 4 players" in shelf
    assert "morris Nine Men's Morris, for 2 players" in shelf


@pytest.mark.parametrize("game", GAMES)
def test_it_prints_the_book_and_every_option(game):
    book = words(game)
    assert "IN ONE MINUTE 1. " in book
    assert "Rule 14. " in book
    assert "Why:" not in book
    for option in find_box(game).options.OPTIONS:
        assert f"* {option.name}={option.default} " in book
        assert all(f" {option.name}={choice.value} " in book for choice in option.choices)


def test_it_follows_the_table_and_shows_the_evidence():
    book = words("Triple Junction", "--players", 3, "--rule", "flying=no", "--evidence")
    assert "Take 7 men each." in book
    assert "[Our ruling] Men never fly, even when you have only three. Why: The diary" in book
    assert "flying=yes they may move to any empty point [Inferred] * flying=no" in book
    assert "Rule 4. Place, then slide (house rule: no flying)" in book
    assert "24 points. Settles: board key numbers" in book
    assert "Red removes Green's man on f4." in book


def test_a_game_with_no_rulebook_shows_what_it_has():
    program = "import bygones; bygones.register_game('pig', 'pig'); import bygones.__main__"
    result = subprocess.run(
        [sys.executable, "-c", program, "rules", "pig", "--rule", "goal=7", "--evidence"],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "1. On your turn, roll the die or hold." in result.stdout
    assert "* goal=7" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["pako"], "did you mean pa-ka?"), (["--rule", "bent=yes"], "name the game")],
)
def test_a_slip_is_explained(arguments, cause):
    result = run("rules", *arguments)
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr
