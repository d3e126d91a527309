"""Records as they really come: from other programs, from chat, and with slips in them."""

import random
import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bygones
from bygones.cli.flags import read_game
from bygones.core.play.editing import open_draft
from bygones.core.play.seating import players_in
from bygones.core.records.reading import readers
from tests.helpers import TABLES, play_randomly, played

CASES = Path(__file__).parents[1] / "samples" / "cases"
MORRIS = '[Game "triple-junction"]\n[Rules "diagonals=none reuse=free"]\n'
AS_GLUED = ["a7", "b2", "d7", "d2", "g7", "xd2", "f2"]


def case(name, **keywords):
    return bygones.read_record(next(CASES.glob(f"{name}.*")), **keywords)


def is_morris(game):
    return (game.rules["diagonals"], game.rules["reuse"]) == ("none", "free")


@pytest.mark.parametrize(
    "name", ["glued-capture", "annotations", "sanmill-export", "playok-numbers", "goldtoken-words"]
)
def test_other_programs_spellings_give_the_same_game(name):
    game = case(name)
    assert (game.history, game.to_move, game.result) == (AS_GLUED, 0, None)
    assert is_morris(game)


@pytest.mark.parametrize("name", ["variant-ignored", "first-tag-after-title"])
def test_the_rules_are_taken_from_wherever_they_are_said(name):
    game = case(name)
    assert is_morris(game)
    assert game.to_move == 1


def test_a_fen_sets_the_board_up_and_comes_back_as_a_position():
    game = case("fen-ignored")
    for one in game, bygones.read_record(game.to_record()):
        view = one.view(None)
        assert [set(men) for men in view["men"]] == [
            {"a7", "d7", "b6", "f2"},
            {"g7", "b4", "b2", "d2"},
        ]
        assert (view["hands"], one.to_move, one.length) == ([5, 5], 0, 4)
    assert game.to_record().startswith('[Format "2"]')


def test_format_1_keeps_newer_tags_as_text():
    tags = {"FEN": "x", "Variant": "Gran's", "Position": "by the window", "Resigned": "1"}
    game = played("triple-junction", "d2")
    game.tags = dict(tags)
    again = bygones.read_record(game.to_record())
    assert (again.tags, again.rules, again.result) == (tags, game.rules, None)
    assert len(again.notices) == len(tags)


def test_tags_that_change_nothing_stay_as_they_were_typed():
    assert case("backslash-in-tag").tags == {"Source": r"C:\morris\club"}
    assert bygones.read_record(case("board-tag").to_record()).tags == {"Board": "2"}
    assert bygones.read_record(MORRIS + '[Source "C:\\"]').tags == {"Source": "C:\\"}


def test_result_marks():
    blocked, unfinished = case("result-marker"), case("unfinished-marker")
    assert (blocked.length, blocked.outcome.winners) == (18, (1,))
    assert (unfinished.length, unfinished.result) == (4, None)
    for mark, winners in ("1-0", (0,)), ("0 - 1", (1,)), ("½-½", ()), ("1/2-1/2", ()):
        game = bygones.read_record(f"{MORRIS}1. d6 f4 {mark}")
        assert (game.outcome, game.result.winners) == (None, winners)
        assert bygones.read_record(game.to_record()).result.winners == winners


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("moves-above-tags", "line 1: these moves come above the tags"),
        ("move-left-out", "line 6: turn 3 begins while Blue is to move"),
        ("morris-without-rules-tag", 'line 3: .*fit regular Nine Men.*Game "morris"'),
    ],
)
def test_the_cases_that_are_refused(name, message):
    with pytest.raises(bygones.FileError, match=message):
        case(name)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[Game "triple-junction"]\n[Rulse "flying=no"]', "did you mean Rules"),
        ('[Game "triple-junction"]\n[Flying "no"]', 'did you mean .Rules "flying=no"'),
        ('[Game "triple-junction"]\n[Plyers "3"]', "did you mean Players"),
        ('Players "3"]\n[Game "triple-junction"]', "write a tag on one line"),
        ('flying=no\n[Game "triple-junction"]', "write a tag on one line"),
        ('[Event "Club [Players "3"]\n[Game "pa-ka"]', "runs into the next"),
        ('[Variant "Lasker Morris"]\n1. d6', "cannot play the variant"),
        ('[Game "pa-ka"]\n[FEN "x"]', "has no FEN"),
        ('[Variant "Morris"]\n[Rules "reuse=once-ever"]', "has reuse=free"),
        (MORRIS + '[SetUp "1"]', "none does"),
        (MORRIS + "1. d6 {good 2. f4 {bad}", "both of its braces"),
        (MORRIS + "1. d6 (1. d2 f4", "never ends"),
        (MORRIS + "d6; f4; d2", "begins a comment"),
        (MORRIS + "3. d6 f4", "begin at turn 3"),
        (MORRIS + "1... d6 2. f4", "Red begins"),
        (MORRIS + "1. d6 f4 2. b4 d2 4. a1 a4", "does not follow from turn 2"),
        (MORRIS + '[Result "1-0"]\n1. d6 0-1', "given as 0-1"),
        (MORRIS + "1. d6 1-0 f4", "another game begins"),
        (MORRIS + "1. d6 f4 White resigns 1-0", "given as 1-0, .*Blue wins"),
        (MORRIS + "1. d6 f4 Gran resigns", "unknown player 'Gran'"),
        (MORRIS + "1. d6 f4\n\nand then\n2. b4", "line 5: 'and' is not a move"),
        (MORRIS + "1. d6 f4\n\nthen b4", "line 5: 'then' is not a move"),
        (MORRIS + "1. d6 f4\n\npass\n1-0", "line 5: pass is not allowed"),
        (MORRIS + "1. d6 f4 2. b4 d2\n1. a1 a4", "turn 1 does not follow"),
        (MORRIS + '[Number of players "3"]', "did you mean Players"),
        (MORRIS + '[Start Position "red=a1"]', "did you mean Position"),
        ('[Game "triple-junction"]\n[Rules flying "no"]', 'did you mean .Rules "flying=no"'),
    ],
)
def test_nothing_that_could_change_the_game_is_dropped(text, cause):
    with pytest.raises(bygones.FileError, match=cause):
        bygones.read_record(text)


