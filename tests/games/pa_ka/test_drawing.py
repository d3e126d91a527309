import math
from itertools import combinations

from bygones.games.pa_ka.display.drawing import panels, scene
from tests.games.pa_ka.tables import dealt, miss_turns, spun
from tests.helpers import played

DEAL = "+6 +1 +9 +1 +8 +6 +7 +0 +2 +2 +2 +2 +3 +3 +3 +3 "


def drawn(tokens, seat=0, **options):
    game = played("pa-ka", tokens, **options)
    return scene(game.setup, game.view(seat))


def looks(shown, panel):
    return [piece.look for piece in shown.pieces if piece.panel == panel]


def test_the_rack_shows_a_seat_its_own_tiles_and_a_spectator_only_backs():
    assert "".join(looks(drawn(DEAL), "rack")) == "01166789"
    assert "".join(looks(drawn(DEAL, seat=1), "rack")) == "22223333"
    assert looks(drawn(DEAL, seat=None), "rack") == ["back"] * 8
    assert ">84<" in drawn(DEAL).marks["rack"]


def test_a_rivals_hand_makes_no_difference_unless_hands_are_open():
    other = DEAL.replace("+2", "+4")
    assert drawn(DEAL) == drawn(other)
    assert drawn(other, hands="open").notes[1] == "holds 33334444"


def test_the_spinner_in_play_tells_the_length_and_points_at_it():
    shown = drawn(DEAL + "s4 =3")
    assert looks(shown, "spinners")[6:] == ["spun-3"]
    assert next(piece.angle for piece in shown.pieces if piece.id == "pointer-4") == 225


def test_a_row_is_laid_scored_on_the_pad_and_its_spinner_marked_used():
    shown = drawn(DEAL + "s4 =3 a1-c1")
    assert looks(shown, "layout-0") == ["6", "1", "9"]
    assert looks(shown, "spinners")[6:] == ["used-red"]
    assert shown.sheets[0].rows == [["1", "16", ""], ["Total", "16", "0"]]


def test_the_pad_has_a_total_for_each_round_and_the_tiles_left_in_hand():
    game = miss_turns(dealt("00002222", "44446666", leftover="minus"), 12)
    spent = "−3 − 4 − 5 − 6 − 7 − 8 = −33"
    assert scene(game.setup, game.view(0)).sheets[0].rows == [
        ["1", spent, spent],
        ["Left in hand", "−8", "−40"],
        ["Total", "−41", "−73"],
    ]
    assert game.events()[-2].text == "Blue loses 40 for the tiles left in hand."


def test_the_best_rows_bear_their_scores_for_their_player_alone():
    # On these stairs 5, 6, 7 is the only row of three that the hand can make, in many places.
    game = spun(3, hand="00005667")
    assert scene(game.setup, game.view(0)).marks["layout-0"].count(">18<") == 3
    assert not scene(game.setup, game.view(None)).marks["layout-0"]


def test_no_spinner_is_too_near_its_neighbour_for_a_ring():
    spinners = panels(played("pa-ka", "").setup)[-1]
    for shape in spinners, *spinners.shapes:
        for one, other in combinations(shape.spots, 2):
            assert math.dist((one.x, one.y), (other.x, other.y)) > 1.2 * one.width
