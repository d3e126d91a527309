"""A test for each numbered rule and each option. `tables.py` shows the board."""

from collections import Counter

import pytest

import bygones
from bygones import CHANCE
from bygones.games.pa_ka.notation import TOKENS
from bygones.games.pa_ka.options import layout_of
from tests.games.pa_ka.tables import arranged, dealt, miss_turns, spun
from tests.helpers import broken_rule, play, play_randomly

# On this board a row's digits always rise by one, so these hands make no row longer than 1.
STUCK = "00002222", "44446666", "11113333", "55557777"


def test_rule_1_there_are_four_layouts_with_each_digit_ten_times():
    game = bygones.new_game("pa-ka", 4)
    layouts = [layout_of(game.setup, seat) for seat in range(4)]
    assert len(set(layouts)) == 4
    for layout in layouts:
        assert [len(row) for row in layout] == [10] * 10
        assert Counter("".join(layout)) == dict.fromkeys("0123456789", 10)
    assert broken_rule(spun(1), "k1") == broken_rule(spun(1), "a11") == 1


@pytest.mark.parametrize("players", [1, 5])
def test_rule_1_two_to_four_play(players):
    with pytest.raises(bygones.OptionError, match="2, 3 or 4 players"):
        bygones.new_game("pa-ka", players)


def test_rule_2_each_player_plays_on_a_layout_of_its_own():
    game = play(dealt("01234567", "01234567"), "s3 =3 a1-c1 +9 +9 +9 s3 =3 a1-c1 +8 +8 +8")
    assert game.view(None)["covered"] == [["a1", "b1", "c1"]] * 2


def test_rule_3_seats_fill_their_hands_in_order_and_the_first_begins():
    game = bygones.new_game("pa-ka", 3)
    assert game.chances() == {f"+{digit}": 0.1 for digit in range(10)}
    for seat in range(3):
        for _ in range(8):
            assert (game.to_move, game.turn) == (CHANCE, seat)
            assert broken_rule(game, "s3") == 3
            game.play(f"+{seat}")
    assert game.to_move == 0
    assert game.view(1)["hands"] == [None, [1] * 8, None]
    assert game.view(1)["pool"] == 76


def test_rule_3_there_are_ten_tiles_of_each_digit():
    game = play(bygones.new_game("pa-ka"), "+7 " * 9)
    assert game.chances()["+7"] == 1 / 91
    game.play("+7")
    assert game.chances() == {f"+{digit}": 10 / 90 for digit in range(10) if digit != 7}
    assert broken_rule(game, "+7") == broken_rule(game, "+10") == 3


@pytest.mark.parametrize("top", range(3, 9))
def test_rule_4_a_spinner_gives_1_to_its_top_with_equal_chances(top):
    game = play(arranged(), f"s{top}")
    assert game.chances() == {f"={number}": 1 / top for number in range(1, top + 1)}
    assert broken_rule(game, f"={top + 1}") == broken_rule(game, "=0") == 4


def test_rule_5_all_six_spinners_are_used_before_one_is_used_again():
    game = dealt(*STUCK[:2])
    six = ["s3", "s4", "s5", "s6", "s7", "s8"]
    assert game.legal_moves() == six
    assert broken_rule(game, "a1") == 5
    assert play(game, "s6 =6 miss").legal_moves() == six
    assert play(game, "s3 =1 e1 +4").legal_moves() == ["s3", "s4", "s5", "s7", "s8"]
    assert broken_rule(game, "s6") == 5
    assert miss_turns(game, 8).legal_moves() == ["s8"]
    assert miss_turns(game, 2).legal_moves() == six
    assert game.view(None)["round"] == 2


def test_rule_6_a_row_of_exactly_the_length_spun_must_be_made():
    game = spun(4)
    assert broken_rule(game, "a1-c1") == broken_rule(game, "a1-e1") == 6
    assert broken_rule(game, "miss") == broken_rule(game, "s3") == 6
    assert broken_rule(play(arranged(), "s8"), "a1-d1") == 6


