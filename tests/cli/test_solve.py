import json
import signal
import subprocess
import sys

import pytest

from tests.helpers import run


def command(tmp_path, road=2, *more):
    board = tmp_path / "lane.toml"
    board.write_text(f'game = "my-wife-and-i"\nroad = {road}\naisle = 1\n')
    checkpoint = tmp_path / "table.npz"
    return ["solve", "my-wife-and-i", f"--rule=board={board}", f"--checkpoint={checkpoint}", *more]


def test_it_says_what_it_needs_and_how_far_it_is_and_what_it_found(tmp_path):
    done = run(*command(tmp_path))
    assert done.stderr.startswith("The table needs 1 MB of memory")
    assert "Sweep 2: residual" in done.stderr
    assert "with a residual of" in done.stdout
    assert "In 100,000 simulated games" in done.stdout
    again = run(*command(tmp_path, 2, "--json"))
    facts = json.loads(again.stdout)
    assert f"Solved in {facts['sweeps']} sweeps" in done.stdout
    assert f"Sweep {facts['sweeps']}: residual" in done.stderr
    assert 0 < facts["residual"] <= 1e-4


def test_ctrl_c_keeps_the_work_done(tmp_path):
    arguments = [sys.executable, "-m", "bygones", *command(tmp_path, 8, "--tolerance=1e-6")]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as first:
        assert any(line.startswith("Sweep 1") for line in first.stderr)
        first.send_signal(signal.SIGINT)
        assert "Stopped and saved" in first.stderr.read()
    assert first.returncode == 130
    second = run(*command(tmp_path, 8, "--tolerance=0.1", "--games=1"))
    assert (second.returncode, "Sweep 1:" in second.stderr) == (0, False)


@pytest.mark.parametrize("game", ["triple-junction", "pa-ka"])
def test_other_games_are_refused(game):
    refused = run("solve", game)
    assert refused.returncode == 1
    assert "has no exact solver; my-wife-and-i has one" in refused.stderr


def test_too_large_a_board_is_refused_before_any_work(tmp_path):
    arguments = command(tmp_path, 200)
    uneven = "purchases = [{row = 1, gain = 1, lane = 0}]"
    (tmp_path / "lane.toml").write_text(f'game="my-wife-and-i"\nroad=200\naisle=14\n{uneven}')
    assert "too large to solve: it needs 851.5 GB" in run(*arguments).stderr  # 24 * 434**4 bytes
    assert not (tmp_path / "table.npz").exists()


def test_a_file_that_is_no_checkpoint_is_left_alone(tmp_path):
    (tmp_path / "table.npz").write_text("my notes")
    assert "is not a whole checkpoint" in run(*command(tmp_path)).stderr
    assert (tmp_path / "table.npz").read_text() == "my notes"