@pytest.mark.parametrize(
    ("name", "tokens"),
    [
        *((name, "a7 b2 d7 d2") for name in ("quoted-mail", "in-quotes", "bracket-numbers")),
        ("full-stop", "a7 b2 d7 d2 b6 d5"),
        ("removal-in-brackets", "a7 b2 d7 d2 g7 xd2 f2"),
    ],
)
def test_lists_as_people_type_and_mail_them(name, tokens):
    game = case(name, game="morris")
    assert (game.history, game.notices, game.result) == (tokens.split(), [], None)
    with pytest.raises(bygones.FileError, match=r"morris or --game triple-junction$"):
        case(name)


def test_tags_and_numbers_as_people_type_them():
    assert case("star-in-name").tags["Seat1"] == "Ann★"
    assert case("four-dots").length == 4
    game = case("tag-with-space")
    for one in game, bygones.read_record(game.to_record()):
        assert (one.length, one.tags) == (2, {"Time Control": "10 minutes", "Club-Night": "4"})
    named = bygones.read_record(MORRIS + '[Seat 2 "Bo"] 1. a7 1. ... b2')
    assert (players_in(named.tags, 2)[1].name, named.length) == ("Bo", 2)


@pytest.mark.parametrize("table", TABLES)
def test_a_record_survives_being_wrapped_quoted_and_signed_in_a_mail(table):
    game = play_randomly(bygones.new_game(*table), 4, 60)
    lines = [part for line in game.to_record().split("\n") for part in wrap(line) or [""]]
    quoted = "".join(f"> > {line}\n" for line in lines)
    read = bygones.read_record(f"On Monday, Ann wrote:\n{quoted}\nSent from my phone (sorry!)")
    assert (read.setup, read.history) == (game.setup, game.history)
    assert "skipped: 'Sent from my phone (sorry!)'" in read.notices[0]


def wrap(line):
    return textwrap.wrap(line, 60, break_on_hyphens=False)


def test_resigning_in_words():
    game = case("resigns-in-words", game="morris")
    assert (game.length, game.standing, game.result.winners) == (4, ["resigned", "in"], (1,))
    for words, winner in [
        ("2. Resigns.", 1),
        ("\n\nBlue resigned", 0),
        ("Black resigns 1-0", 0),
        ("0-1 ann lee resigns", 1),
    ]:
        game = bygones.read_record(f'{MORRIS}[Seat1 "Ann Lee"] 1. a7 b2 {words}')
        assert (game.length, game.result.winners) == (2, (winner,))


@pytest.mark.parametrize("moves", ["xd2 (xb2) f2", "(xb2) xd2 f2", "xd2 f2 (g4)", "xd2 (f4) f2"])
def test_another_move_in_brackets_is_still_a_variation(moves):
    game = bygones.read_record(f"a7 b2 d7 d2 g7 {moves}", game="morris")
    assert (game.history, len(game.notices)) == (AS_GLUED, 1)


