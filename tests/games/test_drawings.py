"""What the page, the paper kit and notebooks rely on in every game's drawing."""

import re
from xml.etree import ElementTree

import pytest

import bygones
from bygones.core.drawing.style import in_ink
from bygones.core.play.showing import gestures, picture
from tests.helpers import GAMES, TABLES, play_randomly

VARIANTS = [
    *((game, players, {}) for game, players in TABLES),
    ("my-wife-and-i", 2, {"board": "village"}),
    ("triple-junction", 4, {"bent": "yes", "target": 500, "removal": "no"}),
    ("triple-junction", 2, {"bent": "yes", "diagonals": "none", "reuse": "once-ever"}),
    ("my-wife-and-i", 2, {"board": "village", "aisle_lanes": "one", "purchases": "turns"}),
    ("triple-junction", 3, {"bent": "yes", "beaten": "stay", "target": 900}),
    ("pa-ka", 3, {"layouts": "DBA", "hands": "open", "spinners": "shared"}),
]


def panels_of(game):
    return game.setup.box.drawing.panels(game.setup)


@pytest.mark.parametrize(("name", "players", "options"), VARIANTS)
def test_all_that_a_game_names_is_in_its_drawing(name, players, options):
    game = bygones.new_game(name, players, **options)
    panels = {panel.id: panel for panel in panels_of(game)}
    spots = {spot.id: spot for panel in panels.values() for spot in panel.spots}
    for step in range(300):
        view = game.view([None, 0, players - 1][step % 3])
        scene = game.setup.box.drawing.scene(game.setup, view)
        pieces = {piece.id for piece in scene.pieces}
        assert len(pieces) == len(scene.pieces)
        assert {scene.main, *scene.tray, *scene.aside} == set(panels)
        assert set(scene.marks) <= {s.id for p in panels.values() for s in (p, *p.shapes)}
        assert len(scene.notes) == players
        for piece in scene.pieces:
            assert piece.look in panels[piece.panel].looks
            assert piece.label
            for shape in panels[piece.panel].shapes:
                assert piece.look in shape.looks
                assert shape.id in piece.at or piece.spot in {spot.id for spot in shape.spots}
            if piece.spot:
                spot = spots[piece.spot]
                assert abs(piece.x - spot.x) < spot.width / 2
                assert abs(piece.y - spot.y) < spot.height / 2
        for event in game.events():
            assert set(event.path) <= spots.keys()
            assert event.piece in {"", *pieces}
        if game.to_move is None:
            break
        if game.to_move != bygones.CHANCE:
            codes = [game.setup.box.codes[token] for token in game.legal_moves()]
            for gesture in gestures(game.timeline.position(), codes):
                assert {*gesture.picks, *gesture.covers} <= spots.keys() | pieces
        play_randomly(game, step, 1)


@pytest.mark.parametrize(("name", "players", "options"), VARIANTS)
def test_a_picture_is_plain_svg_that_calls_itself_a_reconstruction(name, players, options):
    game = play_randomly(bygones.new_game(name, players, **options), 1, 60)
    root = ElementTree.fromstring(picture(game.setup, game.view(0)))
    tags = {element.tag.split("}")[1] for element in root.iter()}
    assert tags <= {"svg", "g", "path", "rect", "circle", "text"}
    assert not {"style", "id", "href"} & {key for element in root.iter() for key in element.attrib}
    assert "a reconstruction" in "".join(root.itertext()).lower()


@pytest.mark.parametrize(("name", "players", "options"), VARIANTS)
def test_a_picture_in_ink_has_only_black_and_white(name, players, options):
    game = play_randomly(bygones.new_game(name, players, **options), 1, 60)
    inked = picture(game.setup, game.view(0), ink=True)
    assert set(re.findall(r'(?:fill|stroke)="([^"]+)"', inked)) == {"#000", "#fff", "none"}


@pytest.mark.parametrize("name", ["my-wife-and-i", "triple-junction"])
def test_the_four_pieces_differ_without_their_colours(name):
    looks = panels_of(bygones.new_game(name, 4))[0].looks
    assert len({in_ink(look) for look in looks.values()}) == 4


@pytest.mark.parametrize("name", GAMES)
def test_every_spot_is_24_pixels_wide_on_a_phone(name):
    for panel in panels_of(bygones.new_game(name)):
        assert all(round(min(s.width, s.height) * 344 / panel.width) >= 24 for s in panel.spots)


def test_the_three_boards_leave_the_home_page_most_of_its_200_kb():
    mains = [panels_of(bygones.new_game(name))[0] for name in GAMES]
    assert sum(len(panel.backdrop.encode()) for panel in mains) < 45_000
