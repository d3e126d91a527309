"""Hints, the review and the paper kit."""

import io
import re

import pdfplumber
from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE, axe_findings
from tests.browser.playing import (
    BOT,
    HERE,
    centre,
    from_menu,
    misfits,
    open_table,
    piece,
    position,
    press,
    prompt,
    resize,
    tap,
    target,
)

THREAT = "a7 b2 b6 d2"
"""With a target of 10, Red now wins by c5, and otherwise Blue by f2."""


def resign(page):
    from_menu(page, "Resign")
    page.get_by_role("dialog", name="Resign?").get_by_role("button", name="Resign").click()
    expect(prompt(page)).to_contain_text("resign")


def spin_once_and_resign(visit, server):
    page = open_table(visit, server, position("my-wife-and-i", rules="board=village"))
    press(page, "Spin")
    expect(prompt(page)).to_contain_text("Blue")
    resign(page)
    return page


def test_a_hint_points_out_the_winning_move_with_a_reason(visit, server):
    wish = position("triple-junction", THREAT, rules="target=10", hints=True)
    page = open_table(visit, server, wish)
    press(page, "Hint")
    expect(page.locator(".feedback")).to_have_text(re.compile(r"Hint: Place a man on c5\. \w+"))
    x, y = centre(page.locator(".advice rect"))
    page.mouse.click(x, y)
    expect(prompt(page)).to_contain_text("Red wins")


def test_a_first_game_explains_each_rule_once_as_it_comes_up(visit, server):
    page = open_table(visit, server, position("triple-junction"), tips=True, **SMALL_PHONE)
    tip = page.locator(".tip")
    expect(tip).to_contain_text("How to win")
    expect(tip).to_be_in_viewport(ratio=1)
    assert page.locator(".main .panel").bounding_box()["width"] > 340
    assert axe_findings(page) == []
    tap(page, "a7")
    expect(tip.get_by_role("button", name="why? Rule 4")).to_be_visible()
    press(page, "Got it")
    expect(tip).to_have_count(0)
    assert misfits(page) == []
    page.reload()
    tap(page, "b2", "b6", "d2")
    expect(piece(page, "man-1-d2")).to_have_count(1)
    expect(tip).to_have_count(0)
    tap(page, "c5")
    expect(tip.get_by_role("button", name="why? Rule 5")).to_be_visible()
    press(page, "More")
    page.get_by_label("Explain new things").uncheck()
    expect(tip).to_have_count(0)


def test_the_review_finds_the_blunder_and_shows_the_better_move(visit, server):
    wish = position("triple-junction", f"{THREAT} g7 f2", rules="target=10")
    page = open_table(visit, server, wish)
    press(page, "Review")
    review = page.get_by_role("region", name="Review")
    expect(review.locator(".share")).to_have_count(2)
    expect(review.locator("figcaption")).to_have_text(re.compile(r"\D0%.*100%"))
    expect(review).to_contain_text("There is no luck in this game")
    review.get_by_role("button", name="Blunder · Red Turn 3: Place a man on g7").click()
    expect(page.locator(".feedback")).to_contain_text("Better: Place a man on c5")
    marks = page.locator(".advice .worse rect"), page.locator(".advice .better rect")
    expect(marks[1]).to_have_count(1)
    (wrong_x, wrong_y), (right_x, right_y) = map(centre, marks)
    assert (wrong_x > right_x, wrong_y < right_y) == (True, True)  # g7 is up and to the right
    resize(page, 360, 640)
    expect(page.locator(".main .panel")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".feedback")).to_be_in_viewport(ratio=0.99)
    expect(review).to_be_in_viewport(ratio=0.99)
    expect(piece(page, "man-0-g7")).to_have_count(0)
    expect(target(page, "c5")).to_have_count(0)
    assert axe_findings(page) == []

    expect(review).to_contain_text("missed “Place a man on c5”, which wins at once")
    press(page, "See what follows")
    expect(page.get_by_role("region", name="Moves", include_hidden=True)).to_contain_text("f2")
    expect(page.locator(".tried [aria-current]")).to_contain_text("g7")
    page.go_back()
    expect(page.locator(".feedback")).to_contain_text("Better: Place a man on c5")
    review.get_by_role("img", name="Graph").click(position={"x": 5, "y": 50})
    expect(piece(page, "man-0-a7")).to_have_count(0)


def test_the_review_says_how_much_was_luck(visit, server):
    page = spin_once_and_resign(visit, server)
    press(page, "Review")
    table = page.get_by_role("table", name="Luck and errors")
    expect(table.get_by_role("row")).to_have_count(3)
    red, blue = (
        row.get_by_role("cell").first.inner_text() for row in table.locator("tbody tr").all()
    )
    assert abs(int(red.replace("−", "-")) + int(blue.replace("−", "-"))) <= 1


def test_the_print_button_gives_a_kit_on_the_chosen_paper(visit):
    page = visit("#/new/triple-junction")
    press(page, "More")
    press(page, "Print a kit")
    page.get_by_role("radio", name="A4").check()
    page.get_by_role("radio", name="Black and white").check()
    with page.expect_download() as download:
        press(page, "Make the PDF")
    with pdfplumber.open(io.BytesIO(download.value.path().read_bytes())) as kit:
        assert sorted(round(side) for side in kit.pages[0].bbox[2:]) == [595, 842]


def test_against_a_bot_there_are_hints_and_the_screen_stays_on(visit, server):
    page = open_table(visit, server, position("triple-junction", seats=[HERE, BOT]))
    page.add_init_script(
        "navigator.wakeLock.request = async () => (awake = true, { release: () => awake = false })"
    )
    page.reload()
    press(page, "Hint")
    expect(page.locator(".feedback")).to_contain_text("Hint: Place a man")
    assert page.evaluate("awake")
    resign(page)
    assert not page.evaluate("awake")
