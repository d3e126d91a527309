"""A family round one screen: setting up, passing it on, taking back and ending."""

import re

from playwright.sync_api import expect

import bygones
from tests.browser.chromium import axe_findings
from tests.browser.playing import (
    BOT,
    HERE,
    PA_KA_DEAL,
    from_menu,
    misfits,
    open_table,
    piece,
    plaque,
    position,
    press,
    prompt,
    stored_game,
    story,
    tap,
)
from tests.server.running import Server


def test_a_preset_follows_the_player_count_and_house_rules_survive_a_reload(visit, server):
    page = visit("#/new/triple-junction")
    press(page, "More")
    page.get_by_role("radio", name="Playing for points").check()
    expect(page.get_by_role("radio", name="Bent lines")).to_have_count(0)
    page.get_by_role("radio", name="4 players").check()
    page.get_by_text("House rules", exact=True).click()
    expect(page.get_by_role("spinbutton")).to_have_value("50")
    page.locator("[name=flying][value=no]").check()
    page.reload()
    expect(page.get_by_role("radio", name="Your house rules")).to_be_checked()
    expect(page.get_by_label("We use our own dice")).to_have_count(0)
    press(page, "Start the game")
    expect(page.locator(".plaque")).to_have_count(4)
    rules = stored_game(server, page).rules
    assert (rules["target"], rules["flying"]) == (50, "no")


def test_rules_that_do_not_fit_are_refused_on_the_form(visit):
    page = visit("#/new/triple-junction?removal=no", refusals=True)
    press(page, "Start the game")
    expect(page.get_by_role("alert")).to_contain_text("target")
    expect(page.locator("[name=removal][value=no]")).to_be_checked()


def test_no_hand_is_on_the_page_until_the_device_is_passed(visit, server):
    seats = [{**HERE, "name": "Ada"}, {**HERE, "name": "Bo"}]
    page = open_table(visit, server, position("pa-ka", f"{PA_KA_DEAL} s3 =3", seats=seats))
    rack = page.locator("[data-panel=rack] .unseen")
    expect(page.get_by_role("heading", name="Pass the device to Ada")).to_be_visible()
    expect(rack).not_to_contain_text(re.compile(r"\d"))
    assert axe_findings(page) == []
    press(page, "I am Ada: show my hand")
    expect(rack).to_contain_text("9")
    tap(page, "0:a1", "0:c1")
    page.get_by_role("button", name=re.compile("^Score 16")).click()
    expect(page.get_by_role("heading", name="Pass the device to Bo")).to_be_visible()
    expect(rack).not_to_contain_text(re.compile(r"\d"))
    press(page, "I am Bo: show my hand")
    expect(rack).to_contain_text("3")
    expect(rack).not_to_contain_text(re.compile("[014-9]"))
    expect(page.locator("main")).not_to_contain_text(re.compile(r"draws an? \d"))
    expect(story(page)).to_contain_text("Bo draws a hand of 8 tiles")


def test_a_forced_turn_waits_for_its_player_behind_the_screen(visit, server):
    """Blue has tried five spinners, and is left with the sixth."""
    game = bygones.new_game("pa-ka", 2)
    for token in PA_KA_DEAL.split():
        game.play(token)
    while game.to_move != 1 or len(game.legal_moves()) > 1 or game.legal_moves()[0][0] != "s":
        game.play(game.legal_moves()[-1])
    page = open_table(visit, server, {"record": game.to_record(), "seats": [HERE, HERE]})
    press(page, "I am Blue: show my hand")
    expect(page.locator(".target.open")).to_have_count(1)
    assert stored_game(server, page).length == game.length


def test_taking_back_in_the_middle_of_a_removal_restores_the_men(visit, server):
    page = open_table(visit, server, position("triple-junction", "a7 b2 g1 b6 d2 g4 c5", 3))
    tap(page, "b2")
    expect(piece(page, "man-1-b2")).to_have_count(0)
    press(page, "Take back")
    expect(piece(page, "man-1-b2")).to_have_count(1)
    expect(story(page)).not_to_contain_text("removes")


def test_resigning_asks_first_and_a_rematch_swaps_the_seats(visit, server):
    page = open_table(visit, server, position("triple-junction", seats=[HERE, BOT]))
    from_menu(page, "Resign")
    press(page, "Cancel")
    expect(prompt(page)).to_contain_text("Your turn")
    from_menu(page, "Resign")
    page.get_by_role("dialog", name="Resign?").get_by_role("button", name="Resign").click()
    expect(prompt(page)).to_contain_text("you resigned")
    press(page, "Rematch")
    expect(plaque(page, 0)).to_contain_text("Random bot")
    expect(prompt(page)).to_contain_text("Your turn")
    page.get_by_role("link", name="Bygones").click()
    games = page.get_by_role("region", name="Your games").get_by_role("listitem")
    expect(games).to_contain_text(["Your turn", "Random bot won"])


def test_names_stay_text_and_long_ones_fit(visit, server):
    names = ["<b>Zoë</b> & 花子", "W" * server.http.get("games").json()["limits"]["name"]]
    seats = [{**HERE, "name": name} for name in names]
    narrow = {"width": 360, "height": 740}
    page = open_table(visit, server, position("triple-junction", seats=seats), viewport=narrow)
    expect(page.locator(".plaque")).to_contain_text(names)
    tap(page, "d2")
    expect(prompt(page)).to_contain_text(names[1])
    assert misfits(page) == []
    plaque(page, 1).click()
    page.get_by_label("Name").fill("Bo")
    press(page, "Rename")
    expect(plaque(page, 1)).to_contain_text("Bo")
    from_menu(page, "All games")
    expect(page.get_by_role("region", name="Your games")).to_contain_text(names[0])


def test_a_game_without_a_drawing_is_played_by_buttons(visit, tmp_path):
    with Server(tmp_path, games=["pig"]) as server:
        page = visit(server.url)
        press(page, "With friends: Pig")
        page.get_by_role("button", name="On this device").click()
        press(page, "roll")
        expect(story(page)).to_contain_text(re.compile(r"Red rolls.*A [1-6]"))
        page.close()
