"""Friends by link, each in a clean profile."""

import json
import re

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, axe_findings
from tests.browser.playing import (
    HERE,
    LINK,
    PA_KA_DEAL,
    from_menu,
    join,
    open_table,
    piece,
    plaque,
    position,
    press,
    prompt,
    stored_game,
    story,
    tap,
    target,
)
from tests.server.running import Server

DUEL = position("triple-junction", seats=[HERE, LINK])
OFFLINE = "The connection is lost"


def notice(page):
    return page.locator(".notices")


def test_two_profiles_finish_a_game_through_a_reload_and_a_restart(visit, tmp_path):
    with Server(tmp_path) as server:
        host = visit(f"{server.url}#/new/triple-junction?target=10", refusals=True)
        host.get_by_label("Name for Red").fill("Ada")
        host.get_by_label("Who plays Blue").select_option("Friend by link")
        press(host, "Start the game")
        expect(host.get_by_role("img", name="QR code")).to_have_js_property("complete", True)
        guest = join(visit, host, "Bo", refusals=True, **PHONE)
        expect(plaque(host, 1)).to_contain_text(re.compile("Bo.*online"))
        expect(host).to_have_title(re.compile("Your turn"))
        tap(host, "a7")
        expect(guest).to_have_title(re.compile("Your turn"))
        expect(host).not_to_have_title(re.compile("Your turn"))

        guest.reload()
        expect(plaque(guest, 1)).to_contain_text("you")
        tap(guest, "b2")
        expect(prompt(host)).to_contain_text("Your turn")

        server.kill()
        for page in host, guest:
            expect(notice(page)).to_contain_text(OFFLINE)
        expect(host.locator(".target")).to_have_count(0)
        server.start()

        tap(host, "b6")
        tap(guest, "d2")
        tap(host, "c5")
        for page in host, guest:
            expect(prompt(page)).to_contain_text("Red wins")
            expect(notice(page)).to_be_empty()
        assert stored_game(server, host).history == ["a7", "b2", "b6", "d2", "c5"]

        press(guest, "Rematch")
        press(host, "Agree")
        expect(plaque(guest, 0)).to_contain_text(re.compile("Bo.*you"))
        expect(plaque(host, 1)).to_contain_text(re.compile("Ada.*you"))


def test_a_take_back_and_a_draw_need_consent(visit, server):
    host = open_table(visit, server, DUEL)
    guest = join(visit, host)
    tap(host, "a7")
    expect(prompt(guest)).to_contain_text("Your turn")
    expect(guest.get_by_role("button", name="Hint")).to_be_disabled()
    press(host, "Take back")
    press(guest, "Decline")
    expect(host.locator("#toasts")).to_contain_text("declined")
    expect(piece(host, "man-0-a7")).to_have_count(1)
    press(host, "Take back")
    press(guest, "Agree")
    for page in host, guest:
        expect(piece(page, "man-0-a7")).to_have_count(0)
    from_menu(guest, "Offer a draw")
    guest.get_by_role("dialog", name="Offer a draw?").get_by_role("button", name="Offer").click()
    press(host, "Agree")
    expect(prompt(guest)).to_contain_text("drawn by agreement")


def test_the_host_hands_an_abandoned_seat_to_a_bot_and_the_guest_takes_it_back(visit, server):
    host = open_table(visit, server, DUEL)
    guest = join(visit, host, "Bo")
    table = guest.url
    guest.goto("about:blank")
    expect(plaque(host, 1)).to_contain_text("away")
    tap(host, "a7")
    press(host, "Change the seat of Blue")
    host.get_by_label("Let a bot play").select_option("Random bot")
    press(host, "Hand over")
    expect(story(host)).to_contain_text("Blue places")
    guest.goto(table)
    press(guest, "Change the seat of Blue")
    press(guest, "Take my seat back")
    expect(plaque(host, 1)).to_contain_text(re.compile("Bo.*online"))


def test_a_spectator_follows_the_game_and_sees_no_hand(visit, server):
    host = open_table(visit, server, position("pa-ka", PA_KA_DEAL, seats=[HERE, LINK]))
    watcher = visit(host.get_by_label("Link to watch").input_value())
    assert axe_findings(host) == []
    press(host, "Close")
    expect(host.get_by_text("1 watching")).to_be_visible()
    tap(host, "s6")
    expect(story(watcher)).to_contain_text("Red spins")
    expect(watcher.locator(".target")).to_have_count(0)
    expect(watcher.locator("[data-panel=rack] .unseen")).not_to_contain_text(re.compile(r"\d"))


class Wire:
    """Stands between a page and its table, to lose or alter what the page sends."""

    def __init__(self, page, meddle):
        page.route_web_socket(re.compile("socket"), self._connect)
        self._meddle = meddle
        page.reload()

    def _connect(self, near):
        far = near.connect_to_server()

        def forward(text):
            message = json.loads(text)
            if message["type"] == "move":
                message = self._meddle(message, near)
            if message:
                far.send(json.dumps(message))

        near.on_message(forward)


def test_a_move_that_never_arrived_does_not_look_played(visit, server):
    page = open_table(visit, server, position("triple-junction"))
    Wire(page, lambda _, socket: socket.close())
    target(page, "hand-0").drag_to(target(page, "d2"))
    expect(page.get_by_role("log")).to_contain_text(OFFLINE)
    expect(target(page, "d2")).to_have_class(re.compile("open bare"))
    expect(page.locator("[data-panel=board] .unseen")).not_to_contain_text("d2")
    assert stored_game(server, page).history == []


def test_a_stale_move_gets_a_reason_and_the_present_position(visit, server):
    page = open_table(visit, server, position("triple-junction", "a7"))
    Wire(page, lambda move, _: {**move, "number": 0})
    tap(page, "d2")
    expect(page.locator(".refusal")).not_to_be_empty()
    expect(target(page, "d2")).to_have_class(re.compile("open bare"))
    assert stored_game(server, page).history == ["a7"]


def test_a_reload_never_spins_again(visit, server):
    page = open_table(visit, server, position("my-wife-and-i"))
    press(page, "Spin")
    expect(prompt(page)).to_contain_text("Blue")
    told = story(page).inner_text()
    page.reload()
    expect(story(page)).to_have_text(told, use_inner_text=True)
    assert stored_game(server, page).length == 1
