"""A network that loses things, and a browser that forgets."""

import json
import re

from playwright.sync_api import expect

from tests.browser.online import DUEL, confirm, notice, your_games
from tests.browser.playing import (
    from_menu,
    join,
    open_table,
    piece,
    plaque,
    position,
    press,
    prompt,
    stop_the_clock,
    stored_game,
    story,
    tap,
    target,
    wait_until,
)

OFFLINE = "The connection is lost"


class Wire:
    """Stands between a page and its table, to lose or alter what the page sends."""

    def __init__(self, page, meddle=lambda move, _: move):
        self.silent, self.swallowed, self._meddle = False, 0, meddle
        page.route_web_socket(re.compile("socket"), self._connect)
        page.reload()

    def _connect(self, near):
        if self.silent:
            self.swallowed += 1
            return
        far, cut = near.connect_to_server(), False

        def carry(text, onward):
            nonlocal cut
            cut = cut or self.silent  # a socket that has lost a message delivers no later one
            message = json.loads(text)
            if message["type"] == "move":
                message = self._meddle(message, near)
            if message and not cut:
                onward.send(json.dumps(message))

        near.on_message(lambda text: carry(text, far))
        far.on_message(lambda text: carry(text, near))


def test_a_silent_drop_shows_within_five_seconds_and_is_tried_every_five(visit, server):
    page = open_table(visit, server, position("triple-junction"))
    stop_the_clock(page)
    wire = Wire(page)
    expect(target(page, "d2")).to_be_visible()
    wire.silent = True
    tap(page, "d2")
    expect(page.locator(".sending")).to_have_text("Sending…")
    page.clock.run_for(5000)
    expect(notice(page)).to_contain_text(OFFLINE)
    wait_until(page, lambda: wire.swallowed)
    tries = wire.swallowed
    page.clock.run_for(5000)
    wait_until(page, lambda: wire.swallowed > tries)
    wire.silent = False
    page.clock.resume()
    expect(notice(page)).to_be_empty()
    expect(target(page, "d2")).to_have_class(re.compile("open bare"))
    assert stored_game(server, page).history == []


def test_a_resignation_made_offline_is_sent_when_the_link_is_back(visit, server):
    host = open_table(visit, server, DUEL)
    guest = join(visit, host, "Bo")
    wire = Wire(guest)
    expect(prompt(guest)).not_to_be_empty()
    wire.silent = True
    from_menu(guest, "Resign")
    confirm(guest, "Resign")
    expect(notice(guest)).to_contain_text("You resign when it is back")
    assert stored_game(server, host).result is None
    wire.silent = False
    expect(prompt(host)).to_contain_text("Bo resigned")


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


def test_a_lost_reply_to_a_join_loses_nothing(visit, server):
    host = open_table(visit, server, DUEL)
    guest = visit(host.get_by_label("Link to take a seat").input_value(), refusals=True)

    def lose_the_reply(route):
        assert route.fetch().ok
        route.abort()

    guest.route("**/join", lose_the_reply)
    press(guest, "Take my seat")
    expect(guest.get_by_role("alert")).to_contain_text("cannot be reached")
    guest.reload()
    tap(host, "a7")
    tap(guest, "b2")
    expect(prompt(host)).to_contain_text("Your turn")


def test_a_seat_follows_its_owner(visit, server):
    host = open_table(visit, server, DUEL)
    guest = join(visit, host, "Bo")
    from_menu(guest, "Continue on another device")
    expect(guest.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
    personal = guest.get_by_label("Your personal link").input_value()
    phone = visit(personal)
    tap(host, "a7")
    tap(phone, "b2")
    expect(piece(host, "man-1-b2")).to_have_count(1)
    assert personal.rsplit("/", 1)[1] not in phone.url
    phone.goto(personal[:-3])
    expect(phone.get_by_role("alert")).to_contain_text("holds no seat")
    phone.close()

    guest.evaluate("localStorage.clear()")  # as Safari does after a week
    guest.reload()
    tap(host, "b6")
    tap(guest, "d2")
    expect(prompt(host)).to_contain_text("Your turn")

    host.goto(personal)  # on a friend's phone, whose own seat must not be lost
    expect(plaque(host, 1)).to_contain_text("Bo (Blue) you")
    from_menu(host, "All games")
    your_games(host).get_by_role("link").click()
    expect(plaque(host, 0)).to_contain_text("Ada (Red) you")


def test_spins_are_checked_without_the_browsers_own_hashes(visit, server):
    page = open_table(visit, server, position("my-wife-and-i"))
    page.evaluate("delete Crypto.prototype.subtle")  # as over plain HTTP
    press(page, "Spin")
    expect(prompt(page)).to_contain_text("Blue")
    from_menu(page, "Resign")
    confirm(page, "Resign")
    expect(prompt(page)).to_contain_text("resigned")
    from_menu(page, "Are the spins fair?")
    expect(page.get_by_role("dialog")).to_contain_text("the secret number matches the seal")
