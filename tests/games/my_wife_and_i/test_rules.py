"""A test for each numbered rule and each option. `towns` explains the board and the notation."""

import pytest

import bygones
from tests.games.my_wife_and_i.towns import after, board, moves, shops, town, where
from tests.helpers import play, played

GAME = "my-wife-and-i"
FOURTEENS = {"H14", "W14"} | {
    f"{first}{n},{second}{14 - n}" for first, second in ("HW", "WH") for n in range(1, 14)
}


def step(pieces, count, **table):
    """Where all stand once Red's husband, among four players, has stepped; None if he cannot."""
    game = town(pieces, f"{count}/{6 if count < 6 else 5}", players=4, **table)
    if f"H{count}" not in game.legal_moves():
        return None
    game.play(f"H{count}")
    return where(game)


def test_rule_1_two_players_have_a_couple_each_and_four_a_piece_each():
    assert after("", "5/3 H5,W3 2/1 H2,W1") == "RH=5.0 RW=3.0 BH=2.1 BW=1.1"
    four = "5/3 H5 4/1 H4 2/6 W2 1/2 W1"
    assert after("", four, players=4) == "RH=5.0 RW=2.0 BH=4.1 BW=1.1"
    with pytest.raises(bygones.OptionError, match="2 or 4 players"):
        bygones.new_game(GAME, 3)


@pytest.mark.parametrize(
    ("players", "turn", "winners"),
    [(2, 0, (0,)), (2, 1, (1,)), (4, 0, (0, 2)), (4, 1, (1, 3)), (4, 2, (0, 2)), (4, 3, (1, 3))],
)
def test_rule_1_partners_win_together(players, turn, winners):
    game = town("RH=25.0 RW=25.0 BH=25.1 BW=25.1", "1/5", players=players, turn=turn)
    assert game.outcome.winners == winners


def test_rule_2_a_spin_is_any_of_36_pairs():
    pairs = [f"{outer}/{inner}" for outer in range(1, 7) for inner in range(1, 7)]
    assert bygones.new_game(GAME).chances() == dict.fromkeys(pairs, 1 / 36)


def test_rule_3_start_holds_any_number_and_nothing_happens_there():
    assert after("RH=9.0", "2/2") == ""
    assert moves("RH=9.0", "2/2 1/2") == {"H1,W2", "W2,H1"}


def test_rule_3_road_aisle_and_two_rows_of_corners_follow_each_other():
    told = [town("RH=19.0", f"{n}/1 H{n}", players=4).events()[0].text for n in (2, 4, 5, 6)]
    assert [text.partition(" to ")[2] for text in told] == [
        "row 21, in the Exit Aisle.",
        "row 23, in the Exit Aisle.",
        "a corner marked 2.",
        "a corner marked 1.",
    ]


def test_rule_4_the_track_is_checkered_in_the_two_colours():
    assert step("RH=1.1 BH=4.0", 3) == "RH=4.1 BH=4.0"
    assert step("RH=1.0 BH=5.1", 4) == "RH=5.0 BH=5.1"
    assert step("RH=1.1 BH=5.0", 4) == "RH=5.1"
    assert step("RH=1.0 BH=4.1", 3) == "RH=4.0"


def test_rule_4_with_listed_safeties_other_squares_are_nobodys():
    listed = board(
        'safeties = [{row=4, lane=1, colour="blue"}, {row=3, lane=1, colour="red"}]',
    )
    assert step("BH=4.1", 4, board=listed) == "RH=4.0 BH=4.1"
    assert step("BH=3.1", 3, board=listed) == "RH=3.0"
    assert step("BH=5.1", 5, board=listed) == "RH=5.0"


def test_rule_5_red_leaves_start_in_lane_0_and_blue_in_lane_1_each_time():
    assert after("RH=9.1 BH=12.0", "2/2 3/3 1/2 W2,H1 3/4 W4,H3") == "RH=1.0 RW=2.0 BH=3.1 BW=4.1"


def test_rule_6_the_board_is_market_town():
    game = played(GAME, "4/1 2/3 H4,W1")
    assert where(game) == "RH=7.0 RW=1.0"
    assert (game.setup.plan.road, game.setup.plan.aisle) == (40, 4)


def test_rule_7_a_piece_goes_the_whole_count_or_not_at_all():
    assert step("RH=2.0 BH=6.0 BW=6.1", 3) == "RH=5.0 BH=6.0 BW=6.1"
    assert moves("RH=2.0 BH=6.0 BW=6.1", "5/1", players=4) == {"pass"}


