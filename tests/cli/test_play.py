"""`bygones play`, typed at as a person would."""

import random
import re
import sys
from pathlib import Path

import pexpect
import pytest
from typer.testing import CliRunner

import bygones
from bygones.cli.app import app
from bygones.cli.keyboard import Keyboard
from bygones.cli.saving import SaveFile
from tests.helpers import TABLES, play_randomly, run

WIPE = "\x1b[3J"


def play(arguments, *lines):
    typed = "".join(f"{line}\n" for line in lines)
    result = CliRunner().invoke(app, ["play", *arguments.split()], typed, catch_exceptions=False)
    assert result.exit_code == 0
    return result.output


@pytest.fixture(autouse=True)
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda name="game.txt": bygones.read_record((tmp_path / name).read_bytes())


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_people_at_a_real_table_type_a_whole_game(name, players, saved):
    rule = {"my-wife-and-i": {"board": "village"}, "pa-ka": {"rounds": 1}}.get(name, {})
    game, lines = bygones.new_game(name, players, **rule), []
    while game.to_move is not None:
        forced = len(game.legal_moves()) == 1
        play_randomly(game, seed=game.length, tokens=1)
        lines += [] if forced else game.history[-1:]
    flags = "".join(f" --rule {option}={value}" for option, value in rule.items())
    seats = ",".join(["human"] * players)
    shown = play(f"{name} --seats {seats} --dice manual --save game.txt{flags}", *lines)
    assert saved().history == game.history
    assert game.outcome.reason in " ".join(shown.split())


def test_a_wrong_move_is_explained_and_asked_for_again(saved):
    shown = play("triple-junction --seats human,human --save game.txt", "d2", "d2", "zz", "D3")
    assert re.search(r"d2 is not allowed: .*\(rule 4\)", shown)
    assert "'zz' is not a move" in shown
    assert saved().history == ["d2", "d3"]


def test_own_dice_may_be_typed_as_bare_numbers(saved):
    play("my-wife-and-i --seats human,human --dice manual --save game.txt", "5 3", "21")
    assert saved().history == ["5/3", "2/1"]
    play("pa-ka --seats human,random --dice manual --save tiles.txt", "1 2 3 +4")
    assert saved("tiles.txt").history == ["+1", "+2", "+3", "+4"]


def test_undo_goes_back_past_the_bot_to_the_persons_own_move(saved):
    shown = play("triple-junction --seats human,random --save game.txt", "undo", "d2", "undo")
    assert "nothing to undo" in shown
    assert saved().history == []


def test_undo_does_not_spin_anew(saved):
    play("pa-ka --seats human,random --seed 4 --save game.txt", "s8")
    play("pa-ka --seats human,random --seed 4 --save again.txt", "s8", "undo", "s8")
    assert saved().history[:18] == saved("again.txt").history[:18]


def test_a_game_resumes_with_its_seats_dice_and_rules(saved):
    first = "my-wife-and-i --seats human,human --dice manual --rule board=village --save game.txt"
    play(first, "5/3", "quit")
    play("--resume game.txt", "2/1", "H5,W3")
    assert (saved().history, saved().rules["board"]) == (["5/3", "2/1", "H5,W3"], "village")
    assert list(Path().iterdir()) == [Path("game.txt")]


def test_a_file_that_held_something_else_is_kept(saved, tmp_path):
    typed = '[Game "triple-junction"]\nd2 {Gran always starts here}'
    (tmp_path / "game.txt").write_text(typed)
    assert "game.txt.bak" in play("--resume game.txt --seats human,human", "d3")
    assert ((tmp_path / "game.txt.bak").read_text(), saved().history) == (typed, ["d2", "d3"])


def test_a_bad_place_to_save_does_not_end_the_game(saved):
    shown = play("triple-junction --seats human,human", "d2", "save no/such", "save game.txt", "d3")
    assert "cannot be written" in shown
    assert saved().history == ["d2", "d3"]


def test_a_seed_repeats_a_game_of_bots(saved):
    for name, seed in ("a", 1), ("b", 1), ("c", 2):
        play(f"pa-ka --seats casual,random --rule rounds=1 --seed {seed} --save {name}")
    assert saved("a").history == saved("b").history != saved("c").history


