import math
from itertools import combinations, pairwise, product
from xml.etree import ElementTree

import pytest

import bygones
from bygones.core.boards import Board
from bygones.core.box.registry import find_box
from bygones.core.drawing import svg
from bygones.games.my_wife_and_i.board import Plan, Purchase
from bygones.games.my_wife_and_i.display.drawing import page, scene
from bygones.games.my_wife_and_i.display.drawing.route import (
    HOUSE,
    SQUARE,
    START_LENGTH,
    find_route,
)
from bygones.games.my_wife_and_i.display.drawing.town import Town
from tests.helpers import played

LENGTHS = [*product((1, 2, 5, 12, 23, 39, 40, 41, 77), (1, 4, 9)), (1, 40), (200, 1), (200, 40)]


def overlap(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    return across > 0 and down > 0


def words(plan, name="Town"):
    panel = page.panel(Board(find_box("my-wife-and-i"), name, plan), "")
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


def test_shops_with_no_room_for_a_building_are_named_on_their_squares():
    purchases = tuple(Purchase(row, 2, f"S{row}") for row in range(1, 41))
    assert {f"S{row}" for row in range(1, 41)} <= set(words(Plan(40, 4, purchases)))


@pytest.mark.parametrize("name", ["<b>&</b>", '"/><g a="', "東京百貨店", "Булочная", "مخبز"])
def test_names_stay_text(name):
    assert words(Plan(12, 2, (Purchase(3, 2, name),)), name).count(name) == 2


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
    assert drawn.notes == ["in the aisle", "at START"]
