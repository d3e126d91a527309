"""The catalogues are whole, and all that a player reads comes from them."""

import html
import random
import re
import runpy
from pathlib import Path

import pytest
from fpdf.svg import SVGObject

import bygones
from bygones.bots.hints import reason_for
from bygones.bots.review import review
from bygones.core.box.registry import find_box
from bygones.core.languages import LOCALES, languages, speaking
from bygones.core.sentences import tell
from bygones.core.setup import Setup
from bygones.core.workshop import drafts
from bygones.printing.document import Document
from bygones.printing.handout import make_handout
from bygones.printing.kit import make_kit
from bygones.printing.letters import Letters
from tests.helpers import GAMES, play_randomly
from tests.server.clients import HERE, LINK, Club, Device, bot, create, join
from tests.service.local import Local

SCRIPT = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "languages.py"))
PSEUDO = "en-XA"
ENGLISH_WORD = re.compile(r"\b(?!and\b)(?=[a-z]*[aeiou])[a-z]{3,}\b", re.I)
"""The pseudo-language accents every vowel. Its lists are CLDR's English ones, with "and"."""
NOT_FOR_READING = {
    *("id", "secret", "invitation", "commitment", "rematch", "next_table", "token", "tokens"),
    *("view", "rules", "options", "position", "blank", "record", "tags", "boards", "url"),
    *("source_url", "best", "line", "best_line", "grade", "values"),
}


@pytest.fixture(scope="module")
def messages():
    return SCRIPT["extracted"]()