def test_games_are_told_apart_by_titles_and_by_numbers_that_start_again():
    def lengths(text):
        return [game.length for game in bygones.read_records(text, game="morris")]

    assert lengths(CASES / "titled-games.txt") == [2, 4]
    assert lengths((CASES / "titled-games.txt").read_text().replace(" *", "")) == [2, 4]
    assert lengths(CASES / "two-bare-lists.txt") == [4, 4]
    assert lengths("1) a7 b2\n2) d7\n1) b4 f4 1-0\nRound 3 (final)\n1) c4") == [3, 2, 1]
    assert lengths("1. a7\n1... b2\n2. d7") == [3]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("a7 a7", "a7 a7", 7),
        ("a7 a7", "a7 {oops", 7),
        ("a7 a7", "a7 (b2", 7),
        ("a7 a7", "a7 b2) d7", 7),
        ("a7 a7", "a7 [%clk 5] b2", 7),
        ("\n\n1. a7 a7", '\n[Event "x"\n[Site "y"]\n1. a7', 6),
        ("\n\n1. a7 a7", '\nEvent "x"]\n[Site "y"]\n1. a7', 6),
        ("\n\n1. a7 a7", '\n[Site "x"] [Site "y"]\n1. a7', 6),
        ("\n\n1. a7 a7", "\n[Board]\nformat = 9\n[/Board]\n1. a7", 7),
    ],
)
def test_one_bad_game_does_not_stop_the_others(old, new, line):
    first, bad, third = readers((CASES / "one-bad-game.txt").read_text().replace(old, new))
    assert (first().history, third().history) == (["a7", "b2"], ["d7", "d2"])
    with pytest.raises(bygones.FileError, match=f"^line {line}: "):
        bad()


def test_the_command_line_opens_the_good_games_of_a_file():
    path = str(CASES / "one-bad-game.txt")
    assert read_game(path, number=3).history == ["d7", "d2"]
    for number, message in (2, "txt, line 7: "), (None, "holds 3 games"), (4, "holds 3 games"):
        with pytest.raises(bygones.FileError, match=message):
            read_game(path, number=number)


@pytest.mark.parametrize("game", [None, "morris"])
def test_what_is_no_record_is_not_asked_for_its_game(game):
    with pytest.raises(bygones.FileError, match="this is not a record") as refused:
        case("not-a-record", game=game)
    assert not hasattr(refused.value, "choices")


def test_a_bare_list_is_never_guessed_at():
    listed = "Club night\n1. a7 b2 2. b6 d2 3. c5"
    with pytest.raises(bygones.FileError, match="--game morris or --game triple-junction") as asked:
        bygones.read_record(listed)
    assert [name for name, _ in asked.value.choices] == ["morris", "triple-junction"]
    assert bygones.read_record(listed, game="morris").to_move == 1
    assert bygones.read_record(listed, game="triple-junction").to_move == 0
    with pytest.raises(bygones.FileError, match="needs a tag"):
        bygones.read_record(" ", game="morris")
    assert is_morris(case("morris-without-rules-tag", game="morris"))
    with pytest.raises(bygones.FileError, match="record of Triple Junction, not PA-KA"):
        case("board-tag", game="pa-ka")


def test_several_games_in_a_file():
    games = [play_randomly(bygones.new_game(*table), 1, n) for n, table in enumerate(TABLES)]
    text = (
        "\n".join(game.to_record() for game in games) + (CASES / "sanmill-export.pgn").read_text()
    )
    assert [game.history for game in bygones.read_records(text)] == [
        *(game.history for game in games),
        AS_GLUED,
    ]


@pytest.mark.parametrize(
    ("name", "typed", "tokens"),
    [
        ("my-wife-and-i", "5-3 2 / 1 H5 W3 w1, h2", "5/3 2/1 H5,W3 W1,H2"),
        ("my-wife-and-i", "5/3,2/1,H5,W3!,H2,W1", "5/3 2/1 H5,W3 H2,W1"),
        ("triple-junction", "1. A7, b2 2. b6, d2 3. c5 x d2", "a7 b2 b6 d2 c5 xd2"),
        ("pa-ka", "+ 7, +3", "+7 +3"),
    ],
)
def test_our_tokens_as_people_type_them(name, typed, tokens):
    assert bygones.read_record(typed, game=name).history == tokens.split()


def test_one_token_may_be_typed_loosely_too():
    game = played("my-wife-and-i", "5-3 2:1")
    game.play("H5 W3")
    assert game.history == ["5/3", "2/1", "H5,W3"]