def test_rule_7_crossing_costs_nothing():
    assert step("RH=2.0 BH=4.0", 5) == "RH=7.1 BH=4.0"


def test_rule_8_a_piece_keeps_its_lane_unless_it_must_cross():
    assert step("RH=2.0 BH=4.1", 5) == "RH=7.0 BH=4.1"
    assert step("RH=2.0 RW=4.0", 2) == "RH=4.1 RW=4.0"
    assert step("RH=2.0 BH=3.0 BW=4.1", 4) == "RH=6.0 BH=3.0 BW=4.1"


@pytest.mark.parametrize("pair", ["BH=5.0 BW=5.1", "RW=5.0 BH=5.1"])
@pytest.mark.parametrize("count", [3, 4])
def test_rule_8_two_pieces_of_any_colour_block_the_road(pair, count):
    assert step(f"RH=2.0 {pair}", count) is None


def test_rule_9_a_piece_jumps_in_the_aisle_and_keeps_its_lane():
    assert step("RH=19.0 BH=21.1 BW=21.0", 4) == "RH=23.0 BH=21.1 BW=21.0"
    assert step("RH=19.0 BH=20.0 BW=21.1", 4) == "RH=23.1 BH=20.0 BW=21.1"


def test_rule_9_partners_share_a_square_past_the_road_but_opponents_do_not():
    assert step("RH=19.0 RW=22.0", 3) == "RH=22.0 RW=22.0"
    assert step("RH=19.0 BH=22.0", 3) == "RH=22.1 BH=22.0"
    assert step("RH=19.0 RW=22.1 BH=22.0", 3) == "RH=22.1 RW=22.1 BH=22.0"
    assert step("RH=19.0 BH=22.0 BW=22.1", 3) is None


def test_rule_10_no_step_ends_beyond_the_house():
    assert step("RH=20.0", 5) == "RH=25.0"
    assert step("RH=20.0", 6) is None


def test_rule_10_a_step_from_the_aisle_ends_in_the_house():
    assert [step("RH=21.0", n) for n in range(1, 6)] == [None, None, "RH=24.0", "RH=25.0", None]


def test_rule_10_a_piece_in_the_house_waits():
    assert step("RH=24.0", 1) is None


def test_rule_11_landing_alongside_sends_back_an_opponent_off_a_safety():
    assert step("RH=2.0 BH=5.0", 3) == "RH=5.1"
    assert step("RH=2.0 BH=5.0", 4) == "RH=6.1 BH=5.0"
    assert step("RH=2.1 RW=4.0", 2) == "RH=4.1 RW=4.0"


def test_rule_11_in_the_aisle_and_the_house_too_and_both_partners():
    assert step("RH=19.0 BH=22.1 BW=22.1", 3) == "RH=22.0"
    assert step("RH=19.0 BH=24.1", 5) == "RH=24.0"
    assert step("RH=20.0 BH=25.1", 5) == "RH=25.0 BH=25.1"


def test_rule_12_purchases_gain_again_and_again():
    assert step("", 3, board=shops((3, 2), (5, 4), (10, 1))) == "RH=9.0"
    assert step("", 4, board=shops((3, 2))) == "RH=4.0"


def test_rule_12_each_landing_of_a_chain_captures():
    assert step("BH=2.1 BW=6.1", 2, board=shops((2, 4))) == "RH=6.0"


def test_rule_12_a_spot_in_one_lane_gains_only_there():
    assert step("", 3, board=shops((3, 2, 1))) == "RH=3.0"
    assert step("RW=2.0", 3, board=shops((3, 2, 1))) == "RH=5.1 RW=2.0"


def test_rule_12_an_impossible_gain_leaves_the_piece_on_the_spot():
    assert step("BH=4.0 BW=4.1", 3, board=shops((3, 2))) == "RH=3.0 BH=4.0 BW=4.1"
    assert step("RH=18.0", 2, board=shops((20, 6))) == "RH=20.0"
    assert step("RH=18.0", 2, board=shops((20, 2))) == "RH=22.0"


def test_rule_13_the_higher_outer_number_plays_first_and_each_plays_his_own_spin():
    game = played(GAME, "2/6 3/1", board=board())
    assert (game.to_move, set(game.legal_moves())) == (1, {"H3,W1", "W1,H3"})
    game.play("H3,W1")
    assert (game.to_move, set(game.legal_moves())) == (0, {"H2,W6", "W6,H2"})
    game.play("H2,W6")
    assert (game.to_move, game.turn) == (bygones.CHANCE, 1)