@pytest.fixture(scope="module")
def pseudo(messages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    SCRIPT["write_pseudo"](folder, messages)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BYGONES_LOCALES", str(folder))
        languages.cache_clear()
        yield languages()[PSEUDO]
    languages.cache_clear()


@pytest.fixture
def server():
    with Local() as local:
        yield local


@pytest.mark.parametrize("code", ["de", "es"])
def test_no_message_is_missing_or_stale_or_has_other_arguments(messages, code):
    assert list(SCRIPT["faults"](LOCALES / code, messages)) == []


def test_each_kind_of_fault_is_found(tmp_path):
    written = {"Old.": "Alt.", "{Mover} wins.": "{Who} gewinnt.", "Fine.": "Gut."}
    SCRIPT["write"](tmp_path / "de" / "table.po", {one: [] for one in written}, written.get)
    wanted = {"table": {"{Mover} wins.": [], "Fine.": [], "New.": []}}
    assert list(SCRIPT["faults"](tmp_path / "de", wanted)) == [
        "de/table.po: stale: 'Old.'",
        "de/table.po: its arguments must be ['mover']: '{Who} gewinnt.'",
        "de/table.po: missing: 'New.'",
    ]


def texts_in(value):
    """Of JSON. A lower-case word that stands alone is taken for a code."""
    if isinstance(value, dict):
        yield from texts_in([one for key, one in value.items() if key not in NOT_FOR_READING])
    elif isinstance(value, list):
        for one in value:
            yield from texts_in(one)
    elif isinstance(value, str) and value.startswith("<"):
        yield from map(html.unescape, re.findall(">([^<]+)<", value))
    elif isinstance(value, str) and (" " in value or value[:1].isupper()):
        yield value


def plain_english(texts):
    """Names stay as they are: the games', as their boxes print them, and those on their boards."""
    names = {"Bygones", "TRIPLE", "THE NUMBERS GAME", "ABCD", "DCBA"}
    for box in map(find_box, GAMES):
        names |= {box.about.TITLE, *texts_in(list(map(drafts.draft_of, drafts.shipped(box))))}
    known = "|".join([r"https?://\S+", *map(re.escape, sorted(names, key=len, reverse=True))])
    return sorted({one for one in texts if ENGLISH_WORD.search(re.sub(known, "", one, flags=re.I))})


@pytest.mark.parametrize("game", GAMES)
def test_no_plain_english_is_in_the_books_and_tools(pseudo, server, game):
    setup, draft = {"game": game, "players": 4}, drafts.draft_of(drafts.shipped_as(find_box(game)))
    asked = [
        *((path, None) for path in ("games", "findings")),
        *((f"games/{game}/{part}", None) for part in ("guide", "workshop")),
        *((path, setup) for path in ("rulebook", "setups", "analysis", "analysis/panels")),
        ("analysis", setup | {"tokens": ["?"]}),
        ("setups", setup | {"players": 5}),
        ("workshop/check", setup | {"draft": draft | {"name": "x" * 99}}),
    ]
    answers = [
        server.http.request("POST" if body else "GET", f"{path}?language={PSEUDO}", json=body)
        for path, body in asked
    ]
    assert [answer.status_code for answer in answers] == [200] * 8 + [400, 400, 200]
    catalogue, *others = (answer.json() for answer in answers)
    ours = next(one for one in catalogue["games"] if one["id"] == game)
    assert plain_english(texts_in([ours, others])) == []


@pytest.mark.parametrize("game", GAMES)
def test_no_plain_english_is_heard_at_a_table(pseudo, server, game):
    ticket, rng = create(server, game, [HERE, LINK, bot(), bot()], hints=True), random.Random(1)
    tickets = ticket, join(server, ticket), {"id": ticket["id"]}
    with Club(server, server) as club:
        host, guest, _ = club.devices = [Device(server, one, language=PSEUDO) for one in tickets]
        for _ in range(30):
            for device in host, guest:
                if device.synced().awaited:
                    device.try_move(rng.choice(find_box(game).notation.TOKENS))
                if device.synced().awaited:
                    device.act(rng)
        host.do("chat", text="1")
        for kind in "takeback", "draw", "resign":
            host.ask("preview", kind=kind)
            host.ask("propose", kind=kind)
            if proposal := guest.synced().table["proposal"]:
                guest.do("answer", proposal=proposal["number"], accept=True)
        heard = [device.synced().heard for device in club.devices]
    assert host.length > 40
    heard.append(server.http.get(f"tables/{ticket['id']}?language={PSEUDO}").json())
    assert plain_english(texts_in(heard)) == []


@pytest.mark.parametrize("name", GAMES)
def test_no_plain_english_is_in_advice(pseudo, name):
    game = play_randomly(bygones.new_game(name), 1, tokens=60)
    found = review(game, nodes=300)
    reasons = [reason_for(game.copy(one.number), one.token) for one in found.decisions]
    assert reasons
    with speaking(pseudo):
        assert plain_english([*map(tell, reasons), *texts_in(found.as_json())]) == []


@pytest.mark.parametrize("game", GAMES)
def test_no_plain_english_is_on_paper(pseudo, monkeypatch, game):
    printed, printable = [], Letters.printable
    monkeypatch.setattr(
        Letters, "printable", lambda self, text: printed.append(text) or printable(self, text)
    )
    no_shapes = SVGObject("<svg xmlns='http://www.w3.org/2000/svg'/>")  # reading them is slow
    monkeypatch.setattr("bygones.printing.document.SVGObject", lambda _: no_shapes)
    monkeypatch.setattr(Document, "output", lambda _: b"")  # and so is embedding the fonts
    with speaking(pseudo):
        made = make_kit(Setup.of(game, 4)), make_handout(Setup.of(game, 4), url="https://a.example")
    assert [one.missing for one in made] == ["", ""]
    assert len(printed) > 100
    assert plain_english(map(html.unescape, printed)) == []


def test_two_people_at_a_table_each_read_a_stored_notice_in_their_own_language(server):
    record = '[Game "triple-junction"]\n1. d6 (d7) f4'
    ticket = create(server, seats=[HERE, LINK], record=record)
    with (
        Device(server, ticket, language="de") as host,
        Device(server, join(server, ticket), language="es") as guest,
    ):
        assert host.synced().told[0].startswith("Nur die Hauptvariante wird gelesen")
        assert guest.synced().told[0].startswith("Solo se lee la línea principal")
        guest.do("propose", kind="resign")
        assert host.synced().table["result"]["text"] == "Du gewinnst: Blau hat aufgegeben."
        assert guest.synced().table["result"]["text"] == "Gana Rojo: abandonaste."


def test_the_fonts_of_paper_have_every_letter_of_german_and_spanish():
    letters = Letters()
    for code in "de", "es":
        letters.printable("".join(languages()[code].messages.values()))
    assert letters.missing == ""
