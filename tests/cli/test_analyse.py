import json
import re

from tests.helpers import run

THREAT = '[Seat1 "Ann"]\n[Seat2 "Bo"]\n1. a7 e3 2. d7 b2 3. g7 xe3\n'


def test_it_gives_the_best_lines_of_any_moment_of_a_record(tmp_path):
    (tmp_path / "game.txt").write_text(THREAT)
    flags = tmp_path / "game.txt", "--game=morris", "--to=3", "--nodes=20000", "--seed=1"
    facts = json.loads(run("analyse", *flags, "--lines=2", "--json").stdout)
    best, second = facts["lines"]
    assert (facts["to_move"], best["token"], best["ends_in"]) == (1, "g7", None)
    assert best["chance"] > second["chance"]
    shown = " ".join(run("analyse", *flags).stdout.split())
    assert "2... g7 3." in shown
    assert "It stops Ann from making a line at g7" in shown


def test_a_review_names_the_player_the_turn_and_the_punishment(tmp_path):
    (tmp_path / "game.txt").write_text(THREAT)
    shown = run("review", tmp_path / "game.txt", "--game=morris", "--nodes=50000").stdout
    assert "by Bo" in shown.partition("Turn 2: a ")[2].splitlines()[0]
    # Ann takes a man: at once by g7, or a turn later by the two threats that a4 or d6 makes.
    assert re.search(r"Played: 2\.\.\. b2  3\. (g7|(a4|d6) \w\d  4\. \w\d) x", shown)
    assert "Better: 2... g7" in shown


def test_a_record_that_ends_at_a_spin_says_where_the_last_move_is(tmp_path):
    (tmp_path / "game.txt").write_text('[Game "my-wife-and-i"] 5/3 2/1 H5,W3 H2,W1')
    done = run("analyse", tmp_path / "game.txt")
    assert done.returncode
    assert "--to 3 shows the last move" in " ".join(done.stderr.split())
