"""Reading the rules and the findings, and asking why."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, axe_findings, overflows
from tests.browser.playing import open_table, position, press, stored_game, tap
from tests.helpers import GAMES


def test_a_reader_finds_the_evidence_and_plays_another_reading(visit):
    page = visit("#/rules")
    page.get_by_role("link", name="Triple Junction").click()
    rule = page.locator("#rule-4")
    expect(rule).to_contain_text("they can fly")
    expect(rule.get_by_text("Inferred").first).to_be_hidden()
    page.get_by_label("Show the evidence").check()
    expect(rule.get_by_text("The diary does not mention it.")).to_be_visible()
    assert axe_findings(page) == []

    page.get_by_role("radio", name="3").check()
    expect(page.locator("#rule-3")).to_contain_text("holds 7 men")
    rule.get_by_role("button", name="no flying").press("Enter")
    expect(rule).to_contain_text("Men never fly")
    expect(rule.get_by_role("button", name="no flying")).to_be_focused()
    page.reload()
    expect(
        page.get_by_text("3 players, on the board “Junction”. House rule: no flying.")
    ).to_be_visible()

    page.get_by_role("link", name="no removals").click()
    with page.expect_request("**/tables") as asked:
        press(page, "Start the game")
    assert asked.value.post_data_json["rules"] == {"target": "70", "removal": "no", "flying": "no"}
    expect(page).to_have_url(re.compile("#/table/"))


@pytest.mark.parametrize("game", GAMES)
def test_a_book_fits_a_phone_in_the_dark_with_its_diagrams_drawn(visit, game):
    page = visit(f"#/rules/{game}", color_scheme="dark", **PHONE)
    page.get_by_label("Show the evidence").check()
    drawn = "images => Promise.all(images.map(image => image.decode().then(() => image.height)))"
    heights = page.locator(".diagrams img").evaluate_all(drawn)
    assert len(heights) >= 4
    assert min(heights) > 200
    assert not overflows(page)


def test_printing_leaves_only_the_book(visit):
    page = visit("#/rules/pa-ka")
    page.evaluate("() => { window.print = () => { document.title = 'printed' } }")
    press(page, "Print rules")
    expect(page).to_have_title("printed")
    page.get_by_label("Show the evidence").check()
    page.emulate_media(media="print")
    assert "✓ In use" in page.locator("#rule-5 .chosen").inner_text()
    expect(page.get_by_role("heading", name="History")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)


def test_why_opens_an_events_rule_as_this_table_plays_it_and_the_game_goes_on(visit, server):
    wish = position("triple-junction", "a7 a1 d7 d1 g7", rules="reuse=once-ever")
    page = open_table(visit, server, wish)
    page.locator(".log summary").last.click()
    page.get_by_role("button", name="why? Rule 5").first.press("Enter")
    dialog = page.get_by_role("dialog", name="Rule 5: Make a fresh line")
    expect(dialog).to_contain_text("A line that nobody has made yet is fresh")
    dialog.get_by_label("Show the evidence").check()
    expect(dialog.get_by_role("link", name="a line pays every time")).to_have_attribute(
        "target", "_blank"
    )
    assert axe_findings(page) == []
    page.keyboard.press("Escape")
    tap(page, "d1")
    expect(page.get_by_text("Red removes Blue's man on d1.").first).to_be_attached()
    assert stored_game(server, page).history[-1] == "xd1"


def test_the_findings_open_from_a_book_at_its_game_on_a_phone(visit):
    page = visit("#/rules/pa-ka", **PHONE)
    expect(page.get_by_role("link", name="sacksonportal")).to_have_count(2)
    page.get_by_role("link", name="See how the readings play").click()
    expect(page.locator("#pa-ka")).to_be_in_viewport()
    assert (axe_findings(page), overflows(page)) == ([], False)
    page.go_back()
    expect(page.get_by_role("link", name="See how the readings play")).to_be_in_viewport()
