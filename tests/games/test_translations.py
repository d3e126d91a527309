"""Triple Junction and PA-KA in German and Spanish."""

import re
from xml.etree import ElementTree

import pytest

import bygones
from bygones.core.languages import languages, speaking
from bygones.core.play import story
from bygones.core.sentences import Sentence, Voice, tell
from tests.games.test_voices import NAMES, TABLES, all_that_is_said, entries
from tests.helpers import play_randomly, played

A_LINE = "triple-junction", "a7 b2 g7 b6 d1 g4 c5 xd1 xg4", 3
A_ROW = "pa-ka", "+5 +9 +9 +6 +7 +8 +2 +0 " * 2 + "s5 =3 c3-e3", 2


@pytest.mark.parametrize(
    ("code", "table", "you", "entry"),
    [
        (
            "de",
            A_LINE,
            1,
            "Ann setzt einen Stein auf c5. Das schließt eine Mühle. "
            "Du verlierst den Stein auf d1. Cy verliert den Stein auf g4.",
        ),
        (
            "es",
            A_LINE,
            0,
            "Colocas una ficha en c5. Eso cierra un molino. "
            "Bob pierde la ficha de d1. Cy pierde la ficha de g4.",
        ),
        ("de", A_ROW, 0, "Du drehst eine 3 von 5. Die Plättchen 5, 9 und 9 bringen 23 Punkte."),
        ("es", A_ROW, 1, "Ann saca un 3 de 5. Las fichas 5, 9 y 9 suman 23 puntos."),
    ],
)
def test_a_turn_is_told_in_the_right_person(code, table, you, entry):
    name, tokens, players = table
    with speaking(languages()[code]):
        assert list(entries(played(name, tokens, players=players), you))[-1][0] == entry


@pytest.mark.parametrize(
    ("code", "you", "prompt"),
    [
        ("de", 0, "Du bist dran: Nimm Bob einen Stein weg."),
        ("de", 1, "Ann ist dran und nimmt dir einen Stein weg."),
        ("es", 0, "Te toca: captura una de las fichas de Bob."),
        ("es", 1, "Le toca a Ann capturar una de tus fichas."),
    ],
)
def test_a_prompt_has_the_right_person_for_both_players(code, you, prompt):
    position = played("triple-junction", "a7 b2 b6 d1 c5").timeline.position()
    with speaking(languages()[code]):
        assert tell(story.prompt(position), Voice(NAMES, you)) == prompt


def test_a_drawing_that_is_kept_follows_the_language():
    setup = bygones.new_game("pa-ka").setup
    for code, pool in ("de", "VORRAT"), ("en", "POOL"), ("es", "POZO"):
        with speaking(languages()[code]):
            rack = next(panel for panel in setup.box.drawing.panels(setup) if panel.id == "rack")
        assert list(ElementTree.fromstring(f"<g>{rack.backdrop}</g>").itertext()) == [pool]


def untranslated(text):
    """The words in it that no catalogue has, as they are plain text or a template made by code."""
    if isinstance(text, list):
        return [words for item in text for words in untranslated(item)]
    if not isinstance(text, Sentence):
        return re.findall("[A-Za-z]{2,}", text) if isinstance(text, str) else []
    is_known = text.template in languages()["de"].messages
    own = [] if is_known else untranslated(re.sub("{.*?}", "", text.template))
    return own + untranslated(list(text.arguments.values()))


@pytest.mark.parametrize(
    ("name", "players", "options"), [table for table in TABLES if table[0] != "my-wife-and-i"]
)
def test_all_that_is_said_in_a_game_comes_from_the_catalogues(name, players, options):
    game = play_randomly(bygones.new_game(name, players, **options), seed=players, tokens=100)
    assert untranslated([text for text, _ in all_that_is_said(game, players)]) == []