def test_rule_7_rows_run_across_or_down_and_match_the_hand():
    # 0 to 7 begins on the 0 of a line, if that has seven cells after it.
    assert set(spun(8).legal_moves()) == {"a1-h1", "c9-j9", "b10-i10", "a1-a8", "i3-i10", "j2-j9"}
    game = spun(3)
    assert broken_rule(game, "g1-i1") == 7  # 6 7 8, and the hand has no 8
    assert broken_rule(game, "a1-c3") == broken_rule(game, "c1-a1") == 7


def test_rule_7_a_digit_needs_a_tile_for_each_cell():
    # Layout A's first row begins 6 1 9 1.
    assert "a1-d1" in spun(4, hand="11690000", board="four-corners").legal_moves()
    assert broken_rule(spun(4, hand="16900000", board="four-corners"), "a1-d1") == 7


@pytest.mark.parametrize(
    ("diagram", "hand"), [("xx....", "2345"), ("....xx", "0123"), ("xx..xx", "23")]
)
def test_rule_7_new_tiles_extend_a_row_at_one_end_or_fill_one_gap(diagram, hand):
    assert "a1-f1" in spun(6, diagram, hand).legal_moves()


def test_rule_7_the_new_tiles_are_next_to_each_other():
    assert broken_rule(spun(4, ".xx."), "a1-d1") == 7
    assert broken_rule(spun(5, "x.x.x"), "a1-e1") == 7


def test_rule_7_the_cells_beyond_the_ends_are_bare():
    game = spun(3, "...x...")
    assert broken_rule(game, "a1-c1") == broken_rule(game, "e1-g1") == 7
    assert {"b1-d1", "d1-f1"} <= set(game.legal_moves())


def test_rule_7_a_row_does_not_wrap_round_the_edge():
    assert "a2-c2" in spun(3, ".........x").legal_moves()
    assert "h1-j1" in spun(3, ". x", "789").legal_moves()


def test_rule_7_at_least_one_tile_is_laid():
    assert broken_rule(spun(3, "xxx"), "a1-c1") == 7


def test_rule_8_a_single_tile_may_touch_only_diagonally():
    game = spun(1, "... .x.")
    assert [broken_rule(game, cell) for cell in ("b1", "a2", "c2", "b3")] == [8] * 4
    assert {"a1", "c1", "a3", "c3"} <= set(game.legal_moves())


def test_rule_8_longer_rows_may_touch_others():
    assert "a2-c2" in spun(3, "xxx").legal_moves()


@pytest.mark.parametrize(
    ("diagram", "row"),
    [("xxxxxxxx", "i1-i2"), ("x x x x . x x x x", "a5-b5"), (". . x x x x x x x x", "a2-b2")],
)
def test_rule_9_no_row_may_exceed_8_crosswise(diagram, row):
    assert broken_rule(spun(2, diagram, "124589"), row) == 9


def test_rule_9_a_row_of_8_is_the_longest():
    assert "h1-h2" in spun(2, "xxxxxxx", "78").legal_moves()
    assert broken_rule(spun(8), "a1-i1") == 9


def test_rule_10_only_the_tiles_laid_score_and_the_hand_is_refilled():
    game = play(spun(6, "xx"), "a1-f1")
    assert game.scores == [2 + 3 + 4 + 5, 0]
    assert broken_rule(game, "s3") == 10
    assert play(game, "+9 +9 +9").to_move == CHANCE
    assert play(game, "+8").to_move == 1
    assert game.view(0)["hands"][0] == [0, 1, 6, 7, 8, 9, 9, 9]


def test_rule_10_a_player_draws_only_while_the_pool_lasts():
    game = play(spun(3, pool="5"), "a1-c1 +5")
    assert (game.to_move, game.view(None)["hand_sizes"]) == (1, [6, 8])