def test_one_person_is_never_shown_anothers_hand(tmp_path):
    """Two deals that differ only in Blue's hand look the same until Blue takes the keyboard."""

    def screens(blue):
        tiles = " ".join(f"+{digit}" for digit in "11122233" + blue)
        (tmp_path / "game.txt").write_text(f'[Game "pa-ka"] {tiles} s3 =1')
        row = random.Random(1).choice(
            bygones.read_record(f'[Game "pa-ka"] {tiles} s3 =1').legal_moves()
        )
        shown = play(
            "--resume game.txt --save /dev/null --seats human,human --dice manual",
            "",
            row,
            "+9",
            "",
        )
        return re.split(r"Pass the keyboard to \w+", shown)

    one, other = screens("44455566"), screens("77788800")
    assert len(one) == 3
    assert one[:2] == other[:2]
    assert one[2] != other[2]
    assert all(WIPE in screen for screen in one)


def test_ctrl_c_loses_nothing(saved):
    arguments = ["-m", "bygones", "play", "triple-junction", "--seats", "human,human"]
    terminal = pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=300)
    for line in "d2", "d3":
        terminal.expect("> ")
        terminal.sendline(line)
    terminal.expect("> ")
    terminal.sendintr()
    shown = terminal.read()
    assert terminal.wait() == 130
    assert "Traceback" not in shown
    assert saved(re.search(r"--resume (\S+\.txt)", shown)[1]).history == ["d2", "d3"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "name a game"),
        ("pa-ka --seats human", "for 2, 3 or 4 players"),
        ("pa-ka --seats human,exprt", "did you mean expert"),
        ("pa-ka --rule rounds", "name=value"),
        ("pa-ka --seconds 0", "seconds must be above 0"),
        ("pa-ka --save no/such/folder", "cannot be written"),
        ("--resume missing.txt", "missing.txt: cannot be read"),
    ],
)
def test_a_bad_command_is_refused(arguments, message):
    with pytest.raises(bygones.BygonesError, match=message):
        play(arguments)


def test_an_error_is_one_line_on_standard_error():
    result = run("play", "chess")
    assert (result.returncode, result.stdout) == (1, "")
    assert re.fullmatch(r"bygones: unknown game 'chess'.*\n", result.stderr)


def test_a_resumed_game_keeps_its_spins_through_an_undo(saved):
    play("pa-ka --seats human,random --save game.txt", "s8", "quit")
    spun = saved().history[:18]
    for _ in range(3):
        play("--resume game.txt", "undo", "s8")
        assert saved().history[:18] == spun


def test_undo_takes_a_capture_back_with_its_move(saved):
    moves = "a7", "b2", "b6", "d2", "c5xd2"
    play("triple-junction --seats human,human --save game.txt", *moves, "undo")
    assert saved().history == ["a7", "b2", "b6", "d2"]


def test_undo_reaches_no_further_than_one_turn(saved, tmp_path):
    """Red's wife splits a 14, and then Blue and Red have turns with no choice."""
    record = '[Game "my-wife-and-i"] [Players "4"] 5/3 2/1 H5 H2 1/1 H7,W7 2/1 W2 3/1 W3 4/4'
    (tmp_path / "game.txt").write_text(record)
    shown = play("--resume game.txt --seats human,human,human,human", "undo")
    assert "nothing to undo" in shown
    assert saved().length == 11


def test_going_back_past_a_draw_needs_the_others_consent(saved, tmp_path):
    tiles = " ".join(f"+{digit}" for digit in "1112223344455566")
    (tmp_path / "game.txt").write_text(f'[Game "pa-ka"] {tiles} s8 =8 miss')
    shown = play("--resume game.txt --seats human,human", "", "undo", "no")
    assert ("Blue does not agree" in shown, saved().length) == (True, 19)
    play("--resume game.txt", "", "undo", "yes")
    assert saved().length == 16


def test_a_forced_turn_is_shown_to_its_own_player(tmp_path):
    game = bygones.new_game("pa-ka")
    while not (len(game.legal_moves()) == 1 and game.legal_moves()[0].startswith("s")):
        play_randomly(game, seed=game.length, tokens=1)
    (tmp_path / "game.txt").write_text(game.to_record())
    hand = " ".join(map(str, game.view(0)["hands"][0]))
    shown = play("--resume game.txt --seats human,human", "", "")
    assert re.search(f"keyboard to Red.*{hand}.*no choice", shown, re.S)


def test_resigning_and_agreeing_a_draw(saved):
    assert "Red wins: Blue resigned" in play("morris --seats human,human --save a", "d2", "resign")
    shown = play("triple-junction --seats human,human,human --save b", "draw", "y", "n", "d2")
    assert ("Green does not agree" in shown, saved("b").result) == (True, None)
    play("--resume b", "draw", "yes", "yes")
    assert (saved("a").result.winners, saved("b").result.winners) == ((0,), ())


