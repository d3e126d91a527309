"""A test for each numbered rule and each option. `diagrams.py` explains the pictures."""

from collections import Counter

import pytest

import bygones
from bygones.core import structs
from bygones.core.boards import read_board
from bygones.games.triple_junction.geometry import lines
from bygones.games.triple_junction.rules import kernel
from bygones.games.triple_junction.rules.state import Present, State
from tests.games.triple_junction.diagrams import POINTS, arranged
from tests.games.triple_junction.model import DIAGONALS, MIDDLES, SIDES
from tests.helpers import broken_rule, play, played

# Red's g4-g7 completes the top side. Blue has the bottom side, and a man on d3.
TOP_SIDE = """
    R     R     .
      .   .   .
        . . .
    . R .   . . R
        . B .
      .   .   .
    B     B     B
"""
# Red's g7, placed, completes both the top side and a diagonal.
TWO_LINES = """
    R     R     .
      .   .   R
        . . R
    . B .   . . .
        B B .
      .   B   .
    .     .     B
"""
# Red's g4-g7 completes the top side.
FOUR_SEATS = """
    R     R     .
      B   .   B
        B . B
    G R G   . Y R
        G . Y
      G   Y   .
    .     Y     .
"""
# After Red's g4-g7, Blue's four men have no empty neighbour.
HEMMED_IN = """
    B     B     .
      B   R   .
        R . .
    B R .   . . R
        . . .
      .   .   .
    R     .     .
"""
HEMMED_IN_WITH_GREEN = """
    B     B     .
      B   R   .
        R . .
    B R .   . . R
        G . G
      .   G   .
    R     G     .
"""
APART = """
    R     .     R
      .   R   .
        R . .
    . . .   . . .
        . . B
      .   B   .
    B     .     B
"""
THERE_AND_BACK = "a7-d7 a1-d1 d7-a7 d1-a1 "


def new(tokens="", players=2, **options):
    return played("triple-junction", tokens, players, **options)


def moves(game):
    return set(game.legal_moves())


def moves_from(game, point):
    return {token[3:] for token in game.legal_moves() if token.startswith(f"{point}-")}


def told(game):
    return [(event.rule, event.text) for event in game.events()]


def earns_a_removal(line, **options):
    first, second, third = line.split()
    spare = [point for point in ("d6", "d2", "b4", "f4", "a1") if point not in line]
    return new(f"{first} {spare[0]} {second} {spare[1]} {third}", **options).to_move == 0


def test_rule_1_the_board_has_24_points():
    assert moves(new()) == set(POINTS)
    assert broken_rule(new(), "d4") == broken_rule(new(), "a2") == 1


@pytest.mark.parametrize("line", SIDES + MIDDLES + DIAGONALS, ids="-".join)
def test_rule_2_each_of_the_20_lines_earns_a_removal(line):
    assert earns_a_removal(" ".join(line))
    assert len(lines(new().rules)) == 20


def test_rule_2_neighbours_on_a_line_are_adjacent():
    game = arranged(APART)
    assert moves_from(game, "a7") == {"d7", "a4", "b6"}
    assert moves_from(game, "d6") == {"d7", "d5", "b6", "f6"}
    assert moves_from(game, "c5") == {"b6", "d5", "c4"}


@pytest.mark.parametrize(("players", "men"), [(2, 9), (3, 7), (4, 5)])
def test_rule_3_the_men_depend_on_the_players_and_turns_go_up_the_seats(players, men):
    game = new(players=players)
    assert game.view(None)["hands"] == [men] * players
    for turn, point in enumerate(POINTS[:5]):
        assert game.to_move == turn % players
        game.play(point)


def test_rule_4_men_in_hand_are_placed_on_empty_points():
    game = new("d2 d3")
    assert moves(game) == set(POINTS) - {"d2", "d3"}
    assert broken_rule(game, "d3") == broken_rule(game, "d2-d1") == 4


def test_rule_4_then_a_man_slides_to_an_adjacent_empty_point():
    game = arranged(TOP_SIDE)
    assert moves_from(game, "g4") == {"g7", "f4"}
    for token in "g4-e4", "g4-g1", "d3-d2", "f4":
        assert broken_rule(game, token) == 4


