"""Each game from the front page to its end, by pointer and by keyboard."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import axe_findings
from tests.browser.playing import click_to_the_end, press, prompt, set_up, stored_game

SHORT = [("My Wife and I", "short"), ("Triple Junction", "scoring"), ("PA-KA", "short")]

_FOCUS = """() => document.querySelector(".table.over") ? "over"
  : document.activeElement.matches(".target") ? "target"
  : document.activeElement.matches(".controls button, .curtain button") && "button" """


@pytest.mark.parametrize(("title", "preset"), SHORT)
def test_a_game_is_clicked_to_its_end_against_a_bot(visit, server, title, preset):
    page = visit()
    set_up(page, title)
    press(page, "More")
    page.get_by_label("Who plays Blue").select_option("Random bot")
    page.locator(f"[name=preset][value={preset}]").check()
    press(page, "Start the game")
    click_to_the_end(page)
    outcome = stored_game(server, page).outcome
    expect(prompt(page)).to_contain_text(outcome.reason.partition(" (rule")[0])
    expect(page.get_by_text("Winner")).to_have_count(len(outcome.winners))


def tab_to(page, locator):
    expect(locator).to_be_visible()
    for _ in range(40):
        page.keyboard.press("Tab")
        if locator.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"the Tab key never reaches {locator}")


@pytest.mark.parametrize(
    ("game", "rules"),
    [("my-wife-and-i", "board=village"), ("triple-junction", "target=30"), ("pa-ka", "rounds=1")],
)
def test_a_game_is_played_by_keyboard_alone_and_announced(visit, server, game, rules):
    page, rng = visit(f"#/new/{game}?{rules}"), random.Random(1)
    tab_to(page, page.get_by_label("Who plays Blue"))
    page.keyboard.press("Home")
    tab_to(page, page.get_by_role("button", name="Start the game"))
    page.keyboard.press("Enter")
    while (focus := page.wait_for_function(_FOCUS, polling=20).json_value()) != "over":
        if focus == "target" and rng.random() < 0.3:  # the focus may be on the only way on
            page.keyboard.press(rng.choice(["ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp"]))
        page.keyboard.press("Enter")
    finished = stored_game(server, page)
    said = page.get_by_role("log", name="Announcements")
    for event in finished.events(seat=None):
        if not event.text.endswith("draws a tile."):  # a hidden draw is no news
            expect(said).to_contain_text(event.text)
    assert finished.outcome
    assert axe_findings(page) == []
