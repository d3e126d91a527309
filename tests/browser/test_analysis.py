"""The analysis board and the position editor."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import axe_findings, overflows
from tests.browser.online import DUEL
from tests.browser.playing import (
    from_menu,
    join,
    open_table,
    piece,
    position,
    press,
    prompt,
    stop_the_clock,
    stored_game,
    tap,
)

SMALL = {"width": 320, "height": 568}

HEAR_OF_BACK_LATE = """addEventListener("hashchange", (event) => {
  if (window.busy) event.stopImmediatePropagation();
})"""
"""A busy page runs the timers that are due before it hears that its address has changed."""


def tried(page):
    return page.get_by_role("region", name="Moves")


def test_a_line_branches_returns_and_survives_a_reload(visit, server):
    page = open_table(visit, server, position("triple-junction", "a7 b2 b6 d2", hints=True))
    from_menu(page, "Analyse")
    expect(page.get_by_role("list", name="Best lines").get_by_role("listitem")).to_have_count(3)
    press(page, "Step back")
    tap(page, "c5")
    expect(tried(page).locator(".variation")).to_contain_text("c5")
    tap(page, "g1")
    expect(page).to_have_url(re.compile(r"moves=a7\+b2\+b6\+c5\+g1$"))
    assert axe_findings(page) == []
    page.reload()
    tried(page).get_by_role("button", name="d2").click()
    expect(piece(page, "man-1-d2")).to_have_count(1)
    expect(piece(page, "man-1-c5")).to_have_count(0)
    page.keyboard.press("ArrowDown")
    expect(piece(page, "man-1-c5")).to_have_count(1)
    from_menu(page, "Make this the main line")
    expect(tried(page).locator(".variation")).to_contain_text("d2")
    from_menu(page, "Delete from here")
    expect(tried(page)).not_to_contain_text("g1")
    from_menu(page, "Undo the deletion")
    expect(tried(page)).to_contain_text("g1")

    from_menu(page, "Edit the position")
    tap(page, "g7")
    page.get_by_label("Men in hand").first.fill("5")
    press(page, "Analyse")
    expect(page.get_by_role("list", name="Best lines")).to_be_visible()
    expect(piece(page, "man-0-g7")).to_have_count(1)
    page.go_back()
    expect(page.get_by_label("Men in hand").first).to_have_value("5")
    page.go_back()
    expect(tried(page).locator(".variation")).to_contain_text("d2")


def test_a_spin_is_left_to_chance_or_chosen(visit):
    page = visit("#/analysis/pa-ka?players=3", viewport=SMALL)
    press(page, "Turn off")
    tap(page, "s3")
    page.get_by_label("Choose what comes up").select_option("=2")
    expect(page).to_have_url(re.compile(r"s3\+%3D2"))
    press(page, "Step back")
    press(page, "Spin")
    expect(page).to_have_url(re.compile(r"s3\+%3D[123][^&]*$"))
    assert not overflows(page)


def test_a_live_game_between_people_is_not_analysed(visit, server):
    host = open_table(visit, server, DUEL)
    join(visit, host)
    press(host, "More")
    expect(host.get_by_role("button", name="Resign")).to_be_visible()
    expect(host.get_by_role("button", name="Analyse")).to_have_count(0)


def test_a_position_is_set_up_shared_analysed_and_played(visit, server):
    page = visit("#/new/triple-junction?diagonals=none&reuse=free", viewport=SMALL)
    press(page, "More")
    press(page, "Set up a position")
    press(page, "Clear")
    expect(page.get_by_role("button", name="Analyse")).to_be_disabled()
    tap(page, "a7", "d7", "g4", "b2", "f6")
    press(page, "Undo")
    press(page, "Blue's man")
    tap(page, "a1", "d2", "c5")
    expect(piece(page, "man-1-c5")).to_have_count(1)
    assert axe_findings(page) == []
    assert not overflows(page)
    press(page, "For 3 players")
    expect(page.get_by_role("button", name="Green's man")).to_be_visible()
    press(page, "For 2 players")
    expect(page.get_by_role("button", name="For 3 players")).to_be_visible()
    press(page, "Share")

    friend = visit(page.get_by_label("Link to this position").input_value(), viewport=SMALL)
    friend.get_by_role("button", name=re.compile("^wins in 1.*g4-g7")).click()
    tap(friend, "a1")
    expect(prompt(friend)).to_contain_text("Red wins")
    press(friend, "Go to the start")
    expect(piece(friend, "man-0-g4")).to_have_count(1)
    from_menu(friend, "Play from here")
    press(friend, "Start the game")
    expect(prompt(friend)).to_contain_text("Your turn")
    assert stored_game(server, friend).view(None)["men"][0] == ["a7", "d7", "g4", "b2"]


def test_back_is_not_undone_by_the_address_catching_up(visit, server):
    page = visit("#/rules/pa-ka")
    page.add_init_script(HEAR_OF_BACK_LATE)
    page.reload()
    expect(page.get_by_role("heading", name="PA-KA", exact=True)).to_be_visible()
    before = page.evaluate("location.href")
    page.goto(f"{server.url}#/analysis/triple-junction")
    expect(prompt(page)).to_contain_text("Red")
    stop_the_clock(page)
    tap(page, "a7")
    expect(prompt(page)).to_contain_text("Blue")
    page.evaluate("window.busy = true")
    page.go_back()
    page.clock.run_for(1000)
    assert page.evaluate("location.href") == before