def test_rule_4_three_men_fly_but_not_with_one_in_hand():
    game = play(arranged(TOP_SIDE), "g4-g7 xd3")
    assert moves_from(game, "a1") == set(POINTS) - {"a7", "d7", "g7", "b4", "a1", "d1", "g1"}
    assert broken_rule(play(arranged(TOP_SIDE, hands=(0, 1)), "g4-g7 xd3"), "a1-e5") == 4


def test_rule_5_a_line_pays_its_maker_once():
    game = play(arranged(TOP_SIDE), "g4-g7 xd3 a1-c3 g7-g4 c3-c4 g4-g7")
    assert game.to_move == 1
    assert told(game)[-1] == (
        5,
        "Red used the line a7–d7–g7 before, so it earns nothing.",
    )


def test_rule_5_a_line_that_a_rival_used_is_still_fresh():
    assert moves(play(arranged(TOP_SIDE, used=["", "a7 d7 g7"]), "g4-g7")) == {"xd3"}


def test_rule_5_all_fresh_lines_of_a_move_become_used():
    used = play(arranged(TWO_LINES, hands=(1, 1)), "g7").view(None)["used"]
    assert sorted(map(sorted, used[0])) == [["a7", "d7", "g7"], ["e5", "f6", "g7"]]


def test_rule_5_only_lines_through_the_end_point_are_completed():
    assert play(arranged(TOP_SIDE), "b4-c4 d3-c3").to_move == 0  # Blue's side merely stands


def test_rule_6_a_man_of_each_opponent_is_removed_in_turn_order():
    game = play(arranged(FOUR_SEATS, hands=(0, 0, 0, 0)), "g4-g7")
    for men in "b6 f6 c5 e5", "a4 c4 c3 b2", "f4 e3 d2 d1":
        assert (game.to_move, moves(game)) == (0, {f"x{point}" for point in men.split()})
        assert broken_rule(game, "xa7") == broken_rule(game, "g7-g4") == 6
        game.play(f"x{men[:2]}")
    assert game.to_move == 1


def test_rule_6_two_fresh_lines_remove_one_man():
    assert play(arranged(TWO_LINES, hands=(1, 1)), "g7 xg1").to_move == 1


def test_rule_6_an_opponent_with_no_man_on_the_board_loses_nothing():
    game = play(arranged(TOP_SIDE, hands=(0, 0, 3)), "g4-g7 xd3")
    assert (game.to_move, game.view(None)["hands"]) == (1, [0, 0, 3])
    assert told(game)[-1] == (6, "Green has no man on the board, and loses nothing.")


