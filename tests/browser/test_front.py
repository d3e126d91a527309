"""The front page and the set-up form."""

import json
import re
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import expect

from bygones.core.boards import shipped_board
from bygones.core.box.registry import find_box
from tests.browser.chromium import SMALL_PHONE, axe_findings, overflows
from tests.browser.online import DUEL, confirm, your_games
from tests.browser.playing import (
    BOT,
    HERE,
    from_menu,
    hold,
    house_rules,
    join,
    open_table,
    plaque,
    position,
    press,
    prompt,
    set_up,
    stored_game,
    tap,
)

SAMPLE = Path(__file__).parents[1] / "samples" / "browser-seats-2.json"
SMALL = SMALL_PHONE["viewport"]


def test_every_game_can_be_started_without_scrolling(visit):
    page = visit()
    for size in SMALL, {"width": 844, "height": 390}, {"width": 1280, "height": 720}:
        page.set_viewport_size(size)
        plays = page.locator("article:not(.classic)").get_by_role("button")
        expect(plays).to_have_count(6)
        for play in plays.all():
            expect(play).to_be_in_viewport(ratio=1)
        assert not overflows(page)


def test_one_tap_starts_one_game_against_a_gentle_bot(visit):
    page = visit(**SMALL_PHONE)
    next_request = hold(page, "**/api/v1/tables")
    for title in "Triple Junction", "Triple Junction", "PA-KA":
        page.get_by_role("button", name=f"Play {title}").tap()
    next_request().continue_()
    expect(prompt(page)).to_contain_text("Your turn")
    expect(page.locator(".plaque")).to_contain_text(["You", "Beginner bot"])
    expect(page.locator(".target.open.bare")).to_have_count(24)
    page.go_back()
    expect(your_games(page)).to_have_count(1)


def test_one_more_choice_starts_a_game_for_people_here_or_by_link(visit):
    page = visit(**SMALL_PHONE)
    press(page, "With friends: Triple Junction")
    page.get_by_role("radio", name="3 players").check()
    assert axe_findings(page) == []
    page.get_by_role("button", name="On this device").click()
    tap(page, "a7", "b2", "g1")
    expect(page.locator(".plaque")).to_contain_text(["Red", "Blue", "Green"])
    page.go_back()
    press(page, "With friends: Triple Junction")
    page.get_by_role("button", name="By link").click()
    join(visit, page, "Bo")
    expect(plaque(page, 1)).to_contain_text("Bo")


def test_a_tap_with_no_network_says_so_and_can_be_tried_again(visit):
    page = visit(refusals=True)
    page.route("**/api/v1/tables", lambda route: route.abort(), times=1)
    press(page, "Play Triple Junction")
    expect(page.locator("#toasts")).to_contain_text("cannot be reached")
    press(page, "Play Triple Junction")
    expect(prompt(page)).to_contain_text("Your turn")


def test_the_set_up_is_one_screen_with_the_rest_behind_more(visit):
    page = visit(**SMALL_PHONE)
    expect(page.get_by_role("link", name="Workshop")).to_be_hidden()
    for title in "My Wife and I", "Triple Junction", "PA-KA":
        set_up(page, title)
        for players in 2, 4:
            page.get_by_role("radio", name=f"{players} players").check()
            expect(page.locator(".sitter")).to_have_count(players)
            assert page.evaluate("document.documentElement.scrollHeight") == 640, (title, players)
        expect(page.get_by_text("House rules", exact=True)).to_be_hidden()
        page.go_back()


def test_the_games_are_asked_for_without_waiting_for_the_list_of_languages(visit, server):
    page = visit("about:blank")
    languages, games = hold(page, "**/languages"), hold(page, "**/api/v1/games")
    page.goto(server.url)
    games().continue_()
    languages().continue_()
    expect(page.get_by_role("article")).to_have_count(4)


def test_your_games_is_live_and_a_removal_can_be_undone(visit, server):
    host = open_table(visit, server, DUEL)
    guest = join(visit, host, "Bo", viewport=SMALL)
    guest.goto(f"{server.url}#/new/pa-ka")
    guest.get_by_label("Who plays Red").select_option("Friend by link")
    press(guest, "Start the game")
    expect(prompt(guest)).not_to_be_empty()
    guest.goto(f"{server.url}#/")
    games = your_games(guest)
    expect(games.filter(has_text="Triple Junction")).to_contain_text("Ada to play")
    tap(host, "a7")
    expect(games).to_contain_text(["Triple Junction Your turn", "PA-KA Waiting for friends"])
    expect(guest).to_have_title(re.compile("1 game waits for you"))
    assert axe_findings(guest) == []
    assert not overflows(guest)

    press(guest, "Remove Triple Junction")
    press(guest, "Put it back")
    expect(games.first).to_contain_text("Your turn")
    press(guest, "Remove Triple Junction")
    guest.reload()
    expect(games).to_have_count(1)
    press(guest, "Put back 1 removed game")
    games.filter(has_text="Your turn").get_by_role("link").click()
    tap(guest, "b2")
    expect(prompt(host)).to_contain_text("Your turn")

    from_menu(guest, "All games")
    press(guest, "Remove Triple Junction")
    press(guest, "Forget for good")
    press(guest, "Forget them")
    expect(games).to_have_count(1)
    assert "invitation" not in guest.evaluate("JSON.stringify(localStorage)")


