"""The game in German and Spanish, with the right person, number and gender."""

import pytest

import bygones
from bygones.core.languages import languages, speaking
from bygones.core.play import story
from bygones.core.play.showing import picture
from bygones.core.sentences import Voice, tell
from tests.games.my_wife_and_i.towns import board, town

NAMES = "Ann", "Bob", "Cy", "Di"


def heard(text, players, you):
    told = []
    for code in "de", "es":
        with speaking(languages()[code]):
            told.append(tell(text, Voice(NAMES[:players], you)))
    return told


@pytest.mark.parametrize(
    ("players", "you", "german", "spanish"),
    [
        (
            2,
            0,
            "Dein Mann landet daneben, also muss die Frau von Bob zurück zum START.",
            "Tu marido cae al lado, así que la esposa de Bob vuelve al INICIO.",
        ),
        (
            2,
            1,
            "Der Mann von Ann landet daneben, also muss deine Frau zurück zum START.",
            "El marido de Ann cae al lado, así que tu esposa vuelve al INICIO.",
        ),
        (
            4,
            0,
            "Du landest daneben, also muss Di zurück zum START.",
            "Caes al lado, así que Di vuelve al INICIO.",
        ),
        (
            4,
            3,
            "Ann landet daneben, also musst du zurück zum START.",
            "Ann cae al lado, así que vuelves al INICIO.",
        ),
    ],
)
def test_a_capture_is_told_to_each_side(players, you, german, spanish):
    game = town("RW=10.0 BW=4.1", "4/1 H4" if players == 4 else "4/1 H4,W1", players=players)
    assert heard(game.events()[1].text, players, you) == [german, spanish]


@pytest.mark.parametrize(
    ("you", "german", "spanish"),
    [
        (2, "Du und Ann könnt", "Ann y tú no pueden"),
        (1, "Ann und Cy können", "Ann y Cy no pueden"),
    ],
)
def test_a_couple_of_players_is_plural(you, german, spanish):
    stuck = town("RH=20.0 RW=24.0", "6/6 pass", players=4).events()[-1].text
    assert heard(stuck, 4, you) == [
        f"{german} den Glückspasch nicht nutzen.",
        f"{spanish} usar el doble de la suerte.",
    ]


def test_a_prompt_declines_the_piece_and_lists_its_counts():
    prompt = story.prompt(town("RW=24.0 RH=22.0", "1/2").timeline.position())
    assert heard(prompt, 2, 0) == [
        "Du bist dran: Zieh deinen Mann 2 oder 3 vor.",
        "Te toca: avanza 2 o 3 con tu marido.",
    ]


def test_our_shops_are_translated_and_a_users_are_not():
    own = board('purchases = [{row = 3, gain = 1, shop = "Grocer"}]')
    ours, theirs = (town("", "3/1 H3", players=4, board=b).events()[1] for b in ("village", own))
    assert heard(ours.text, 4, 0) == [
        "Krämer: Du darfst 2 Felder weiter.",
        "Abarrotes: ganas 2 casillas.",
    ]
    assert heard(theirs.text, 4, 1) == [
        "Grocer: Ann darf ein Feld weiter.",
        "Grocer: Ann gana una casilla.",
    ]


def test_the_board_is_drawn_anew_for_each_language():
    game = bygones.new_game("my-wife-and-i", board="village")
    for code, words in (
        ("en", ("CUSTOM HOUSE", "Village", "Grocer", "W")),
        ("de", ("ZOLLHAUS", "Dorf", "Krämer", "F")),
        ("es", ("ADUANA", "Aldea", "Abarrotes", "E")),
    ):
        with speaking(languages()[code]):
            drawn = picture(game.setup, game.view(0))
        assert [word for word in words if f">{word}<" not in drawn] == []