@pytest.mark.parametrize(("players", "seat"), [(n, s) for n in (2, 3, 4) for s in range(n)])
def test_rule_6_a_line_made_by_the_last_placement_is_its_makers(players, seat):
    points = ["a7 d7 g7", "b6 f6 e4", "c3 e3 a4", "b2 f2 d1"]
    game = arranged(". " * 24, hands=(3,) * players)
    for turn in range(2 * players + seat + 1):
        game.play(points[(turn - seat) % players].split()[turn // players])
    assert game.to_move == seat
    assert game.view(None)["victim"] == (seat + 1) % players


def test_rule_7_a_line_shelters_its_men_even_when_used():
    game = play(arranged(TOP_SIDE, used=["", "a1 d1 g1"]), "g4-g7")
    assert moves(game) == {"xd3"}
    assert broken_rule(game, "xa1") == 7


def test_rule_7_if_all_are_in_lines_any_may_go():
    game = play(arranged(TOP_SIDE.replace(". B .", ". . ."), hands=(0, 2)), "g4-g7")
    assert moves(game) == {"xa1", "xd1", "xg1"}


def test_rule_8_the_last_player_with_three_men_wins():
    game = play(arranged(TOP_SIDE.replace(". B .", ". . .")), "g4-g7 xa1")
    assert game.outcome == ((0,), "no opponent has three men left (rule 8)")


def test_rule_8_a_beaten_players_men_leave_and_the_others_play_on():
    game = play(arranged(FOUR_SEATS.replace("B . B", "B . ."), hands=(0, 0, 0, 0)), "g4-g7 xb6")
    assert told(game)[-1] == (8, "Blue has fewer than three men, and is out.")
    assert game.view(None)["men"][1] == []
    assert play(game, "xa4 xf4").to_move == 2


def test_rule_9_with_two_in_a_player_who_cannot_move_is_out():
    game = play(arranged(HEMMED_IN), "g4-g7")
    assert game.outcome == ((0,), "the last opponent cannot move (rule 9)")
    assert game.view(None)["men"][1] == []


def test_rule_9_with_more_in_the_token_is_pass():
    game = arranged(HEMMED_IN_WITH_GREEN, hands=(0, 0, 0))
    assert broken_rule(game, "pass") == 9
    assert moves(play(game, "g4-g7")) == {"pass"}
    assert play(game, "pass").to_move == 2


def test_rule_10_the_third_coming_of_a_position_draws():
    game = play(arranged(APART), THERE_AND_BACK + "a7-d7 a1-d1 d7-a7")
    assert game.outcome is None
    assert play(game, "d1-a1").outcome == (
        (),
        "the same position has come up three times (rule 10)",
    )


def test_rule_10_holds_in_a_searchs_copy_which_has_every_field():
    game = play(arranged(APART), THERE_AND_BACK + "a7-d7 a1-d1 d7-a7")
    rules, source, target = game.setup.rules[0], game.timeline.state[0], structs.new(State)
    target.view("u1")[:] = 0xFF
    kernel.copy(rules, source, target[0])
    for name in structs.dtype_of(Present).names[:-1]:
        assert target[0][name].tolist() == source[name].tolist()
    kernel.play(rules, target[0], game.setup.box.codes["d1-a1"])
    assert target[0].ending == kernel.REPEATED


def wander(game, turns):
    """Turns that complete no line, each to the position that has come up least."""
    seen = Counter()

    def after(token):
        trial = game.copy()
        trial.play(token)
        return any(event.kind == "line" for event in trial.events()), str(trial.view(None)["men"])

    for _ in range(turns):
        quiet = {
            token: men for token in game.legal_moves() for line, men in [after(token)] if not line
        }
        token = min(quiet, key=lambda token: seen[quiet[token]])
        seen[quiet[token]] += 1
        game.play(token)
    return game


@pytest.mark.parametrize("players", [2, 4])
def test_rule_11_fifty_quiet_turns_a_player_draw(players):
    start = arranged(FOUR_SEATS if players == 4 else TOP_SIDE, hands=(0,) * players)
    game = wander(start, 50 * players - 1)
    assert game.outcome is None
    winners, reason = wander(game, 1).outcome
    assert winners == ()
    assert reason.endswith("(rule 11)")


def test_rule_12_bent_any_three_joined_points_are_a_line_and_shelter():
    assert len(lines(new(bent=True).rules)) == 96
    assert earns_a_removal("a4 a7 d7", bent=True)
    assert not earns_a_removal("a4 a7 d7")
    assert moves(new("c5 a4 e3 a7 g1 d7 xe3 g4 d3 g7", bent=True)) == {"xd3"}


def test_rule_13_reuse_once_ever_a_line_is_used_for_all():
    game = play(arranged(TOP_SIDE, used=["", "a7 d7 g7"], reuse="once-ever"), "g4-g7")
    assert game.to_move == 1
    assert told(game)[-1] == (
        13,
        "Blue used the line a7–d7–g7 before, so it earns nothing.",
    )


def test_rule_14_target_a_fresh_line_scores_its_numbers():
    assert play(arranged(TWO_LINES, hands=(1, 1), target=100), "g7").scores == [6 + 18, 0]
    assert play(arranged(TWO_LINES, hands=(1, 1)), "g7").scores == [0, 0]


def test_rule_14_target_wins_at_once_before_any_removal():
    assert play(arranged(TOP_SIDE, target=6), "g4-g7").outcome.winners == (0,)
    assert play(arranged(TOP_SIDE, target=7), "g4-g7").outcome is None


def test_rule_14_target_the_highest_score_wins_in_place_of_a_draw_unless_tied():
    game = play(
        arranged(TOP_SIDE, target=100, removal=False), "g4-g7" + " d3-c3 b4-c4 c3-d3 c4-b4" * 2
    )
    assert game.outcome.winners == (0,)
    assert play(arranged(APART, target=100), THERE_AND_BACK * 2).outcome.winners == ()


def test_option_board_gives_the_numbers():
    numbers = "".join(f"{point} = {100 if point == 'd7' else 1}\n" for point in POINTS)
    board = read_board(f'game = "triple-junction"\n[numbers]\n{numbers}')
    assert play(arranged(TOP_SIDE, board=board, target=500), "g4-g7").scores == [102, 0]


def test_option_reuse_free_a_line_pays_every_time():
    game = play(arranged(TOP_SIDE, reuse="free"), "g4-g7 xd3 a1-c3 g7-g4 c3-c4 g4-g7")
    assert moves(game) == {"xc4", "xd1", "xg1"}


def test_option_used_line_barred_unless_a_fresh_line_comes_with_it():
    used = {"used": ["a7 d7 g7"], "used_line": "barred"}
    assert broken_rule(arranged(TOP_SIDE, **used), "g4-g7") == 5
    assert "g7" in moves(arranged(TWO_LINES, hands=(1, 1), **used))


def test_option_removal_no_lines_only_score_and_a_target_is_needed():
    game = play(arranged(TOP_SIDE, removal=False, target=100), "g4-g7")
    assert (game.to_move, game.scores) == (1, [6, 0])
    with pytest.raises(bygones.OptionError, match="needs a target"):
        new(removal=False)


@pytest.mark.parametrize(
    ("diagonals", "slides", "bent_line"), [("moves", True, True), ("none", False, False)]
)
def test_option_diagonals(diagonals, slides, bent_line):
    assert ("a7-b6" in moves(arranged(APART, diagonals=diagonals))) == slides
    assert not earns_a_removal("a7 b6 c5", diagonals=diagonals)
    assert earns_a_removal("a7 b6 c5", diagonals=diagonals, bent=True) == bent_line


def test_option_flying_no_three_men_slide():
    assert moves_from(play(arranged(TOP_SIDE, flying=False), "g4-g7 xd3"), "a1") == {"a4", "b2"}


def test_option_double_each_removes_a_man_for_each_line():
    game = play(arranged(TWO_LINES, hands=(1, 1), double="each"), "g7 xg1")
    assert game.to_move == 0
    assert play(game, "xb4").to_move == 1


def test_option_double_each_stops_when_the_opponent_is_out():
    three = TWO_LINES.replace("B B .", "G G G")
    game = play(arranged(three, hands=(1, 0, 2), double="each"), "g7 xg1")
    assert moves(game) == {"xc3", "xd3", "xe3"}


def test_option_shelter_none_any_man_may_go():
    assert moves(play(arranged(TOP_SIDE, shelter="none"), "g4-g7")) == {"xd3", "xa1", "xd1", "xg1"}


def test_the_men_of_a_player_who_loses_by_being_blocked_stay_on_show():
    game = play(arranged(HEMMED_IN), "g4-g7")
    view = game.view(None)
    assert (view["men"][1], view["blocked"]) == ([], [[], ["a7", "d7", "b6", "a4"]])
    pieces = game.setup.box.drawing.scene(game.setup, view).pieces
    assert {one.spot for one in pieces if one.look == "blue"} == {"a7", "d7", "b6", "a4"}


def test_option_blocked_loses_with_any_number_in():
    game = play(arranged(HEMMED_IN_WITH_GREEN, hands=(0, 0, 0), blocked="loses"), "g4-g7")
    assert (game.to_move, game.view(None)["playing"]) == (2, [True, False, True])
    assert told(game)[-1] == (9, "Blue cannot move, and is out.")


def test_option_blocked_passes_even_with_two_in():
    assert moves(play(arranged(HEMMED_IN, blocked="passes"), "g4-g7")) == {"pass"}


@pytest.mark.parametrize(
    ("players", "options", "warning"),
    [
        (4, {"bent": "yes"}, "seldom wins"),
        (2, {"bent": "yes", "placing": "idle"}, "has an edge"),
        (4, {"bent": "yes", "placing": "idle"}, None),
        (2, {"target": 123}, "has an edge"),
        (2, {}, None),
    ],
)
def test_a_lopsided_set_up_says_so(players, options, warning):
    said = [warning in text for text in new("", players, **options).setup.cautions]
    assert said == ([True] if warning else [])


def test_the_first_preset_with_bent_lines_is_the_playable_one():
    bent = [preset for preset in new().setup.box.options.presets(4) if "bent" in preset.options]
    assert {preset.options.get("placing") for preset in bent[:-1]} == {"idle"}
    assert (bent[-1].options, "plays last" in bent[-1].meaning) == ({"bent": "yes"}, True)


def test_option_placing_idle_a_placement_uses_scores_and_removes_nothing():
    game = play(arranged(TWO_LINES, hands=(1, 1), placing="idle", target=100), "g7")
    assert (game.to_move, game.scores, game.view(None)["used"]) == (1, [0, 0], [[], []])
    assert (play(game, "a1 g7-g4 a1-a4 g4-g7").to_move, game.scores) == (0, [6 + 18, 0])


def test_option_placing_idle_a_placed_line_shelters_and_is_never_barred():
    men = "red=a7,d7,g4,b4 blue=a1,d1,d3 blue-hand=1 blue-used=a1-d1-g1 turn=blue"
    assert moves(new("g1 g4-g7", position=men, placing="idle", used_line="barred")) == {"xd3"}
    assert broken_rule(new(position=men, used_line="barred"), "g1") == 5


def test_option_beaten_stay_the_men_block_and_are_never_moved_or_removed():
    men = "red=a7,d7,g4,b4 blue=b6,f6,c5 green=a1,d1,d3,e3"
    game = new("g4-g7 xb6", 3, position=men, beaten="stay", double="each")
    assert (game.view(None)["men"][1], game.standing[1]) == (["f6", "c5"], "out")
    assert moves(game) == {"xa1", "xd1", "xd3", "xe3"}
    assert moves_from(play(game, "xe3"), "a1").isdisjoint({"f6", "c5"})  # Green flies
    assert moves_from(play(game, "a1-g1"), "g7") == {"g4"}


def test_option_beaten_stay_a_second_removal_is_not_taken_from_a_player_who_is_out():
    men = "red=a7,d7,f6,e5,g4 blue=a1,d1,d3 green=b2,f2,c4,e4,b4"
    game = new("g4-g7 xa1", 3, position=men, beaten="stay", double="each")
    assert game.view(None)["victim"] == 2


def test_option_beaten_stay_a_blocked_players_men_stay_too():
    men = "red=d6,c5,b4,g7,a1 blue=a7,d7,b6,a4 green=c3,e3,d2,d1 turn=blue"
    game = new(players=3, position=men, beaten="stay", blocked="loses")
    assert (game.to_move, game.view(None)["men"][1]) == (2, ["a7", "d7", "b6", "a4"])
    assert play(game, "c3-c4 g7-g4 c4-c3 g4-g7 c3-c4 g7-g4 c4-c3").outcome is None
    assert play(game, "g4-g7").outcome.reason.endswith("(rule 10)")


@pytest.mark.parametrize(("green_hand", "winners"), [(0, (0,)), (1, ()), (2, (2,))])
def test_option_finish_first_out_most_men_win_once_all_removals_are_made(green_hand, winners):
    men = f"red=a7,d7,g4,b4 blue=b6,f6,c5 green=a1,d1,d3,e3 green-hand={green_hand} green-score=50"
    game = new("g4-g7 xb6", 3, position=men, finish="first-out", target=70)
    assert game.outcome is None
    assert play(game, "xa1").outcome.winners == winners


def test_option_finish_first_out_a_blocked_player_ends_it_too():
    game = arranged(HEMMED_IN_WITH_GREEN, hands=(0, 0, 0), blocked="loses", finish="first-out")
    winners, reason = play(game, "g4-g7").outcome
    assert (winners, reason[-8:]) == ((0,), "(rule 9)")  # five men against Green's four


def test_option_reuse_by_points_uses_the_lines_whose_points_all_lie_in_used_ones():
    men = "red=f6,e5,g4,b2 red-used=a7-b6-c5,d7-d6-d5 blue=a1,d1,d3,e3"
    used = new("g4-g7", position=men, reuse="by-points").view(None)["used"]
    spokes = ["a7 b6 c5", "d7 d6 d5", "g7 f6 e5"]
    assert {*map(" ".join, used[0])} == {*spokes, "a7 d7 g7", "b6 d6 f6", "c5 d5 e5"}
    assert used[1] == []
    assert {*map(" ".join, new("g4-g7", position=men).view(None)["used"][0])} == {*spokes}