def test_rule_13_equal_outer_numbers_are_spun_again_from_seat_0():
    game = played(GAME, "4/1 4/6")
    assert (game.to_move, game.turn) == (bygones.CHANCE, 0)
    assert set(played(GAME, "4/1 4/6 2/5 1/3").legal_moves()) == {"H2,W5", "W5,H2"}


def test_rule_13_opening_doubles_are_plain():
    game = played(GAME, "6/6 2/2 H6,W6 W2,H2", board=board())
    assert where(game) == "RH=6.0 RW=6.1 BH=2.0 BW=2.1"
    assert (game.turn, game.view(0)["lucky_doubles"]) == (0, 0)


@pytest.mark.parametrize(
    ("opening", "order"), [("6/1 5/1", [0, 1, 2, 3, 0]), ("5/1 6/1", [1, 0, 3, 2, 1])]
)
def test_rule_14_the_wives_follow_in_the_order_of_their_husbands(opening, order):
    game, movers = played(GAME, opening, players=4), []
    while len(movers) < len(order):
        if game.to_move == bygones.CHANCE:
            game.play("1/2")
        movers.append(game.to_move)
        game.play(game.legal_moves()[0])
    assert movers == order


def test_rule_14_a_wifes_first_spin_is_an_ordinary_turn():
    assert set(played(GAME, "6/1 5/1 H6 H5 1/1", players=4).legal_moves()) >= {"W14", "H14"}


WITH_A_1 = {f"1/{n}" for n in range(1, 7)} | {f"{n}/1" for n in range(1, 7)}
WITH_A_2 = {f"2/{n}" for n in range(1, 7)} | {f"{n}/2" for n in range(1, 7)}


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(
    ("pieces", "spins"),
    [
        ("RH=25.0 RW=25.1", WITH_A_1),
        ("RH=24.0 RW=24.0", WITH_A_2 | {"1/1"}),
        ("RH=24.0 RW=25.0", {"1/1", "1/2", "2/1"}),
        ("RH=25.0 RW=23.0", set()),
    ],
)
def test_rule_15_clearing(pieces, spins, players):
    every = town().legal_moves()
    assert {spin for spin in every if town(pieces, spin, players=players).outcome} == spins


def test_rule_15_clearing_comes_before_a_third_lucky_double():
    game = town("RH=24.0 RW=25.0", "4/4 pass 5/5 pass 1/1")
    assert where(game) == "RH=out-red RW=out-red"


@pytest.mark.parametrize("double", ["2/2", "3/3"])
@pytest.mark.parametrize("square", ["7.0", "22.0", "25.0"])
def test_rule_16_double_2_or_3_sends_the_own_piece_back_from_anywhere(double, square):
    game = town(f"RH={square} RW=9.0", double)
    assert (where(game), game.to_move, game.turn) == ("RW=9.0", bygones.CHANCE, 1)
    assert after(f"RH=9.0 RW={square}", double, players=4, turn=2) == "RH=9.0"


def test_rule_16_also_after_a_lucky_double():
    game = town("", "4/4 H5,W9 3/3")
    assert (where(game), game.turn) == ("RW=9.1", 1)


def test_rule_17_a_third_lucky_double_sends_back_and_is_not_played():
    game = town("", "1/1 H14 6/6 W14 5/5")
    assert (where(game), game.to_move, game.turn) == ("RW=14.1", bygones.CHANCE, 1)


def test_rule_17_the_count_starts_anew_each_turn():
    red = "1/1 H14 6/6 H14 1/2 H1,W2"
    assert "H14" in moves("", f"{red} 4/4 W14 4/4", board=board(road=60))


@pytest.mark.parametrize("double", ["1/1", "4/4", "5/5", "6/6"])
@pytest.mark.parametrize(("players", "turn"), [(2, 0), (2, 1), (4, 0), (4, 3)])
def test_rule_18_a_lucky_double_moves_14_in_any_split_and_spins_again(double, players, turn):
    game = town("", double, players=players, turn=turn)
    assert set(game.legal_moves()) == FOURTEENS
    game.play("W9,H5")
    assert (game.to_move, game.turn) == (bygones.CHANCE, turn)


def test_rule_18_the_second_step_must_be_possible_after_the_first():
    legal = moves("RH=1.0 RW=2.0 BH=5.1", "4/4")
    assert "W10,H4" in legal
    assert "H4,W10" not in legal  # he would stand beside Blue, in her way


