import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import bygones
from bygones.cli.app import app
from tests.helpers import run

# Red's line a7 b6 c5 is worth 1 + 4 + 7 = 12.
RECORD = '[Game "triple-junction"]\n[Rules "target=12"]\n\n1. a7 b2  2. b6 d2  3. c5\n'


@pytest.fixture
def record(tmp_path):
    (tmp_path / "game.txt").write_text(RECORD)
    return str(tmp_path / "game.txt")


def output(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_json_gives_the_game_and_its_end(record):
    facts = json.loads(run("replay", record, "--json").stdout)
    assert (facts["game"], facts["players"], facts["scores"]) == ("triple-junction", 2, [12, 0])
    assert (facts["tokens"], facts["rules"]["target"]) == (["a7", "b2", "b6", "d2", "c5"], 12)
    assert facts["outcome"]["winners"] == [0]
    assert "rule 14" in facts["outcome"]["reason"]


def test_a_replay_can_stop_early(record):
    facts = json.loads(output("replay", record, "--to", "3", "--json"))
    assert (facts["tokens"], facts["to_move"], facts["outcome"]) == (["a7", "b2", "b6"], 1, None)


def test_the_story_is_told_token_by_token(record):
    lines = output("replay", record).splitlines()
    assert [line.split()[:3] for line in lines[2:4]] == [["1", "a7", "Red"], ["2", "b2", "Blue"]]
    assert lines[-1].startswith("Red wins")


def test_a_bad_record_is_named_with_its_line(tmp_path):
    (tmp_path / "bad.txt").write_text(RECORD.replace("d2", "a7"))
    result = run("replay", "bad.txt", "--json", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.splitlines()[-1].startswith("bygones: bad.txt, line 4: a7 is not allowed")


def test_review_finds_the_win_that_was_missed(tmp_path):
    record = tmp_path / "game.txt"
    record.write_text(RECORD.replace("c5", "g7 f2"))
    worst = json.loads(output("review", str(record), "--json"))["mistakes"][0]
    assert {"number": 4, "seat": 0, "token": "g7", "best": "c5"}.items() <= worst.items()
    assert "which wins at once" in " ".join(output("review", str(record)).split())


def test_help_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "bygones", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numba", "numpy", "starlette", "sqlalchemy"}


def test_a_bare_list_names_the_flag_and_a_file_of_games_the_number(tmp_path):
    (file := tmp_path / "list.txt").write_text("1. a7 b2 2. b6 d2 3. c5 *\n1. d6 *")
    with pytest.raises(bygones.FileError, match="give --game morris or --game triple-junction"):
        output("replay", str(file), "--number", "1")
    with pytest.raises(bygones.FileError, match="holds 2 games: give --number"):
        output("replay", str(file), "--game", "morris")
    facts = json.loads(output("replay", str(file), "--game", "morris", "--number", "1", "--json"))
    assert (facts["rules"]["reuse"], facts["to_move"]) == ("free", 1)


def test_redirected_output_keeps_letters_that_the_systems_encoding_lacks(tmp_path):
    (tmp_path / "game.txt").write_text('[Seat1 "Łucja"]\n' + RECORD, "utf-8")
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "Łucja wins" in run("replay", tmp_path / "game.txt", env=narrow, encoding="utf-8").stdout
