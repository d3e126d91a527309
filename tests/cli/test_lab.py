import json
import sys

import pexpect

import bygones
from tests.helpers import run

OWN_BOT = "import os\nos.write(1, b'Loading')\nprint('Loaded')\n"
OWN_BOT += "class First:\n    def choose(self, game):\n        return game.legal_moves()[0]\n"


def test_simulate_prints_json_and_any_game_as_a_record(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_BOT)
    command = "simulate", "pa-ka", "--seats", "mine:First,random", "--seed", 4, "--rule", "rounds=1"
    result = json.loads(run(*command, "--games", 1, "--json", cwd=tmp_path).stdout)
    game = bygones.read_record(run(*command, "--record", 1, cwd=tmp_path).stdout)
    assert (result["games"], result["draws"], result["mean_tokens"]) == (1, 0, game.length)
    assert result["wins"] == [int(seat in game.outcome.winners) for seat in (0, 1)]
    assert (game.rules["rounds"], game.tags["Seats"]) == (1, "mine:First,random")


def test_ctrl_c_stops_simulate_with_the_games_so_far():
    arguments = ["-m", "bygones", "simulate", "pa-ka", "--games", str(10**12)]
    terminal = pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=300)
    terminal.expect(r"[0-9],[0-9]{3} games")
    terminal.sendintr()
    shown = terminal.read()
    assert terminal.wait() == 130
    assert "Stopped after" in shown
    assert "Red (random) wins" in shown
    assert "Traceback" not in shown


def test_ctrl_c_does_not_wait_for_a_bot_that_hangs(tmp_path):
    hang = "print('Thinking', flush=True) or __import__('time').sleep(999)"
    (tmp_path / "mine.py").write_text(OWN_BOT.replace("game.legal_moves()[0]", hang))
    arguments = ["-m", "bygones", "simulate", "morris", "--seats", "mine:First,mine:First"]
    terminal = pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=300, cwd=tmp_path)
    terminal.expect("Thinking")
    terminal.sendintr()
    terminal.expect("cut short", timeout=60)
    terminal.read()
    assert terminal.wait() == 130


def test_study_finds_a_bot_beside_its_file_and_writes_a_folder(tmp_path):
    (tmp_path / "studies").mkdir()
    (tmp_path / "studies/mine.py").write_text(OWN_BOT)
    (tmp_path / "studies/first.toml").write_text('game = "pa-ka"\nbot = "mine:First"\ngames = 10')
    done = run("study", "studies/first.toml", cwd=tmp_path)
    assert "10 games of each variant by mine:First" in done.stdout
    written = {file.name for file in (tmp_path / "first-results").iterdir()}
    assert written == {"report.html", "results.csv", "results.json"}
    record = run("study", "studies/first.toml", "--record", "1:2:skill", cwd=tmp_path).stdout
    assert bygones.read_record(record).tags["Seats"] == "random,mine:First"


def test_tournament_rates_an_own_bot_and_leaves_only_its_records(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_BOT.replace("game.legal_moves()[0]", "'z9'"))
    command = "tournament", "pa-ka", "--entrants", "mine:First,random", "--sprt", "0,50"
    shown = run(*command, "--records", "games.txt", cwd=tmp_path).stdout
    games = bygones.read_records((tmp_path / "games.txt").read_text())
    assert f"mine:First forfeited {len(games)} of its games" in shown
    assert "Sequential test: failed" in shown
    assert not list(tmp_path.glob("*.json"))