def test_a_game_put_back_while_the_list_is_refreshed_appears(visit, server):
    page = open_table(visit, server, position("triple-junction"))
    page.goto(f"{server.url}#/new/pa-ka")
    press(page, "Start the game")
    expect(prompt(page)).not_to_be_empty()
    page.goto(f"{server.url}#/")
    press(page, "Remove PA-KA")
    page.goto("about:blank")

    next_request = hold(page, "**/summaries")
    page.goto(server.url)
    next_request().continue_()
    refresh = next_request()  # made once the page is watching its tables
    press(page, "Put back 1 removed game")
    refresh.continue_()
    next_request().continue_()
    expect(your_games(page)).to_have_count(2)


def test_what_a_browser_has_stored_about_its_tables_still_counts(visit, server):
    key = server.http.post("tables", json=position("triple-junction", seats=[HERE, BOT])).json()
    sample = SAMPLE.read_text().replace("TABLE", key["id"]).replace("SECRET", key["secret"])
    stored = [{"name": name, "value": json.dumps(it)} for name, it in json.loads(sample).items()]
    origin = {"origin": server.url.rstrip("/"), "localStorage": stored}
    page = visit(storage_state={"origins": [origin]})
    press(page, "Put back 1 removed game")
    your_games(page).get_by_role("link").click()
    expect(prompt(page)).to_contain_text("resigned")
    from_menu(page, "Alerts")
    expect(page.get_by_label("Tab icon")).not_to_be_checked()


def test_the_form_is_as_it_was_after_a_look_at_the_rules(visit):
    page = visit("#/new/pa-ka")
    page.get_by_role("radio", name="3 players").check()
    page.get_by_label("Name for Red").fill("Ada")
    page.get_by_label("Who plays Green").select_option("Strong bot")
    press(page, "More")
    page.get_by_label("We use our own dice").check()
    page.get_by_role("radio", name="A short game").check()
    press(page, "Rules")
    expect(page.get_by_label("Name for Red")).to_have_count(0)
    page.evaluate("location.hash = '#/new/pa-ka'")
    expect(page.get_by_label("Name for Red")).to_have_value("Ada")
    expect(page.get_by_label("Who plays Green")).to_have_value("strong")
    expect(page.get_by_label("We use our own dice")).to_be_checked()
    expect(page.get_by_role("radio", name="A short game")).to_be_checked()


def test_an_edition_without_a_server_offers_and_loads_nothing_of_online_play(visit, server):
    page, loaded = visit("about:blank"), []
    page.route("**/status", lambda route: route.fulfill(json={"online": False, "compiling": []}))
    page.on("request", lambda request: loaded.append(request.url))
    page.goto(server.url)
    press(page, "With friends: Triple Junction")
    expect(page.get_by_role("button", name="On this device")).to_be_visible()
    expect(page.get_by_role("button", name="By link")).to_have_count(0)
    page.get_by_role("link", name="other ways to play").click()
    expect(page.get_by_label("Who plays Blue")).not_to_contain_text("Friend by link")
    press(page, "Start the game")
    from_menu(page, "Resign")
    confirm(page, "Resign")
    expect(prompt(page)).to_contain_text("you resigned")
    assert [url for url in loaded if "/online/" in url] == []


def test_the_form_warns_in_plain_words_before_the_start(visit):
    page = visit("#/new/triple-junction?players=4&bent=yes", refusals=True)
    warning = page.locator(".warning")
    expect(warning).to_contain_text("the last player seldom wins")
    page.get_by_role("radio", name="As in the diary").check()
    expect(warning).to_be_empty()
    house_rules(page)
    page.locator("[name=removal][value=no]").check()
    expect(warning).to_contain_text("needs a target")
    expect(page.locator("form")).not_to_contain_text("=")


def test_a_users_board_is_shown_and_kept_under_any_way_to_play(visit, server):
    village = shipped_board(find_box("my-wife-and-i"), "village").to_toml()
    board = village.replace('"Village"', '"Our Street"')
    page = visit(f"#/new/my-wife-and-i?board-file={quote(board)}")
    expect(page.get_by_role("img", name="Our Street")).to_be_visible()
    page.locator("[name=preset][value=gentle]").check()
    expect(page.get_by_role("radio", name="Our Street")).to_be_checked()
    press(page, "Start the game")
    expect(prompt(page)).not_to_be_empty()
    game = stored_game(server, page)
    assert (game.setup.board.name, game.rules["aisle_moves"]) == ("Our Street", "creep")


def test_a_board_from_the_workshops_shelf_is_offered(visit, server):
    page = visit("#/workshop/triple-junction")
    page.get_by_label("What the board is called").fill("Attic Find")
    page.keyboard.press("Tab")
    page.wait_for_function("() => JSON.stringify(localStorage).includes('Attic Find')")
    page.goto(f"{server.url}#/new/triple-junction")
    press(page, "More")
    page.get_by_role("radio", name="Attic Find").click()
    expect(page.get_by_role("img", name="Attic Find")).to_be_visible()
    press(page, "Start the game")
    expect(prompt(page)).not_to_be_empty()
    assert stored_game(server, page).setup.board.name == "Attic Find"


def test_morris_has_an_entry_below_the_games_and_is_called_by_its_name(visit):
    page = visit(viewport={"width": 360, "height": 640})
    card = page.locator(".game-card").nth(3)
    expect(card.get_by_role("heading")).to_have_text("Nine Men's Morris")
    card.get_by_role("button").first.click()
    expect(page).to_have_title(re.compile("Nine Men's Morris"))
    page.goto(f"{page.url.partition('#')[0]}#/analysis/triple-junction?reuse=free&diagonals=none")
    expect(page).to_have_title(re.compile("Analysis.*Nine Men's Morris"))
