"""What Triple Junction says: events, refusals, prompts and the faults of a board file."""

import pytest

import bygones
from bygones.core.boards import read_board
from bygones.core.play import story
from tests.games.triple_junction.diagrams import POINTS, arranged
from tests.games.triple_junction.test_rules import FOUR_SEATS, TOP_SIDE
from tests.helpers import play, played

TOP = "the line a7–d7–g7"


def told(game):
    return [(event.rule, event.text) for event in game.events()]


def test_a_fresh_line_and_its_removal():
    game = play(arranged(TOP_SIDE), "g4-g7")
    assert told(game) == [
        (4, "Red slides from g4 to g7."),
        (5, "Red completes the line a7–d7–g7."),
    ]
    assert story.prompt(game.timeline.position()) == "Red to remove one of Blue's men."
    assert told(play(game, "xd3")) == [
        (6, "Red removes Blue's man on d3."),
        (4, "Blue is down to three men, which may now fly to any empty point."),
    ]


@pytest.mark.parametrize(
    ("used", "reuse", "rule", "who"),
    [(["a7 d7 g7"], "once-each", 5, "Red"), (["", "a7 d7 g7"], "once-ever", 13, "Blue")],
)
def test_a_used_line_says_who_used_it(used, reuse, rule, who):
    game = play(arranged(TOP_SIDE, used=used, reuse=reuse), "g4-g7")
    assert told(game)[1] == (rule, f"{who} used {TOP} before, so it earns nothing.")


def test_a_line_used_by_its_points_is_not_said_to_have_been_made():
    game = play(arranged(TOP_SIDE, used=["a7 d7 g7"], reuse="by-points"), "g4-g7")
    assert told(game)[1][1].startswith(f"Red used all the points of {TOP} before")


def test_a_line_says_what_it_scores():
    game = played("triple-junction", "a7 a1 d7 d1 g7", target=100)
    assert (14, "It scores 6, so Red has 6.") in told(game)  # 1 + 2 + 3


def test_a_seat_that_goes_out_is_told_why():
    game = play(arranged(FOUR_SEATS.replace("B . B", "B . ."), hands=(0, 0, 0, 0)), "g4-g7 xb6")
    assert told(game)[1] == (8, "Blue has fewer than three men, and is out.")


@pytest.mark.parametrize(
    ("before", "token", "reason"),
    [
        ("", "d2", "Red has no man left to place, and must move one"),
        ("", "a1-a4", "Red has no man on a1"),
        ("", "a7-d7", "d7 is taken"),
        ("", "a7-e5", "a7 and e5 are not adjacent, and only a player's last three men fly"),
        ("", "xd3", "a man is removed only after a fresh line"),
        ("", "pass", "Red can move, and so may not pass"),
        ("g4-g7", "b4-c4", "one of Blue's men must be removed first"),
        ("g4-g7", "xd2", "there is no man on d2"),
        ("g4-g7", "xa7", "that is Red's man on a7, and one of Blue's men must go now"),
        ("g4-g7", "xa1", "a line shelters the man on a1 while Blue has men outside lines"),
    ],
)
def test_a_refusal_gives_the_reason(before, token, reason):
    with pytest.raises(bygones.IllegalTokenError) as refused:
        play(arranged(TOP_SIDE), before).play(token)
    assert refused.value.reason == reason


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("g1 = 1", "", "g1"),
        ("g1 = 1", "g1 = 1\nd4 = 1", "d4"),
        ("g1 = 1", "g1 = 10000", "9,?999"),
        ("= 1", "= 0", "nobody could ever score"),
    ],
)
def test_bad_numbers_are_refused(old, new, cause):
    text = 'game = "triple-junction"\n[numbers]\n' + "".join(f"{p} = 1\n" for p in POINTS)
    with pytest.raises(bygones.FileError, match=cause):
        read_board(text.replace(old, new))


def test_a_line_made_while_placing_says_why_it_is_idle():
    game = played("triple-junction", "a7 a1 d7 d1 g7", placing="idle")
    assert told(game)[1:] == [(5, f"That fills {TOP}, but no line pays during the placing.")]


def test_lines_used_by_their_points_are_named():
    # With the top of the outer square used, the top of the middle one adds b6 beside a7 and d7.
    diagram = ". . R  R R .  . . .  . . . . R .  B B B  . . .  B . ."
    game = play(arranged(diagram, used=["a7 d7 g7"], bent="yes", reuse="by-points"), "f4-f6")
    assert told(game)[-1][1].startswith("That also uses up d7–a7–b6")


def test_a_beaten_man_that_stays_cannot_be_removed():
    table = arranged(FOUR_SEATS.replace("B . B", "B . ."), hands=(0, 0, 0, 0), beaten="stay")
    game = play(table, "g4-g7 xb6")
    assert told(game)[1][1].endswith("and is out. Blue's men stay on the board, in the way.")
    with pytest.raises(bygones.IllegalTokenError, match="stays for good, as Blue is out"):
        game.play(f"x{game.view(0)['men'][1][0]}")
