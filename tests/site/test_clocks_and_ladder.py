from playwright.sync_api import expect

from tests.browser.playing import HERE, position, press, prompt, tap
from tests.site.using import start_table


def test_a_clock_runs_out_and_a_ladder_game_is_rated(visit):
    page = visit("#/ladder/pa-ka")
    press(page, "Start the game")
    expect(prompt(page)).not_to_be_empty()
    page.go_back()
    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator(".value")).to_contain_text("625")
    wish = position("triple-junction", "a7 {[%clk 0:00:00.5]} b2", seats=[HERE, HERE])
    start_table(page, wish | {"record": f'[TimeControl "60+0"]\n{wish["record"]}'})
    tap(page, "b6", "d2")
    expect(prompt(page)).to_contain_text("Red ran out of time.")
