import math
from itertools import combinations, pairwise, product
from xml.etree import ElementTree

import pytest

import bygones
from bygones.core.boards import Board
from bygones.core.box.registry import find_box
from bygones.core.drawing import svg
from bygones.core.play.game import Game
from bygones.core.setup import Setup
from bygones.games.my_wife_and_i.board import Plan, Purchase
from bygones.games.my_wife_and_i.display.drawing import panels, scene
from bygones.games.my_wife_and_i.display.drawing.route import (
    HOUSE,
    SQUARE,
    START_LENGTH,
    Area,
    find_route,
)
from bygones.games.my_wife_and_i.display.drawing.town import Town
from tests.helpers import played

LENGTHS = [*product((1, 2, 5, 12, 23, 39, 40, 41, 77), (1, 4, 9)), (1, 40), (200, 1), (200, 40)]


def overlap(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    return across > 0 and down > 0


def setup_of(plan, name="Town", **options):
    board = Board(find_box("my-wife-and-i"), name, plan)
    return Setup.of("my-wife-and-i", 2, {"board": board, "aisle_moves": "creep", **options})


def words(plan, name="Town", shape=False):
    panel = panels(setup_of(plan, name))[0]
    panel = panel.shapes[0] if shape else panel
    root = ElementTree.fromstring(svg.document(panel.width, panel.height, panel.backdrop))
    return list(root.itertext())


@pytest.mark.parametrize(("road", "aisle"), LENGTHS)
def test_the_track_is_unbroken_and_never_crosses_itself(road, aisle):
    route = find_route(road, aisle)
    start, *rows = route.rows
    assert len(rows) == road + aisle + 2
    assert start.point(0, START_LENGTH) == rows[0][:2]
    for row, following in pairwise(rows):
        assert row.within(0.5, 1) == pytest.approx(following[:2])
    areas = [start.area(START_LENGTH), *(row.area() for row in rows[:-2]), HOUSE]
    assert not any(overlap(*both) for both in combinations(areas, 2))
    for area in areas:
        assert route.bounds.left <= area.left < area.right <= route.bounds.right
        assert route.bounds.top <= area.top < area.bottom <= route.bounds.bottom
    assert 0.7 < route.bounds.width / route.bounds.height < 1.5


@pytest.mark.parametrize("board", ["market-town", "village"])
def test_every_shop_of_a_shipped_board_stands_beside_its_spot(board):
    plan = bygones.new_game("my-wife-and-i", board=board).setup.plan
    route = find_route(plan.road, plan.aisle)
    shops = Town(plan, route).shops
    assert set(shops) == set(plan.purchases)
    for purchase, (middle, _) in shops.items():
        assert math.dist(middle, route.rows[purchase.row].within(0.5)) < 3.4 * SQUARE


@pytest.mark.parametrize("shape", [False, True])
def test_every_shop_is_named_even_in_a_street_full_of_them(shape):
    purchases = tuple(Purchase(row, 2, f"S{row}") for row in range(1, 41))
    assert {f"S{row}" for row in range(1, 41)} <= set(words(Plan(40, 4, purchases), shape=shape))


@pytest.mark.parametrize("shape", [False, True])
def test_the_aisle_goes_on_with_the_numbers_of_the_road(shape):
    assert {"20", "21", "22", "23"} <= set(words(Plan(20, 3), shape=shape))


@pytest.mark.parametrize("name", ["<b>&</b>", '"/><g a="', "東京百貨店", "Булочная", "مخبز"])
def test_names_stay_text(name):
    plan = Plan(12, 2, (Purchase(3, 2, name),))
    assert words(plan, name).count(name) >= 2  # the masthead and the shop
    assert words(plan, shape=True).count(name) == 1


@pytest.mark.parametrize("board", ["market-town", "village"])
@pytest.mark.parametrize("room", [(352, 410), (382, 590), (590, 290)])
def test_a_piece_is_32_pixels_wide_on_a_phone(board, room):
    shapes = panels(bygones.new_game("my-wife-and-i", board=board).setup)[0].shapes
    assert max(s.unit * min(room[0] / s.width, room[1] / s.height) for s in shapes) >= 32


@pytest.mark.parametrize(("road", "aisle"), LENGTHS[::3] + LENGTHS[-3:])
def test_the_streets_of_any_board_hold_every_square_in_order(road, aisle):
    town = panels(setup_of(Plan(road, aisle)))[0]
    for shape in town.shapes:
        assert [spot.id for spot in shape.spots] == [spot.id for spot in town.spots]
        areas = [
            Area(s.x - s.width / 2, s.y - s.height / 2, s.x + s.width / 2, s.y + s.height / 2)
            for s in shape.spots
        ]
        assert not any(overlap(*both) for both in combinations(areas, 2))
        assert all(
            0 < a.left < a.right < shape.width and 0 < a.top < a.bottom < shape.height
            for a in areas
        )
        lane = [spot for spot in shape.spots if spot.id.endswith("l0")]
        for one, next_one in pairwise(lane):  # along the street, or down into the next
            assert (abs(one.x - next_one.x), one.y < next_one.y) in [(SQUARE, False), (0, True)]


def on_the_wheel(tokens, **options):
    game = played("my-wife-and-i", tokens, **options)
    pieces = scene(game.setup, game.view(0)).pieces
    return [piece.look for piece in pieces if piece.panel == "wheel"][:-1]


def test_the_wheel_shows_the_opening_spin_that_is_to_be_played():
    assert on_the_wheel("5/1 4/2") == ["red-H", "red-W", "5", "1"]
    assert on_the_wheel("5/1 4/2 H5,W1") == ["blue-H", "blue-W", "4", "2"]
    assert on_the_wheel("1/3 5/2", players=4) == ["blue-H", "5", "2"]
    assert on_the_wheel("1/3 5/2 H5", players=4) == ["red-H", "1", "3"]


def test_an_aisle_of_one_lane_is_one_square_that_partners_share():
    setup = setup_of(Plan(12, 2), aisle_lanes="one")
    view = Game(setup).view(0)
    view["pieces"] |= {"red-H": "r13l0", "red-W": "r13l1"}
    town, (husband, _, wife, *_) = panels(setup)[0], scene(setup, view).pieces
    for drawing in town, *town.shapes:
        assert len({(s.x, s.y) for s in drawing.spots if s.id.startswith("r13")}) == 1
    assert SQUARE / 2 < math.dist((husband.x, husband.y), (wife.x, wife.y)) < SQUARE


def test_the_pointer_rests_in_the_sector_of_the_pair_spun():
    game = played("my-wife-and-i", "5/3")
    pointer = scene(game.setup, game.view(0)).pieces[-1]
    # Inner 3 spans 120 to 180 degrees, and outer 5 is its fifth sector of ten degrees.
    assert (pointer.id, pointer.angle) == ("pointer", 165)


def test_partners_on_one_square_can_both_be_seen():
    game = bygones.new_game("my-wife-and-i")
    view = game.view(0)
    view["pieces"] |= {"red-H": "r42l0", "red-W": "r42l0"}
    drawn = scene(game.setup, view)
    places = [(piece.x, piece.y) for piece in drawn.pieces if piece.panel == "town"]
    assert all(math.dist(*both) > SQUARE / 2 for both in combinations(places, 2))
    assert drawn.notes == ["6 to go", "90 to go"]  # the house begins on row 45
