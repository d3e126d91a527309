"""Board files, and boards on which a game could not be won."""

import pytest

import bygones
from bygones.core.boards import read_board
from bygones.core.setup import Setup
from tests.games.my_wife_and_i.towns import board
from tests.helpers import play_randomly

FILE = """\
game = "my-wife-and-i"
road = 12
aisle = 2
purchases = [
  { row = 8, gain = 3, shop = "Café <Zoë>", lane = 1 },
  { row = 3, gain = 2 },
]
safeties = [
  { row = 16, lane = 0, colour = "Blue" },
  { row = 1, lane = 1, colour = "red" },
]
"""


def test_a_board_is_read_and_written():
    read = read_board(FILE)
    plan = read.plan
    assert (plan.house, plan.last_row, plan.corner(15), plan.corner(16)) == (15, 16, 2, 1)
    assert [plan.purchase(8, lane) for lane in (0, 1)] == [None, (8, 3, "Café <Zoë>", 1)]
    assert [plan.colour(16, 0), plan.colour(1, 1), plan.colour(1, 0)] == ["blue", "red", None]
    assert read_board(read.to_toml()) == read


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_board_reads_the_same_however_it_was_saved(encoding):
    typed = "My town\n\n" + FILE.replace("road", "ROAD").replace('"red"', "“Red”")
    assert read_board(typed.replace("\n", "\r\n").encode(encoding)) == read_board(FILE)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("road = 12", "road = 201", 2, "from 1 to 200"),
        ("road = 12", "road = 0", 2, "from 1 to 200"),
        ("road = 12", "raod = 12", 2, "did you mean road"),
        ("aisle = 2", "aisle = 0", 3, "count the last row before the Custom House"),
        ("aisle = 2", "custom_house = 3", 3, "count any further rows of it as Exit Aisle"),
        ("aisle = 2", "aisle_width = 1", 3, "a house rule"),
        ("aisle = 2", "aisle = 2.5", 3, "whole number"),
        ("row = 3,", "row = 13,", 6, "on the road, in rows 1 to 12"),
        ("row = 3,", "row = 8,", 6, "same square of row 8"),
        ("gain = 2", "gain = 0", 6, "from 1 to 99"),
        ("row = 3, gain = 2", "row = 3", 6, "gain is missing"),
        ("lane = 1 }", "lane = 2 }", 5, "from 0 to 1"),
        ("row = 16", "row = 17", 9, "from 1 to 16"),
        ('"Blue"', '"green"', 9, "choose from red, blue"),
        ("row = 1, lane = 1", "row = 16, lane = 0", 10, "listed twice"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(old, new, line, cause):
    with pytest.raises(bygones.FileError, match=cause) as error:
        read_board(FILE.replace(old, new))
    assert error.value.line == line


def table(aisle, lines="", players=2, **options):
    return Setup.of("my-wife-and-i", players, {"board": board(lines, 6, aisle), **options})


def test_an_aisle_that_no_step_can_span_is_refused():
    # 14 from the last road row and 14 more reach the house behind 27 rows of aisle, but not 28.
    table(27, players=4)
    with pytest.raises(bygones.OptionError, match=r"nobody could ever win.*creep"):
        table(28, players=4)


def test_a_purchase_can_bring_the_house_within_reach_or_put_it_out_of_reach():
    table(40, "purchases = [{row = 6, gain = 27}]", players=4)
    with pytest.raises(bygones.OptionError, match="nobody could ever win"):
        table(27, "purchases = [{row = 6, gain = 1}]", players=4)


@pytest.mark.parametrize("options", [{}, {"players": 4, "setback_reach": "road"}])
def test_an_aisle_in_which_pieces_could_be_stranded_for_ever_is_refused(options):
    table(14, **options)
    with pytest.raises(bygones.OptionError, match="stranded"):
        table(15, **options)


@pytest.mark.parametrize(
    ("road", "aisle", "options"),
    [
        (1, 1, {}),
        (200, 14, {"setback_reach": "road"}),
        (6, 15, {"setback": "couple"}),
        (200, 40, {"aisle_moves": "creep"}),
    ],
)
def test_games_end_on_the_boards_at_the_limits(road, aisle, options):
    game = bygones.new_game("my-wife-and-i", board=board("", road, aisle), **options)
    assert play_randomly(game, seed=1).outcome


def test_a_wife_who_may_not_take_14_needs_an_aisle_that_a_double_6_spans():
    table(12, fourteen="own")
    table(14, players=4, fourteen="own", setback_reach="road")
    with pytest.raises(bygones.OptionError, match=r"stranded.*12 at most"):
        table(13, fourteen="own")


def test_a_purchase_that_gives_turns_brings_the_house_no_nearer():
    with pytest.raises(bygones.OptionError, match="nobody could ever win"):
        table(40, "purchases = [{row = 6, gain = 27}]", players=4, purchases="turns")
