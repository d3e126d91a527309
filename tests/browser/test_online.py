"""Friends by link, each in a clean profile."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, SMALL_PHONE, axe_findings
from tests.browser.online import ADA, DUEL, confirm, notice, open_seat, your_games
from tests.browser.playing import (
    HERE,
    LINK,
    PA_KA_DEAL,
    from_menu,
    join,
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

SPY_ON_ALERTS = """() => {
  window.alerts = [];
  navigator.vibrate = () => alerts.push("vibration");
  document.hasFocus = () => false;
  Object.defineProperty(Notification, "permission", { value: "granted" });
  Notification.requestPermission = async () => "granted";
  ServiceWorkerRegistration.prototype.showNotification = async (_, { body }) => alerts.push(body);
}"""
COUNT_REDRAWS = """() => {
  window.redraws = 0;
  const all = { subtree: true, childList: true, attributes: true };
  new MutationObserver(() => redraws++).observe(document.querySelector(".board"), all);
}"""


def test_two_profiles_finish_a_game_through_a_reload_and_a_restart(visit, tmp_path):
    with Server(tmp_path) as server:
        host = visit(f"{server.url}#/new/triple-junction?target=10", refusals=True)
        host.get_by_label("Name for Red").fill("Ada")
        host.get_by_label("Who plays Blue").select_option("Friend by link")
        press(host, "Start the game")
        expect(host.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
        guest = join(visit, host, "Bo", refusals=True, **PHONE)
        expect(plaque(host, 1)).to_contain_text(re.compile("Bo.*online"))
        expect(host).to_have_title(re.compile("Your turn"))
        tap(host, "a7")
        expect(guest).to_have_title(re.compile("Your turn"))
        expect(host).not_to_have_title(re.compile("Your turn"))

        guest.reload()
        tap(guest, "b2")
        expect(prompt(host)).to_contain_text("Your turn")

        server.kill()
        for page in host, guest:
            expect(notice(page)).to_contain_text("The connection is lost")
        expect(host.locator(".target")).to_have_count(0)
        server.start()

        tap(host, "b6")
        tap(guest, "d2")
        tap(host, "c5")
        expect(prompt(host)).to_contain_text("You win")
        expect(prompt(guest)).to_contain_text("Ada wins")
        assert stored_game(server, host).history == ["a7", "b2", "b6", "d2", "c5"]

        press(guest, "Rematch")
        expect(notice(guest)).to_contain_text("Waiting for Ada")
        guest.goto(server.url)
        expect(your_games(guest)).to_have_count(1)
        host.get_by_role("button", name="Agree").dblclick()
        expect(plaque(host, 1)).to_contain_text("Ada")
        expect(your_games(guest)).to_contain_text(
            [re.compile("Your turn.*Ada 1, You 0"), "Ada won"]
        )
        expect(host.locator(".refusal")).to_have_count(0)


def test_four_friends_come_by_one_link_and_a_take_back_needs_them_all(visit, server):
    wish = position("triple-junction", "", 4, "flying=no", seats=[ADA, *[LINK] * 3], hints=True)
    host = open_table(visit, server, wish, **SMALL_PHONE)
    invitation = host.get_by_label("Link to take a seat").input_value()
    assert host.url == invitation
    guests = [visit(invitation, **SMALL_PHONE) for _ in range(3)]
    for guest, name in zip(guests, ["Bo", "Cy", "Di"], strict=True):
        terms = guest.get_by_role("list", name="House rules")
        expect(terms).to_contain_text(re.compile("fl(y|ying).*Hints are on"))
        guest.get_by_label("Your name").fill(name)
    assert axe_findings(guests[0]) == []
    for guest, name in zip(guests[:2], ["Bo", "Cy"], strict=True):
        press(guest, "Take my seat")
        expect(host.get_by_role("list", name="Who has come")).to_contain_text(name)
    assert axe_findings(host) == []
    press(guests[2], "Take my seat")
    bo, cy, di = guests
    for page in host, bo, cy:
        expect(page.get_by_role("dialog")).to_have_count(0)

    tap(host, "a7")
    tap(bo, "b2")
    expect(prompt(cy)).to_contain_text("Your turn")
    press(host, "Take back")
    expect(notice(cy)).to_contain_text(re.compile("Ada asks to take back.*a7.*the turn after it"))
    assert misfits(cy) == []
    press(cy, "Decline")
    expect(host.locator("#toasts")).to_contain_text("Cy declined your request to take back")
    press(host, "Take back")
    for page in bo, cy:
        press(page, "Agree")
    expect(notice(host)).to_contain_text("Waiting for Di.")
    expect(piece(host, "man-0-a7")).to_have_count(1)
    press(di, "Agree")
    expect(piece(bo, "man-0-a7")).to_have_count(0)
    expect(story(di)).to_contain_text("Ada took back")


def test_three_friends_go_on_without_one_of_them(visit, server):
    host = open_table(visit, server, position("triple-junction", "", 3, seats=[ADA, LINK, LINK]))
    bo, cy = (join(visit, host, name) for name in ("Bo", "Cy"))
    table = host.url
    host.goto("about:blank")
    expect(notice(bo)).to_contain_text("Ada is away")
    press(bo, "Ways to go on")
    expect(bo.get_by_role("option").first).to_have_text("Casual bot")
    press(bo, "Hand over")
    expect(prompt(bo)).to_contain_text("Your turn")

    host.goto(table)
    expect(notice(host)).to_contain_text("Bo handed your seat to a bot")
    press(host, "Take my seat back")
    expect(plaque(bo, 0)).to_contain_text(re.compile("Ada.*online"))

    cy.goto("about:blank")
    expect(plaque(bo, 2)).to_contain_text("away")
    open_seat(bo, 2)
    press(bo, "Go on at a new table")
    press(host, "Agree")
    di = join(visit, bo, "Di")
    expect(plaque(host, 2)).to_contain_text("Di")
    assert stored_game(server, host).length == 1
    cy.goto(table)
    expect(plaque(cy, 2)).to_contain_text("Cy (Green) you")

    from_menu(bo, "Resign")
    expect(bo.get_by_role("dialog")).to_contain_text("A bot takes the seat")
    confirm(bo, "Resign")
    expect(plaque(di, 1)).to_contain_text("resigned")
    from_menu(di, "Offer a draw")
    confirm(di, "Offer a draw")
    press(host, "Agree")
    expect(prompt(bo)).to_contain_text("drawn by agreement")


def test_chat_stays_text_and_leaves_the_board_alone(visit, server):
    host = open_table(visit, server, DUEL)
    watcher = visit(host.get_by_label("Link to watch").input_value())
    guest = join(visit, host, "Bo", **SMALL_PHONE)
    press(host, "Chat")
    expect(prompt(guest)).to_contain_text("Ada")
    guest.evaluate(COUNT_REDRAWS)
    host.get_by_label("Message", exact=True).fill("<b>Hi</b> & 花")
    host.keyboard.press("Enter")
    expect(guest.locator("#toasts")).to_have_text("Ada: <b>Hi</b> & 花")
    assert guest.evaluate("redraws") == 0
    press(guest, "Chat, 1 unread")
    guest.get_by_label("Message", exact=True).fill("a" * 290)
    expect(guest.get_by_role("region", name="Chat")).to_contain_text("Characters left: 10")
    press(guest, "Good luck")
    assert axe_findings(guest) == []
    press(guest, "Mute")
    press(host, "Oops")
    press(watcher, "Chat")
    said = ["Ada <b>Hi</b> & 花", "Bo Good luck", "Ada Oops"]
    expect(host.get_by_label("Messages").get_by_role("listitem")).to_have_text(said)
    expect(watcher.get_by_label("Messages")).to_be_empty()
    expect(watcher.get_by_label("Message", exact=True)).to_be_hidden()
    guest.reload()
    press(guest, "Chat")
    expect(guest.get_by_label("Messages")).to_be_empty()
    press(guest, "Unmute")
    expect(guest.get_by_label("Messages").get_by_role("listitem")).to_have_text(said)


def test_a_player_hears_of_their_turn_in_the_ways_that_they_chose(visit, server):
    host = open_table(visit, server, DUEL)
    guest = join(visit, host, "Bo")
    icon = guest.locator("link[rel=icon]")
    guest.evaluate(SPY_ON_ALERTS)
    from_menu(guest, "Alerts")
    guest.get_by_label("Notification").check()
    press(guest, "Close")
    tap(host, "a7")
    guest.wait_for_function("() => String(alerts) === 'vibration,Your turn'")
    expect(icon).to_have_attribute("href", re.compile("due"))

    from_menu(guest, "Alerts")
    guest.get_by_label("Vibration").uncheck()
    guest.get_by_label("Tab icon").uncheck()
    expect(icon).not_to_have_attribute("href", re.compile("due"))
    expect(guest).not_to_have_title(re.compile("Your turn"))
    from_menu(host, "Nudge")
    guest.wait_for_function("() => String(alerts.slice(2)) === 'Ada nudged you.'")


def test_a_spectator_follows_the_game_and_sees_no_hand(visit, server):
    host = open_table(visit, server, position("pa-ka", PA_KA_DEAL, seats=[HERE, LINK]))
    watcher = visit(host.get_by_label("Link to watch").input_value())
    press(host, "Close")
    tap(host, "s6")
    expect(story(watcher)).to_contain_text("Red spins")
    expect(watcher.locator(".target")).to_have_count(0)
    expect(watcher.locator("[data-panel=rack] .unseen")).not_to_contain_text(re.compile(r"\d"))
    press(watcher, "Take a seat")
    expect(watcher.get_by_role("dialog")).to_contain_text("ask a player for the invitation")


def test_an_invitation_seats_in_the_first_releases_form_and_not_if_cut_short(visit, server):
    table = server.http.post("tables", json=DUEL).json()
    address = f"{server.url}#/table/{table['id']}/{table['invitation']}"
    guest = visit(address[:-3])
    expect(guest.get_by_text("This invitation is cut short")).to_be_visible()
    guest.goto(f"{address}.")
    guest.get_by_label("Your name").fill("Bo")
    press(guest, "Take my seat")
    expect(plaque(guest, 1)).to_contain_text("Bo")
