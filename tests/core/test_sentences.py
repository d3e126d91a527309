"""Templates, told in each voice and language."""

import pytest

from bygones.core.languages import Language, speaking
from bygones.core.sentences import Voice, Who, merged, paragraph, say, tell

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


def speaking_as(code, messages):
    language = Language(f"{code}-XA")
    language.messages = messages
    return speaking(language)


@pytest.mark.parametrize(
    ("seats", "voice", "told"),
    [
        (RED, None, "Red schlägt den Stein von Red."),
        (RED, Voice(NAMES, 0), "Du schlägst deinen Stein."),
        (BOTH, Voice(NAMES), "Ann und {Bob} schlagen den Stein von Ann und {Bob}."),
        (BOTH, Voice(NAMES, 1), "Du und Ann schlagt den Stein von dir und Ann."),
    ],
)
def test_a_translation_has_a_form_for_each_person(seats, voice, told):
    english = "{Seats} {seats:takes|take} {seats:'s} man."
    german = (
        "{Seats} {seats:you=schlägst|you-and=schlagt|one=schlägt|other=schlagen} "
        "{seats:you=deinen Stein|you-and=den Stein von dir und #|other=den Stein von {seats}}."
    )
    with speaking_as("de", {english: german, "you": "du"}):
        sentence = say(english, seats=seats)
        assert tell(sentence, voice) == told
    assert sentence.endswith(" man.")


def test_plurals_lists_and_numbers_are_the_languages_own():
    polish = {
        "{n} a": "{n:one=# pion|few=# piony|other=# pionów}",
        "{n:,.1f} {x:or}": "{n:,.1f}; {x:or}",
    }
    with speaking_as("pl", polish):
        told = [tell(say("{n} a", n=n)) for n in (1, 22, 12)]
        assert tell(say("{n:,.1f} {x:or}", n=0.5, x=["a", "b", "c"])) == "0,5; a, b lub c"
    assert told == ["1 pion", "22 piony", "12 pionów"]


def test_a_form_goes_by_an_exact_number_or_word():
    template = "{Piece:wife=she|other=he} spins {n:8=an #|other=a #}"
    assert [say(template, piece=p, n=n) for p, n in (("wife", 8), ("#", 1))] == [
        "She spins an 8",
        "He spins a 1",
    ]


def test_only_like_clauses_merge():
    takes = [
        say("{mover} takes {men}", mover=m, men=[p]) for m, p in zip("AAB", "xyz", strict=True)
    ]
    assert merged([*takes, "stops"]) == ["A takes x and y", "B takes z", "stops"]
