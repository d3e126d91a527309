"""The guided games."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, axe_findings
from tests.browser.playing import misfits, press, resize, tap
from tests.helpers import GAMES

_NEXT = """() => {
  const focused = document.activeElement;
  return focused.textContent === "Play for real"
    ? "over"
    : focused.matches(".controls .primary, .open");
}"""


@pytest.mark.parametrize("game", GAMES)
def test_a_guided_game_fits_a_phone_and_is_won_with_the_enter_key_alone(visit, game):
    page = visit(f"#/guide/{game}", **PHONE)
    expect(page.get_by_text("Step 1 of")).to_be_visible()
    assert axe_findings(page) == []
    for size in (1280, 720), (844, 390), (360, 640):
        resize(page, *size)
        assert misfits(page) == [], size
    for _ in range(80):
        focus = page.wait_for_function(_NEXT, polling=10).json_value()
        assert misfits(page) == []
        if focus == "over":
            break
        page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Play for real")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("#/table/"))
    expect(page.get_by_text("Beginner bot").first).to_be_visible()


def test_a_guide_shows_what_the_opponent_did_goes_back_and_survives_a_reload(visit):
    page = visit("#/guide/pa-ka", **PHONE)
    tap(page, "s5", "0:c3", "0:e3")
    page.get_by_role("button", name=re.compile("^Score 23")).click()
    for _ in "as played", "after a reload":
        expect(page.get_by_text("Step 3 of")).to_be_visible()
        latest = page.get_by_role("log").locator("p").first
        expect(latest).to_contain_text("Blue")
        expect(latest).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".main [data-piece]")).to_have_count(3)
        page.reload()
    press(page, "Back")
    expect(page.get_by_text("Step 2 of")).to_be_visible()
    expect(page.locator(".main [data-piece]")).to_have_count(0)
    tap(page, "0:c3", "0:e3")
    expect(page.get_by_role("button", name=re.compile("^Score 23"))).to_be_visible()