def test_rule_18_a_piece_in_the_aisle_may_step_by_the_number_or_the_total():
    assert moves("RH=23.0 RW=24.0", "1/1") == {"H1", "H2"}
    assert moves("RH=24.0 RW=21.0", "4/4") == {"W4"}
    assert moves("RH=23.0 RW=5.0", "1/1") == {
        *("H1", "H2", "W14"),
        *("H1,W13", "W13,H1", "H2,W12", "W12,H2"),
    }


def test_rule_18_with_four_players_that_is_only_the_seats_own_piece():
    assert moves("RH=24.0 RW=23.0", "1/1", players=4) == {"pass"}
    assert moves("RH=24.0 RW=23.0", "1/1", players=4, turn=2) == {"W1", "W2"}


def test_rule_18_the_seat_spins_again_after_a_pass():
    game = town("RH=20.0 RW=24.0", "6/6 pass")
    assert (game.to_move, game.turn) == (bygones.CHANCE, 0)


def test_rule_19_the_husband_takes_the_outer_number_and_the_wife_the_inner():
    assert moves("", "5/3") == {"H5,W3", "W3,H5"}
    assert moves("", "5/3", players=4, turn=2) == {"W5"}


def test_rule_19_the_order_can_matter():
    assert after("", "5/3 H5,W3") == "RH=5.0 RW=3.0"
    assert after("", "5/3 W3,H5") == "RH=5.1 RW=3.0"


def test_rule_19_in_the_aisle_either_number_or_the_total_takes_nothing_from_the_partner():
    assert moves("RH=22.0 RW=5.0", "1/2") == {"H2,W2", "H3,W2", "W2,H2", "W2,H3"}
    assert moves("RH=21.0 RW=21.0", "1/2") == {"H3,W3", "W3,H3"}
    assert moves("RH=22.0", "6/2", players=4) == {"H2"}


def test_rule_19_only_the_blocked_piece_loses_its_move():
    assert moves("RH=4.0 RW=1.0 BH=6.0 BW=6.1", "5/2") == {"W2"}
    assert moves("RH=4.0 RW=5.0 BH=6.0 BW=6.1", "5/2") == {"pass"}


def test_rule_19_both_must_move_if_some_order_lets_them():
    assert moves("RH=1.0 RW=2.0 BH=5.1", "4/6") == {"W6,H4"}
    assert moves("RH=1.0 RW=5.0 BH=5.1", "6/2") == {"W2,H6"}


def test_option_board():
    assert where(played(GAME, "3/1 2/6 H3,W1", board="village")) == "RH=5.0 RW=1.0"


def test_option_crossing():
    staggered = "RH=2.0 BH=4.1 BW=5.0"
    assert step(staggered, 5) == "RH=7.1 BH=4.1 BW=5.0"
    assert step(staggered, 5, crossing="sideways") is None
    assert step("RH=4.0 BH=4.1 BW=5.0", 2, crossing="sideways") is None
    assert step("RH=2.0 BH=3.1 BW=5.0", 5, crossing="sideways") == "RH=7.1 BH=3.1 BW=5.0"
    assert step("RW=1.0", 2, crossing="sideways") == "RH=2.1 RW=1.0"


def test_option_aisle_moves():
    crept = [step("RH=21.0", n, aisle_moves="creep") for n in range(1, 6)]
    assert crept == ["RH=22.0", "RH=23.0", "RH=24.0", "RH=25.0", None]
    assert step("RH=24.0", 1, aisle_moves="creep") is None


def test_option_setback():
    assert after("RH=4.0 RW=9.0 BH=2.1", "2/2", setback="couple") == "BH=2.1"
    assert after("", "1/1 H14 6/6 W14 5/5", setback="couple") == ""
    assert after("RH=4.0 RW=9.0", "2/2", setback="couple", players=4) == "RW=9.0"


def test_option_setback_reach():
    assert after("RH=20.0", "3/3", setback_reach="road") == ""
    game = town("RH=21.0", "3/3", setback_reach="road")
    assert (where(game), game.turn) == ("RH=21.0", 1)
    assert after("RH=25.0 RW=9.0", "3/3", setback_reach="road", setback="couple") == "RH=25.0"


def test_option_house_capture():
    assert step("RH=20.0 BH=25.1", 5, house_capture="always") == "RH=25.0"
    assert step("RH=20.0 BH=23.1", 3, house_capture="always") == "RH=23.0 BH=23.1"


def turns_of(game):
    return game.to_move, game.turn, game.view(None)["owed"]


TURNS = {"purchases": "turns", "board": shops((3, 2), (5, 1), (14, 99))}
SPINS = bygones.CHANCE


