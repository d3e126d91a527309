import numpy as np
import pytest

import bygones
from bygones.adapters.observations import observation, split
from bygones.core.box import Box
from tests.games.pa_ka.tables import dealt, play
from tests.helpers import played

bygones.register_game("pig", "pig")


def seen(game, seat):
    """The entries of each section that are not 0, by index."""
    return {
        name: {
            at if part.ndim > 1 else at[0]: pytest.approx(float(number))
            for at, number in np.ndenumerate(part)
            if number
        }
        for name, part in split(game, observation(game, seat)).items()
    }


def test_triple_junction_from_the_second_seat():
    # Red has made the top line, and is about to remove a man. a7 is point 0, and g1 is 23.
    sections = seen(played("triple-junction", "a7 a1 d7 g1 g7"), 1)
    assert sections["men"] == dict.fromkeys([(0, 21), (0, 23), (1, 0), (1, 1), (1, 2)], 1)
    assert sections["hands"] == {0: 7 / 9, 1: 6 / 9}
    assert (sections["turn"], sections["victim"]) == ({1: 1}, {0: 1})
    assert [seat for seat, _ in sections["used"]] == [1]


def test_my_wife_and_i_from_blue():
    # Blue spun the higher outer number and has played; Red is to play its opening 2/1.
    # Row 3 has a purchase spot of 2.
    game = played("my-wife-and-i", "2/1 3/1 H3,W1", board="village")
    sections, rows = seen(game, 1), game.setup.plan.last_row
    assert sections["spin"] == {(0, 1): 1, (1, 0): 1}
    assert sections["squares"] == dict.fromkeys([(0, 5, 1), (1, 1, 1), (2, 0, 0), (3, 0, 0)], 1)
    assert sections["progress"] == {0: 5 / rows, 1: 1 / rows}
    assert (sections["seat"], sections["turn"], sections["direction"]) == ({1: 1}, {1: 1}, {0: -1})


def test_pa_ka_from_the_second_seat():
    game = play(dealt("01234567", "99999999"), "s3 =2 b1-c1 +5 +5 s6 =4")
    sections = seen(game, 1)
    assert sections["hands"] == {(0, 9): 1}
    assert sections["covered"] == {(1, 0, 1): 1, (1, 0, 2): 1}
    assert sections["matched"] == {(row, 9 - row): 1 for row in range(10)}
    assert sections["digits"][2, 1] == 3 / 9
    assert sections["used"] == {(0, 3): 1, (1, 0): 1}
    assert (sections["spinner"], sections["spun"]) == ({3: 1}, {3: 1})
    assert (sections["scores"], sections["pool"]) == ({1: 3 / 450}, {0: 0.82})


def test_open_hands_are_observed():
    assert seen(dealt("11111111", "22222222", hands="open"), 0)["hands"] == {(0, 1): 1, (1, 2): 1}


def test_a_game_without_the_part_is_observed_as_its_state():
    sections = seen(played("pig", "roll =5 hold roll =3"), 1)
    assert (sections["seat"], sections["scores"], sections["at_stake"]) == ({1: 1}, {0: 5}, {0: 3})


@pytest.mark.parametrize("own_part", [True, False])
def test_hidden_tiles_do_not_show(own_part, monkeypatch):
    if not own_part:
        has = Box.has
        monkeypatch.setattr(Box, "has", lambda box, part: part != "observation" and has(box, part))
    one, other = (dealt("01234567", hand) for hand in ("99999999", "01010101"))
    assert (observation(one, 0) == observation(other, 0)).all()
    assert (observation(one, 1) != observation(other, 1)).any()
    assert one.view(1)["hands"][1] == [9] * 8


def test_only_a_seat_can_observe():
    with pytest.raises(bygones.BygonesError, match="there is no seat 2"):
        observation(bygones.new_game("pa-ka"), 2)
