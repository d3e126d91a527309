from bygones.games.pa_ka.display.drawing import scene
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
    assert drawn(other, hands="open").notes[1] == "holds 3 3 3 3 4 4 4 4"


def test_the_spinner_in_play_tells_the_length_and_points_at_it():
    shown = drawn(DEAL + "s4 =3")
    assert "ROW OF 3" in shown.marks["spinners"]
    assert "USED" not in shown.marks["spinners"]
    assert next(piece.angle for piece in shown.pieces if piece.id == "pointer-4") == 225


def test_a_row_is_laid_scored_on_the_pad_and_its_spinner_marked_used():
    shown = drawn(DEAL + "s4 =3 a1-c1")
    assert looks(shown, "layout-0") == ["6", "1", "9"]
    assert shown.marks["spinners"].count("USED") == 1
    assert shown.sheets[0].rows == [["1", "16", ""], ["Total", "16", "0"]]