def test_a_bot_plays_on_for_a_resigned_seat(saved):
    play("triple-junction --seats human,human,human --save game.txt", "resign")
    assert (saved().standing, saved().length) == (["resigned", "in", "in"], 1)


def test_a_users_own_bot_is_seated_only_by_the_flag(saved, tmp_path):
    bot = "class Bot:\n    def choose(self, game):\n        return min(game.legal_moves())"
    (tmp_path / "first_move.py").write_text(bot)
    play("triple-junction --seats human,first_move:Bot --save game.txt", "d2")
    assert saved().history == ["d2", "a1"]
    with pytest.raises(bygones.BygonesError, match="give --seats human,first_move:Bot"):
        play("--resume game.txt")


def test_undo_goes_back_past_a_spin_that_came_by_itself(saved, tmp_path):
    (tmp_path / "game.txt").write_text('[Game "my-wife-and-i"] 5/3 2/1 H5,W3 H2,W1 1/1')
    assert "Red spins" in play("--resume game.txt --seats human,random --seed 1", "H7,W7")
    play("--resume game.txt", "undo")
    assert saved().history == ["5/3", "2/1", "H5,W3", "H2,W1", "1/1"]


def test_undo_with_own_dice_takes_back_one_entry(saved):
    play("pa-ka --seats human,random --dice manual --save game.txt", "1 2 3")
    play("--resume game.txt", "undo")
    assert saved().history == ["+1", "+2"]


def test_a_resumed_game_goes_on_with_the_luck_that_the_first_release_gave_its_seed(saved, tmp_path):
    (tmp_path / "game.txt").write_text('[Game "my-wife-and-i"] [Seed "3"] 4/3')
    play("--resume game.txt --seats human,human")
    assert saved().history == ["4/3", "3/4"]


def test_a_number_names_a_spinner_but_never_a_point(saved):
    play("pa-ka --seats human,random --save game.txt", "5")
    assert saved().history[16] == "s5"
    assert "'4' is not a move" in play("morris --seats human,human", "4")


def test_the_rules_can_be_read_at_the_prompt():
    shown = play("triple-junction --seats human,human", "rules", "rules 4")
    assert re.search("Type rules N.*Rule 4. ", shown, re.S)


def test_a_story_that_the_board_pushes_off_the_screen_is_told_again(monkeypatch):
    def last_screen(lines):
        monkeypatch.setenv("LINES", lines)
        return play("triple-junction --seats human,human", "d2").rpartition("a     b")[2]

    assert "Red" in last_screen("15")
    assert "Red" not in last_screen("50")


def test_a_name_from_a_record_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "game.txt").write_text('[Game "triple-junction"] [Seat1 "A\x1b]0;x\x07nn"] d2')
    shown = play("--resume game.txt --seats human,human", "undo", "draw", "no", "resign", "quit")
    assert "nn" in shown
    assert not re.search("[\x07\x1b]", shown)


def test_a_fault_in_a_users_bot_ends_the_run_and_keeps_the_game(saved, tmp_path):
    (tmp_path / "faulty.py").write_text("class Bot:\n    def choose(self, game):\n        1 / 0")
    with pytest.raises(bygones.BygonesError, match="the bot faulty:Bot, at token 2, raised Zero"):
        play("triple-junction --seats human,faulty:Bot --save game.txt", "d2")
    assert saved().history == ["d2"]


def test_a_tilde_that_is_no_home_folder_gets_a_message():
    assert "did you mean ~/" in play("morris --seats human,human", "save ~game.txt")


def test_two_games_begun_in_one_second_get_two_files(monkeypatch):
    monkeypatch.setattr("time.strftime", lambda *_: "now")
    game = bygones.new_game("triple-junction")
    assert SaveFile(game).path != SaveFile(game).path


def test_the_classic_windows_console_is_wiped_by_its_own_command(monkeypatch, capsys):
    keyboard, ran = Keyboard(), []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr("subprocess.run", lambda command, **_: ran.append(command))
        keyboard.wipe()
    assert (ran, capsys.readouterr().out) == (["cls"], "")


def test_the_game_follows_the_locale_and_takes_english_commands(saved, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fi:de_AT")
    shown = play("morris --seats human,human --save game.txt", "d2", "d2", "rules 4", "draw", "Ja")
    for words in "Mühle. Tippe", "d2 ist nicht erlaubt", "Regel 4. ", "Blau bietet Remis an":
        assert words in shown
    assert (saved().result.winners, saved().tags["Seats"]) == ((), "human,human")
    assert "Escribe una jugada" in play("morris --language es", "quit")
