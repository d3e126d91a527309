"""Templates, told in each voice."""

import pytest

from bygones.core.sentences import Voice, Who, merged, paragraph, say, series, tell

RED, BOTH = Who((0,), ("Red",)), Who((0, 1), ("Red", "Blue"))
NAMES = ("Ann", "{Bob}")


@pytest.mark.parametrize(
    ("seats", "voice", "told"),
    [
        (RED, None, "Red wins, on Red's turn."),
        (RED, Voice(NAMES, 1), "Ann wins, on Ann's turn."),
        (RED, Voice(NAMES, 0), "You win, on your turn."),
        (BOTH, Voice(NAMES), "Ann and {Bob} win, on Ann and {Bob}'s turn."),
        (BOTH, Voice(NAMES, 1), "You and Ann win, on your turn."),
    ],
)
def test_seats_are_named_and_verbs_agree(seats, voice, told):
    sentence = say("{Seats} {seats:wins|win}, on {seats:'s} turn.", seats=seats)
    assert tell(paragraph([sentence, ""]), voice) == told


@pytest.mark.parametrize(("tiles", "told"), [(1, "a tile"), (0, "0 tiles"), (["", ""], "2 tiles")])
def test_a_count_picks_its_word(tiles, told):
    assert say("{tiles:a tile|# tiles}", tiles=tiles) == told


def test_only_like_clauses_merge():
    takes = [
        say("{mover} takes {men}", mover=m, men=[p]) for m, p in zip("AAB", "xyz", strict=True)
    ]
    assert series(merged([*takes, "stops"])) == "A takes x and y, B takes z, and stops"
