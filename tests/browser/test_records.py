"""Stepping through games, saving them, opening them and playing on."""

import re

from playwright.sync_api import expect

import bygones
from tests.browser.online import confirm
from tests.browser.playing import (
    BOT,
    HERE,
    PA_KA_DEAL,
    from_menu,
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
    press(page, "Show the board after turn 1 of Blue")
    expect(piece(page, "man-0-b6")).to_have_count(0)
    press(page, "Play on from here")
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
    expect(story(other)).to_contain_text(re.compile("Blue.*d2"))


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
    expect(story(page)).to_contain_text(re.compile("Blue.*g7"))


def test_the_start_of_a_long_story_is_fetched_on_request(visit, server):
    game = play_randomly(bygones.new_game("triple-junction", reuse="once-ever"), 4, tokens=110)
    assert game.length > 100
    page = open_table(visit, server, {"record": game.to_record()})
    press(page, "Earlier turns")
    lines = story(page).get_by_role("listitem")
    expect(lines).to_have_count(len(game.turns()))
    expect(lines.first).to_contain_text(re.compile(f"Red.*{game.history[0]}"))


def paste(page, text):
    press(page, "Open a game record")
    page.get_by_label("Or paste it").fill(text)
    press(page, "Open")


def download(page):
    with page.expect_download() as saved:
        from_menu(page, "Download the record")
    return saved.value.path().read_text("utf-8")


def test_a_bare_list_of_moves_is_asked_about(visit, server):
    page = visit(refusals=True)
    paste(page, "1. a7 b2 2. d7 f2 3. g7xb2")
    question = page.get_by_role("group", name=re.compile("Morris.* or |or .*Morris"))
    expect(question.get_by_role("radio", checked=True)).to_have_count(0)
    question.get_by_role("radio", name="Morris").check()
    press(page, "Open")
    expect(piece(page, "man-0-g7")).to_have_count(1)
    assert stored_game(server, page).rules["diagonals"] == "none"


def test_one_of_several_games_is_chosen(visit):
    page = visit()
    game = '[Game "triple-junction"]\n[Seat1 "{}"]\n[Seat2 "{}"]\n\n{}\n\n'
    bad = game.format("Ed", "Flo", "a7 a7")
    paste(page, game.format("Ada", "Bo", "a7 b2") + game.format("Cy", "Di", "g1 g7 d2") + bad)
    expect(page.get_by_role("radio", name="3. Line 17")).to_be_disabled()
    page.get_by_role("radio", name=re.compile("Cy.*Di.*3 moves")).check()
    press(page, "Open")
    expect(plaque(page, 1)).to_contain_text("Di")
    expect(piece(page, "man-0-d2")).to_have_count(1)


def test_a_resigned_game_comes_back_finished_and_plays_on_with_its_seats(visit, server):
    seats = [{**HERE, "name": "Ada"}, BOT]
    page = open_table(visit, server, position("triple-junction", "a7 b2", seats=seats))
    from_menu(page, "Resign")
    confirm(page, "Resign")
    expect(prompt(page)).to_contain_text("resigned")
    record = download(page)
    page.goto(server.url)
    paste(page, record)
    expect(prompt(page)).to_contain_text("resigned")
    expect(page.locator(".plaque")).to_contain_text(["Ada", "Random bot"])
    expect(page.get_by_role("button", name="Review")).to_be_visible()
    press(page, "Rematch")
    expect(prompt(page)).to_contain_text("Your turn")
    press(page, "Go to the start")
    press(page, "Play on from here")
    expect(page.get_by_label("Who plays Red")).to_have_value("random")
    expect(page.get_by_label("Name for Blue")).to_have_value("Ada")


def test_a_record_with_hidden_tiles_opens_and_says_that_they_are_dealt_afresh(visit, server):
    page = open_table(visit, server, position("pa-ka", PA_KA_DEAL, seats=[HERE, BOT]))
    record = download(page)
    assert "+?" in record
    page.goto(server.url)
    paste(page, record)
    expect(page.get_by_role("dialog")).to_contain_text("afresh")
    press(page, "Open")
    expect(prompt(page)).to_contain_text("Your turn")