def test_rule_11_a_miss_costs_the_top_number_and_keeps_the_hand():
    game = play(dealt(*STUCK[:2]), "s7 =2")
    assert game.legal_moves() == ["miss"]
    game.play("miss")
    assert (game.scores, game.to_move) == ([-7, 0], 1)
    assert game.view(0)["hands"][0] == [0, 0, 0, 0, 2, 2, 2, 2]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_rule_12_with_a_hand_empty_the_game_ends_after_the_last_seat(players):
    game = play(arranged(hands=("12", *STUCK[1:players]), pool=""), "s3 =2 b1-c1")
    assert miss_turns(game, players - 2).outcome is None
    assert miss_turns(game, 1).outcome.winners == (0,)
    assert game.outcome.reason.endswith("(rule 12)")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_rule_13_a_round_without_a_tile_ends_the_game(players):
    game = miss_turns(dealt(*STUCK[:players]), 6 * players - 1)
    assert game.outcome is None
    assert miss_turns(game, 1).outcome.reason.endswith("(rule 13)")


def test_rule_13_rounds_are_counted_from_the_start():
    game = miss_turns(play(dealt(*STUCK[:2]), "s3 =1 a1 +0"), 22)
    assert game.outcome is None
    assert miss_turns(game, 1).outcome.reason.endswith("(rule 13)")


def test_rule_14_the_game_ends_with_the_round_in_which_the_pool_runs_out():
    game = miss_turns(play(arranged(hands=STUCK[:2], pool="0"), "s3 =1 j2 +0"), 10)
    assert game.outcome is None
    assert miss_turns(game, 1).outcome.reason.endswith("(rule 14)")


def test_rule_15_the_highest_score_wins_and_tiles_in_hand_count_nothing():
    game = play(arranged(hands=("1", "2999"), pool=""), "s3 =1 b1 s3 =1 c1")
    assert (game.scores, game.outcome.winners) == ([1, 2], (1,))


def test_rule_15_a_tie_makes_several_winners():
    game = play(arranged(hands=("2", "1", "2"), pool=""), "s3 =1 c1 s3 =1 b1 s3 =1 c1")
    assert game.outcome.winners == (0, 2)


def test_option_board():
    assert "a1" in spun(1, hand="6", board="four-corners").legal_moves()
    assert "a1" not in spun(1, hand="6").legal_moves()


def test_option_layouts():
    # Layouts C and B begin with 4 and with 0.
    game = dealt("44444444", "00000000", board="four-corners", layouts="cb")
    assert play(game, "s3 =1 a1 +1 s3 =1 a1").scores == [4, 0]
    assert game.view(None)["layouts"] == ["C", "B"]
    for letters in "AA", "AE", "A", "":
        with pytest.raises(bygones.OptionError, match="layouts"):
            bygones.new_game("pa-ka", layouts=letters)


def test_option_spinners():
    game = play(dealt(*STUCK, spinners="shared"), "s8 =1 a1 +0")
    assert broken_rule(game, "s8") == 5
    assert miss_turns(game, 4).legal_moves() == ["s7"]
    assert len(miss_turns(game, 1).legal_moves()) == 6
    assert (game.to_move, game.view(None)["round"]) == (2, 1)


def test_option_extend():
    assert play(spun(5, ".x.x.", extend="any"), "a1-e1").scores == [0 + 2 + 4, 0]


def test_option_cross_limit():
    assert "i1-i2" in spun(2, "xxxxxxxx", "89", cross_limit="no").legal_moves()


@pytest.mark.parametrize(("penalty", "cost"), [("spinner", 8), ("spun", 5), ("tile", 6)])
def test_option_penalty(penalty, cost):
    assert play(spun(5, hand=STUCK[1], penalty=penalty), "miss").scores == [-cost, 0]


def test_option_after_miss():
    game = play(dealt(*STUCK[:2], after_miss="exchange", penalty="tile"), "s3 =3 miss")
    assert (game.scores, game.view(0)["pool"], game.chances()["+0"]) == ([-2, 0], 92, 10 / 92)
    assert play(game, "+9 " * 8).view(0)["hands"][0] == [9] * 8
    assert game.to_move == 1


def test_option_hands():
    assert dealt(*STUCK[:2]).view(None)["hands"] == [None, None]
    game = dealt(*STUCK[:2], hands="open")
    assert game.view(None)["hands"] == [[0] * 4 + [2] * 4, [4] * 4 + [6] * 4]
    assert game.events(seat=0)[0].text == "Blue draws a tile: 6."


