"""Making a board in the browser."""

import re
from pathlib import Path

from playwright.sync_api import expect

from bygones.core.boards import read_board_file
from tests.browser.chromium import PHONE, axe_findings, overflows
from tests.browser.playing import press

SAMPLES = Path(__file__).parents[1] / "samples"
MARKUP = '<img src=x onerror="a()"> Ærø 本屋'


def control(page, key):
    return page.locator(f'[data-key="{key}"]')


def downloaded(page):
    with page.expect_download() as download:
        press(page, "Download")
    return read_board_file(download.value.path())


def test_a_town_is_typed_mended_kept_and_played(visit):
    page = visit("#/workshop")
    page.get_by_role("link", name="My Wife and I").click()
    press(page, "Village")
    page.get_by_label("What the board is called").fill(MARKUP)
    page.get_by_role("button", name="Add a shop").press("Enter")
    for key in "1", "3", "Tab", "Tab":
        page.keyboard.press(key)
    page.keyboard.insert_text(MARKUP)
    control(page, "purchases/0/gain").fill("lots")
    row = control(page, "purchases/2/row")
    expect(row).to_have_accessible_description(re.compile("in rows 1 to 12, not in 13"))
    expect(page.locator("[aria-invalid]")).to_have_count(2)
    assert axe_findings(page) == []

    page.reload()
    expect(page.get_by_text("2 things to fix")).to_be_visible()
    page.get_by_role("button", name="Play", exact=True).press("Enter")
    expect(control(page, "purchases/0/gain")).to_be_focused()
    control(page, "purchases/0/gain").fill("5")
    page.get_by_label("Rows of road").fill("16")
    board = downloaded(page)  # at once, before the pause after typing is over
    assert (board.name, board.plan.road) == (MARKUP, 16)
    assert [shop[:3] for shop in board.plan.purchases[::2]] == [(3, 5, "Grocer"), (13, 2, MARKUP)]
    expect(page.locator(".picture")).to_contain_text("<img")

    press(page, "Play")
    press(page, "Start the game")
    expect(page.locator(".board")).to_contain_text("<img")
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_tapping_the_picture_places_shops_and_safeties_and_can_be_undone(visit):
    page = visit("#/workshop/my-wife-and-i")
    control(page, "purchases/0/row").focus()
    square = page.locator(".picture .advice rect").first  # the Grocer's, in the left lane
    box = square.bounding_box()
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*point)
    expect(control(page, "purchases/0/shop")).to_have_value("Butcher")
    page.get_by_role("radio", name="Blue safety").check()
    page.locator(".picture .panel").scroll_into_view_if_needed()
    page.mouse.click(*point)
    plan = downloaded(page).plan
    assert (len(plan.purchases), plan.safeties) == (7, ((4, 0, "blue"),))
    press(page, "Undo")
    assert downloaded(page).plan.safeties is None


def test_layouts_are_shuffled_pasted_and_tried_on_a_phone(visit):
    page = visit("#/workshop/pa-ka", color_scheme="dark", **PHONE)
    page.get_by_label("Seed").fill("1")
    page.keyboard.press("Enter")
    expect(page.get_by_label("What the board is called")).to_have_value("Shuffle 1")
    assert downloaded(page) == read_board_file(SAMPLES / "layouts-1.toml")

    rows = ["0123456789"[n:] + "0123456789"[:n] for n in range(10)]
    sheet = "".join("\t".join(row) + "\r\n" for row in rows)
    page.get_by_label("Layout C").fill("\n" + sheet.replace("2\t3", "2\tB", 3).replace("B", "3", 2))
    expect(page.locator(".gutter .wrong")).to_have_text("3")
    assert (axe_findings(page), overflows(page)) == ([], False)
    page.get_by_label("Layout C").fill(sheet)
    assert downloaded(page).plan.layouts[2] == tuple(rows)

    page.get_by_label("Way to play").select_option("A short game")
    press(page, "Quick trial")
    expect(page.get_by_role("dialog")).to_contain_text("About 6 turns for each player.")
    expect(page.locator(".shares li")).to_have_count(2)
    assert axe_findings(page) == []


def test_a_file_opens_in_its_own_games_workshop_and_prints(visit):
    page = visit("#/workshop/pa-ka", refusals=True)
    broken = {"name": "old.toml", "mimeType": "text/plain", "buffer": b'game = "pa-ka"\nname = ?'}
    page.get_by_label("Board file").set_input_files(broken)
    expect(page.get_by_role("alert")).to_contain_text("old.toml: line 2: invalid value")
    page.get_by_label("Board file").set_input_files(SAMPLES / "numbers-1.toml")
    expect(page.get_by_role("heading", name="Triple Junction")).to_be_visible()
    expect(page.get_by_label("a7")).to_have_value("14")
    page.get_by_label("a7").fill("777")
    press(page, "Print")
    with page.expect_request("**/kit") as asked:
        press(page, "Make the PDF")
    assert "a7 = 777" in asked.value.post_data_json["board"]
    assert asked.value.post_data_json["rules"] == {"target": 100}
