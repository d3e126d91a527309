from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE, axe_findings
from tests.browser.playing import from_menu, misfits, open_table, position, press, prompt, tap


def clocks(page):
    return page.get_by_role("timer")


def test_a_clock_is_chosen_runs_and_is_right_after_the_devices_time_jumps(visit):
    page = visit("#/new/triple-junction", **SMALL_PHONE)
    press(page, "More")
    page.get_by_role("radio", name="Minutes").check()
    page.get_by_label("Minutes each").select_option("5")
    press(page, "Start the game")
    expect(clocks(page)).to_have_text(["5:00", "5:00"])
    tap(page, "a7")
    expect(clocks(page).first).to_contain_text("4:5")
    assert (misfits(page), axe_findings(page)) == ([], [])
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 3_600_000 }")
    page.wait_for_timeout(300)
    expect(clocks(page).first).to_contain_text("4:")


def test_running_out_ends_the_game(visit, server):
    wish = position("triple-junction", "a7 {[%clk 0:00:00.5]} b2")
    wish["record"] = f'[TimeControl "60+0"]\n{wish["record"]}'
    page = open_table(visit, server, wish)
    tap(page, "b6", "d2")
    expect(prompt(page)).to_contain_text("Blue wins: Red ran out of time.")
    expect(clocks(page)).to_have_text(["0:00", "1:00"])


def test_a_ladder_game_waits_to_be_finished_and_then_counts_once(visit):
    page = visit(**SMALL_PHONE)
    press(page, "Ladder")
    page.get_by_role("dialog").get_by_role("link", name="PA-KA").click()
    press(page, "Start the game")
    expect(prompt(page)).not_to_be_empty()
    page.go_back()
    press(page, "Go on with the game")
    from_menu(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    press(page, "Ladder")
    for _ in range(2):
        expect(page.locator(".value")).to_contain_text("625")
        expect(page.locator(".counted")).to_have_text(["You resigned against Bot 1.−175"])
        assert axe_findings(page) == []
        page.reload()