def test_option_ending():
    game = play(arranged(hands=STUCK[:3], pool="0", ending="lap"), "s3 =1 j2 +0")
    assert miss_turns(game, 1).outcome is None
    assert miss_turns(game, 1).outcome.reason.endswith("(rule 14)")


def test_option_rounds():
    game = miss_turns(play(dealt(*STUCK[:2], rounds=1), "s3 =1 a1 +0"), 10)
    assert game.outcome is None
    assert "rounds" in miss_turns(game, 1).outcome.reason


@pytest.mark.parametrize(("target", "over"), [(6, True), (7, False)])
def test_option_target(target, over):
    game = play(dealt("01234567", STUCK[1], target=target), "s3 =3 b1-d1 +9 +9 +9")
    assert game.outcome is None
    assert (miss_turns(game, 1).outcome is not None) == over


def test_option_leftover():
    game = play(arranged(hands=("1", "2999"), pool="", leftover="minus"), "s3 =1 b1 s3 =1")
    assert (game.scores, game.view(None)["leftover"]) == ([1, 0], [0, 0])
    assert (play(game, "c1").scores, game.outcome.winners) == ([1, 2 - 27], (0,))
    assert (game.view(None)["leftover"], game.view(None)["pad"]) == ([0, 27], [[[1], [2]]])


def test_option_leftover_comes_after_the_target_has_ended_the_game():
    game = dealt("01234567", STUCK[0], target=6, leftover="minus")
    miss_turns(play(game, "s3 =3 b1-d1 +9 +9 +9"), 1)
    assert (game.scores, game.outcome.winners) == ([6 - 22 - 27, -3 - 8], (1,))


def rows_by_the_page(game):
    """Rules 7 to 9 cell by cell, with none of the kernel's masks."""
    view, rules = game.view(game.to_move), game.rules
    layout, length = layout_of(game.setup, game.turn), view["spin"]["number"]
    hand = Counter(map(str, view["hands"][game.turn]))
    covered = {(ord(cell[0]) - 97, int(cell[1:]) - 1) for cell in view["covered"][game.turn]}

    def run(x, y, dx, dy):
        return 1 + run(x + dx, y + dy, dx, dy) if (x + dx, y + dy) in covered else 0

    for x, y, dx, dy in ((x, y, d, 1 - d) for x in range(10) for y in range(10) for d in (0, 1)):
        cells = [(x + n * dx, y + n * dy) for n in range(length)]
        new = [n for n, cell in enumerate(cells) if cell not in covered]
        if max(cells[-1]) > 9 or not new or run(x, y, -dx, -dy) or run(*cells[-1], dx, dy):
            continue
        crosswise = max(1 + run(*cells[n], dy, dx) + run(*cells[n], -dy, -dx) for n in new)
        if (
            Counter(layout[cells[n][1]][cells[n][0]] for n in new) <= hand
            and (rules["extend"] == "any" or new[-1] - new[0] < len(new))
            and crosswise <= (1 if length == 1 else 8 if rules["cross_limit"] == "yes" else 10)
        ):
            ends = dict.fromkeys([cells[0], cells[-1]])
            yield "-".join(f"{chr(97 + x)}{y + 1}" for x, y in ends)


@pytest.mark.parametrize("options", [{}, {"extend": "any"}, {"cross_limit": "no"}])
def test_the_kernel_lists_the_rows_that_a_plain_reading_of_the_rules_finds(options):
    for seed in range(6):
        game = bygones.new_game("pa-ka", **options)
        while play_randomly(game, f"{seed} {game.length}", 1).to_move is not None:
            if game.history[-1].startswith("="):
                assert sorted(game.legal_moves()) == (sorted({*rows_by_the_page(game)}) or ["miss"])
                assert set(game.view(game.turn)["rows"]) == {*rows_by_the_page(game)}


def test_there_is_one_token_for_each_row():
    # A line has 9 + 8 + ... + 3 rows of 2 to 8.
    assert len(set(TOKENS)) == len(TOKENS) == 10 + 8 + 6 + 1 + 100 + 20 * 42
