"""A control that appears or changes its meaning under a finger ignores the second tap."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.online import ADA, confirm, notice
from tests.browser.playing import (
    HERE,
    LINK,
    PA_KA_DEAL,
    centre,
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
    tap,
)

NO_TIME_PASSES = """() => {
  const now = performance.now();
  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
}"""


def tap_twice(page, name, changed):
    """The second tap comes just as the first has had its effect, however slow the machine is."""
    point = centre(page.get_by_role("button", name=name))
    page.evaluate(NO_TIME_PASSES)
    page.touchscreen.tap(*point)
    changed()
    page.touchscreen.tap(*point)


def settled(page, server):
    page.reload()
    expect(prompt(page)).not_to_be_empty()
    return stored_game(server, page)


def test_take_back_twice_takes_back_one_turn(visit, server):
    page = open_table(visit, server, position("triple-junction", "a7 b2"), **PHONE)
    tap(page, "b6", "d2")
    expect(piece(page, "man-1-d2")).to_have_count(1)
    tap_twice(page, "Take back", lambda: expect(piece(page, "man-1-d2")).to_have_count(0))
    assert settled(page, server).history == ["a7", "b2", "b6"]


def test_show_my_hand_twice_does_not_spin(visit, server):
    page = open_table(visit, server, position("pa-ka", PA_KA_DEAL, seats=[HERE, HERE]), **PHONE)
    # Wherever the layout puts the button, a spinner is to appear under it.
    press(page, "I am Red: show my hand")
    x, y = centre(page.locator('.target[data-pick="s6"]'))
    page.reload()
    page.get_by_role("button", name="show my hand").evaluate(
        "(it, [x, y]) => it.style = `position: fixed; left: ${x - 30}px; top: ${y - 20}px`", [x, y]
    )
    page.evaluate(NO_TIME_PASSES)
    page.touchscreen.tap(x, y)
    expect(page.locator(".target.open")).to_have_count(6)
    page.touchscreen.tap(x, y)
    assert settled(page, server).length == len(PA_KA_DEAL.split())


def test_rematch_twice_stays_at_the_rematch(visit, server):
    wish = position("my-wife-and-i", seats=[ADA, HERE])
    page = open_table(visit, server, wish, **PHONE)
    from_menu(page, "Resign")
    confirm(page, "Resign")
    tap_twice(page, "Rematch", lambda: expect(plaque(page, 1)).to_contain_text("Ada"))
    expect(page.locator("#toasts")).not_to_contain_text("may not have been sent")
    assert settled(page, server).length == 0  # Spin is where Rematch was


def test_agree_takes_no_tap_just_after_the_offer_is_swapped(visit, server):
    host = open_table(visit, server, position("triple-junction", seats=[ADA, LINK]))
    guest = join(visit, host, "Bo", **PHONE)
    tap(host, "a7")
    press(host, "Take back")
    agree = guest.get_by_role("button", name="Agree")
    agree.click(trial=True)
    stop_the_clock(guest)
    press(host, "Withdraw")
    from_menu(host, "Offer a draw")
    confirm(host, "Offer a draw")
    expect(notice(guest)).to_contain_text("offers a draw")
    guest.touchscreen.tap(*centre(agree))
    guest.clock.resume()
    press(guest, "Decline")
    expect(notice(host)).to_be_empty()
    assert stored_game(server, host).result is None


def test_a_language_twice_does_not_reach_the_reloaded_page(visit):
    page = visit(**PHONE)
    press(page, "Language")
    german = page.get_by_role("button", name="Deutsch")
    point = centre(german)
    stop_the_clock(page)
    page.touchscreen.tap(*point)
    page.clock.run_for(400)
    expect(german).to_have_attribute("aria-current", "true")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    page.touchscreen.tap(*point)
    page.clock.resume()
    expect(page.get_by_role("button", name="Sprache")).to_be_visible()
    expect(page.locator(".game-card").first).to_be_visible()
