"""Stepping through games, saving them, opening them and playing on."""

from playwright.sync_api import expect

import bygones
from tests.browser.playing import (
    from_menu,
    open_table,
    piece,
    position,
    press,
    prompt,
    stored_game,
    story,
    tap,
)
from tests.helpers import play_randomly

FOUR_MOVES = position("triple-junction", "a7 b2 b6 d2")


def test_a_game_is_stepped_through_and_played_on_from_the_middle(visit, server):
    page = open_table(visit, server, FOUR_MOVES)
    original = page.url
    press(page, "Go to the start")
    expect(piece(page, "man-0-a7")).to_have_count(0)
    expect(page.locator(".target")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(piece(page, "man-0-a7")).to_have_count(1)
    press(page, "Go to the present")
    expect(page.locator(".target.open.bare")).to_have_count(20)
    story(page).get_by_text("Blue places a man on b2").click()
    expect(piece(page, "man-0-b6")).to_have_count(0)
    press(page, "Play on from here")
    page.get_by_label("Who plays Blue").select_option("Person here")
    press(page, "Play on")
    tap(page, "g1")
    expect(prompt(page)).to_contain_text("Blue")
    assert stored_game(server, page).history == ["a7", "b2", "g1"]
    page.goto(original)
    expect(piece(page, "man-1-d2")).to_have_count(1)


def test_a_downloaded_record_opens_again_even_as_utf_16(visit, server, tmp_path):
    page = open_table(visit, server, FOUR_MOVES)
    with page.expect_download() as download:
        from_menu(page, "Download the record")
    text = download.value.path().read_text("utf-8")
    assert bygones.read_record(text).history == ["a7", "b2", "b6", "d2"]
    (tmp_path / "saved.txt").write_text(text, "utf-16", newline="\r\n")
    other = visit()
    press(other, "Open a game record")
    other.get_by_label("Choose a file").set_input_files(tmp_path / "saved.txt")
    press(other, "Open")
    expect(story(other)).to_contain_text("Blue places a man on d2.")


def test_a_bad_pasted_record_gets_its_line_and_is_kept_for_mending(visit):
    page = visit(refusals=True)
    press(page, "Open a game record")
    box, bad = page.get_by_label("Or paste it"), '[Game "triple-junction"]\n\na7 a7'
    box.fill(bad)
    press(page, "Open")
    expect(page.get_by_role("alert")).to_contain_text("line 3")
    expect(box).to_have_value(bad)
    box.fill(bad.replace("a7 a7", "a7 g7"))
    press(page, "Open")
    expect(story(page)).to_contain_text("Blue places a man on g7.")


def test_the_start_of_a_long_story_is_fetched_on_request(visit, server):
    game = play_randomly(bygones.new_game("triple-junction", reuse="once-ever"), 4, tokens=110)
    assert game.length > 100
    page = open_table(visit, server, {"record": game.to_record()})
    press(page, "Earlier moves")
    lines = story(page).get_by_role("listitem")
    expect(lines).to_have_count(game.length)
    expect(lines.first).to_contain_text(f"Red places a man on {game.history[0]}.")
