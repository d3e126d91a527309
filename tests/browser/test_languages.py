"""Each reader's own language, and the two pseudo-languages that find what a translation would."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE, overflows
from tests.browser.online import DUEL
from tests.browser.playing import (
    centre,
    misfits,
    open_table,
    piece,
    plaque,
    position,
    press,
    prompt,
    resize,
    tap,
    target,
)
from tests.browser.test_fit import SIZES, under_way
from tests.helpers import GAMES

_ALL_WORDS = """() => {
  const shown = [...document.querySelectorAll("body *:not(noscript, style, code, [lang])")];
  const texts = (it) => [...it.childNodes].flatMap((node) => node.nodeType === 3 ? node.data : []);
  const told = (it) => ["aria-label", "placeholder", "alt"].map((name) => it.getAttribute(name));
  return shown.flatMap((it) => [...texts(it), ...told(it)]).filter(Boolean);
}"""
_TITLES = "Bygones|My Wife and I|Triple|Junction|PA-KA|The Numbers Game"
_NAMES = re.compile(rf"{_TITLES}|Margaret|ABCD|DCBA|\b([a-j]\d*|and|or)\b", re.IGNORECASE)
"""With the points of a board, and CLDR's own words for lists."""


def plain_english(page):
    """Under en-XA no translated word has a bare vowel."""
    texts = page.evaluate(_ALL_WORDS)
    return sorted({text for text in texts if re.search("[aeiou]", _NAMES.sub("", text), re.I)})


def open_menu(page):
    page.locator(".tools > .tool").click()


def test_no_plain_english_is_on_the_way_to_a_game(visit):
    page = visit(locale="en-XA", **SMALL_PHONE)
    page.locator(".ways-in button").nth(1).click()
    expect(page.locator(".way-in")).to_have_count(2)
    assert (plain_english(page), overflows(page)) == ([], False)
    for game in GAMES:
        page.evaluate(f"location.hash = '#/new/{game}'")
        expect(page).to_have_url(re.compile(f"{game}\\?players"))
        expect(page.locator(".finish .primary")).to_be_in_viewport(ratio=1)
        assert (plain_english(page), overflows(page)) == ([], False)


@pytest.mark.parametrize("game", GAMES)
def test_a_table_has_no_plain_english_and_fits_with_longer_words(visit, server, game):
    page = open_table(visit, server, under_way(game, 4), locale="en-XA")
    for size in SIZES:
        resize(page, *size)
        assert misfits(page) == [], size
    open_menu(page)
    assert plain_english(page) == []


def test_from_right_to_left_the_page_mirrors_and_the_board_does_not(visit, server):
    wish = position("triple-junction", "a7")
    page = open_table(visit, server, wish, locale="ar-XB", **SMALL_PHONE)
    assert centre(plaque(page, 0))[0] > centre(plaque(page, 1))[0]
    assert centre(piece(page, "man-0-a7"))[0] < centre(target(page, "g7"))[0]
    assert misfits(page) == []
    tap(page, "g1")
    assert centre(piece(page, "man-1-g1")) > centre(target(page, "d1"))


def test_two_at_one_table_each_read_their_own_and_can_change_it_in_mid_game(visit, server):
    host = open_table(visit, server, DUEL, locale="de-AT", **SMALL_PHONE)
    guest = visit(host.get_by_label("Link zum Mitspielen").input_value(), locale="es-MX")
    press(guest, "Sentarme")
    expect(prompt(host)).to_contain_text("Du bist dran")
    tap(host, "a7")
    expect(prompt(guest)).to_contain_text("Te toca")

    press(host, "Mehr")
    press(host, "Sprache")
    expect(host.get_by_role("dialog")).to_contain_text("KI-Modell")
    host.locator("button[lang=en]").click()
    expect(host.get_by_role("button", name="Take back")).to_be_visible()
    tap(guest, "b2")
    expect(prompt(host)).to_contain_text("Your turn")
    expect(guest.get_by_role("button", name="Deshacer")).to_be_visible()


def test_notifications_are_offered_in_every_language(visit, server):
    page = open_table(visit, server, position("triple-junction", "a7"), locale="en-XA")
    open_menu(page)
    page.locator(".menu [data-icon=bell]").click()
    expect(page.locator(".alerts").get_by_role("checkbox")).to_have_count(4)