@pytest.mark.parametrize("table", TABLES)
def test_any_consistent_numbering_will_do(table):
    game = play_randomly(bygones.new_game(*table), 2, 120)
    header, tokens = game.copy(0).to_record(), game.history
    turns = [" ".join(tokens[turn.start : turn.stop]) for turn in game.turns()]
    for units in tokens, turns:
        numbered = " ".join(f"{n}. {unit}" for n, unit in enumerate(units, 1))
        assert bygones.read_record(header + numbered).history == tokens


GOOD = [play_randomly(bygones.new_game(*table), 3, 60) for table in TABLES]
GOOD += [play_randomly(bygones.new_game("triple-junction", diagonals="none", reuse="free"), 3, 16)]


@settings(max_examples=300)
@given(st.sampled_from(GOOD), st.integers(0, 2**32))
def test_a_damaged_record_is_read_rightly_or_refused(game, seed):
    """Only damage after the last turn number can pass for another game, so it is left alone."""
    rng, text = random.Random(seed), game.to_record().replace('[Format "1"]\n', "")
    last_number = [*re.finditer(r"\d+\. ", text)][-1].start()
    pieces = [*re.finditer(r'(?<=\[)\w+|[\[\]"]|(?<=\. )\S+ |\n', text[:last_number])]
    piece = rng.choice(pieces)
    was = piece[0]
    damage = rng.choice(
        ["", was * 2, was[1:] if was[0].isupper() else "", *(was + s for s in "{(")]
    )
    try:
        read = bygones.read_record(text[: piece.start()] + damage + text[piece.end() :])
    except bygones.FileError:
        return
    assert (read.setup, read.history) == (game.setup, game.history)


@pytest.mark.parametrize(
    ("moves", "notices"),
    [
        ("1. a7 {(no variation)} b2", []),
        ("1. a7\n(1. d7 (1. g7)) b2", ["the variation in brackets on line 2 is skipped."]),
        ("1. a7 (d7)\nb2 (f2)", ["2 variations in brackets are skipped, the first on line 1."]),
    ],
)
def test_a_skipped_variation_leaves_a_notice_with_its_own_game(moves, notices):
    game, other = bygones.read_records(f"{moves} * 1. d2", game="morris")
    assert (game.history, other.notices) == (["a7", "b2"], [])
    assert game.notices == [f"Only the main line is read: {notice}" for notice in notices]


FEN = "********/****@@**/O******O w p p 2 7 2 7 0 0 -1 -1 -1 -1 0 0 1 ids:nodes"
OF_FEN = "red=a7,d7 red-hand=7 blue=b2,d2 blue-hand=7 turn=red"


@pytest.mark.parametrize("name", ["morris", "Nine Men\u2019s Morris", "MORRIS "])
def test_morris_is_a_games_name(name):
    game = bygones.new_game(name, flying="no")
    assert (game.rules["diagonals"], game.rules["reuse"]) == ("none", "free")
    assert (game.setup.named.title, len(game.setup.house_rules)) == ("Nine Men's Morris", 1)
    assert bygones.new_game(name, reuse="once-each").setup.named.title == "Triple Junction"


@pytest.mark.parametrize(
    "form", ["{}", '"{}"\r\n', "Look at this:\n\n> FEN: {}.\n\nWhat now?", "```\n{}\n```"]
)
def test_a_bare_fen_is_a_record_of_morris(form):
    game = bygones.read_record(form.format(FEN))
    assert (game.setup.named.id, game.position()) == ("morris", OF_FEN)


def test_a_fen_is_a_position_anywhere():
    game = bygones.new_game("morris", position=FEN)
    assert game.position() == open_draft(game.setup, FEN).position == OF_FEN
    first, second = bygones.read_records(f"{FEN}\n{FEN}\ng7xd2")
    assert (first.history, second.history) == ([], ["g7", "xd2"])
    with pytest.raises(bygones.FileError, match=r"line 2: .* is not a FEN"):
        bygones.read_records(f"{FEN}\n{FEN[1:]}")


def test_in_russian_mill_no_man_is_safe_and_a_fen_remembers_used_mills():
    game = bygones.read_record('[Variant "Russian Mill"]\n1. a7 b2 2. d7 d2 3. a1 f2xa1 4. g7xd2')
    assert (game.rules["reuse"], game.history[-1]) == ("by-points", "xd2")  # out of a mill
    top = 1 << 16 | 1 << 17 | 1 << 23  # d7, g7 and a7
    for used, marker in (top << 32, " ids:nodes"), (top << 40, ""):
        game = bygones.read_record(FEN.replace("-1 0 0 1 ids:nodes", f"-1 {used} 0 1{marker}"))
        game.play("g7")
        assert (game.setup.named.id, game.to_move) == ("russian-mill", 1)