def test_option_purchases_turns_the_piece_stays_and_the_seat_plays_again():
    game = town("", "3/1 H3,W1", **TURNS)
    assert (where(game), turns_of(game)) == ("RH=3.0 RW=1.0", (SPINS, 0, 1))
    assert turns_of(play(game, "4/1 H4,W1")) == (SPINS, 0, 0)
    assert turns_of(play(game, "1/2 H1,W2")) == (SPINS, 1, 0)


def test_option_purchases_turns_add_up_to_99_and_only_a_step_earns_them():
    assert turns_of(town("", "5/3 H5,W3", **TURNS)) == (SPINS, 0, 1 + 2 - 1)
    assert turns_of(town("RW=3.0", "1/2 W1", players=4, turn=2, **TURNS)) == (SPINS, 3, 0)
    assert turns_of(town("RW=3.0", "1/2 H1", players=4, **TURNS)) == (SPINS, 1, 0)
    assert turns_of(town("RH=11.0 RW=2.0", "3/1 H3,W1", **TURNS)) == (SPINS, 0, 99 - 1)


def test_option_purchases_turns_go_to_the_seat_that_played_after_its_lucky_spins():
    game = town("", "4/4 H11,W3", players=4, **TURNS)
    assert turns_of(game) == (SPINS, 0, 2)
    assert turns_of(play(game, "5/5 H1,W13 1/2 H1")) == (SPINS, 0, 1)
    assert play(game, "6/6").to_move == 0  # the new turn counts its own lucky doubles


@pytest.mark.parametrize("spins", ["2/2", "1/1 H1,W13 4/4 H13,W1 5/5"])
def test_option_purchases_turns_are_cancelled_by_a_setback(spins):
    assert turns_of(town("", f"5/3 H5,W3 {spins}", **TURNS)) == (SPINS, 1, 0)


def test_option_purchases_turns_are_cancelled_even_if_no_piece_goes_back():
    game = town("RH=24.0", "1/3 W3 3/3", setback_reach="road", **TURNS)
    assert (where(game), turns_of(game)) == ("RH=24.0 RW=3.0", (SPINS, 1, 0))


@pytest.mark.parametrize(("spins", "first"), [("5/1 4/4", 0), ("4/4 5/1", 1)])
def test_option_purchases_turns_the_first_mans_come_before_the_second_mans_opening(spins, first):
    game = played(GAME, f"{spins} H5,W1", **TURNS)
    assert (turns_of(game), game.view(None)["waiting_seat"]) == ((SPINS, first, 0), 1 - first)
    assert play(game, "2/1 H2,W1").to_move == 1 - first
    assert set(game.legal_moves()) == {"H4,W4", "W4,H4"}  # still plain, though a double


def test_option_aisle_lanes_one_no_step_ends_by_an_opponent():
    assert step("RH=20.0 BH=22.1", 2) == "RH=22.0"  # Blue is on Red's colour
    for rival in "BH=22.0", "BH=22.1":
        assert step(f"RH=20.0 {rival}", 2, aisle_lanes="one") is None
        assert step(f"RH=20.0 {rival}", 3, aisle_lanes="one") == f"RH=23.0 {rival}"
    assert step("RH=20.0 RW=22.1", 2, aisle_lanes="one") == "RH=22.0 RW=22.1"


def test_option_aisle_lanes_one_a_piece_enters_the_house_in_the_lane_that_it_remembers():
    assert step("RH=22.1", 2, aisle_lanes="one") == "RH=24.1"
    assert step("RH=22.0 BH=24.1", 2, aisle_lanes="one") == "RH=24.0"


def test_option_blocked_couple_neither_moves_if_one_is_held_up_on_the_road():
    assert moves("RH=4.0 RW=1.0 BH=6.0 BW=6.1", "5/2", blocked="couple") == {"pass"}
    assert moves("BH=2.0 BW=2.1", "1/4", blocked="couple") == {"pass"}  # on START too
    assert moves("RH=21.0 RW=1.0", "1/6", blocked="couple") == {"W6"}
    assert moves("RH=24.0 RW=1.0", "1/6", blocked="couple") == {"W6"}
    assert moves("RH=1.0 RW=5.0 BH=6.0 BW=6.1", "2/5", players=4, blocked="couple") == {"H2"}


def test_option_fourteen_own_only_the_seats_own_piece_takes_all_14():
    assert moves("", "4/4", fourteen="own") == moves("", "4/4") - {"W14"}
    wifes_turn = {"players": 4, "turn": 2}
    assert moves("", "4/4", fourteen="own", **wifes_turn) == moves("", "4/4") - {"H14"}
    assert moves("RH=24.0", "4/4", fourteen="own") == {"pass"}
