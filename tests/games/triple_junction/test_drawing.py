from itertools import product
from xml.etree import ElementTree

from bygones.core.drawing.style import in_ink
from bygones.core.play.showing import picture
from bygones.core.seats import COLOURS
from bygones.games.triple_junction.display.drawing import panels, scene
from bygones.games.triple_junction.display.drawing.lines import thread
from bygones.games.triple_junction.geometry import LINES
from tests.games.triple_junction.diagrams import arranged
from tests.games.triple_junction.test_rules import FOUR_SEATS
from tests.helpers import play, played


def drawn(tokens, **options):
    game = played("triple-junction", tokens, **options)
    return scene(game.setup, game.view(0))


def numbers(tokens, **options):
    game = played("triple-junction", tokens, **options)
    texts = ElementTree.fromstring(picture(game.setup, game.view(0))).itertext()
    return sorted(int(text) for text in texts if text.isdigit())


def test_men_leave_the_hand_for_the_board():
    shown = drawn("a7 b2 d7")
    spots = [piece.spot for piece in shown.pieces]
    assert sorted(spots) == ["a7", "b2", "d7", *["hand-0"] * 7, *["hand-1"] * 8]
    assert shown.notes == ["7 in hand", "8 in hand"]


def test_a_used_line_is_on_the_board_and_in_words():
    assert not drawn("a7 b2 d7 d2").marks["board"]
    shown = drawn("a7 b2 d7 d2 g7")
    assert shown.marks["board"] == "".join(thread(("a7", "d7", "g7"), "red")[:2])
    assert shown.sheets[0].rows == [("Red", "a7–d7–g7"), ("Blue", "None yet")]


def test_a_bent_line_is_on_its_own_players_chart():
    game = played("triple-junction", "a7 b2 d7 d2 d6", bent="yes")
    shown = scene(game.setup, game.view(0))
    assert [panel.seat for panel in panels(game.setup)] == [None, 0, 1]
    assert [bool(shown.marks[chart]) for chart in shown.aside] == [True, False]


def test_men_that_stay_look_beaten():
    game = play(
        arranged(FOUR_SEATS.replace("B . B", "B . ."), (0,) * 4, beaten="stay"), "g4-g7 xb6"
    )
    looks = [piece.look for piece in scene(game.setup, game.view(0)).pieces]
    assert (looks.count("blue-beaten"), looks.count("blue")) == (2, 0)


def test_every_line_of_every_player_looks_different_without_colour():
    threads = {in_ink("".join(thread(*each)[:2])) for each in product(LINES, COLOURS)}
    assert len(threads) == 96 * 4


def test_numbers_show_only_when_scoring_and_no_man_hides_one():
    coordinates = list(range(1, 8))
    assert numbers("d2") == coordinates
    assert numbers("d2", target=100) == sorted([*coordinates, *range(1, 25), 20, 100])
