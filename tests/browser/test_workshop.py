"""Making a board in the browser."""

import json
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


def paste(field, text):
    field.evaluate(
        """(field, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            const event = { clipboardData, bubbles: true, cancelable: true };
            field.dispatchEvent(new ClipboardEvent("paste", event));
        }""",
        text,
    )


def shelf(page):
    return page.get_by_label("Board on the shelf")


def names(*boards):
    return [re.compile(f"^{re.escape(board)} · ") for board in boards]


def downloaded(page):
    with page.expect_download() as download:
        press(page, "Download")
    return read_board_file(download.value.path())


def test_a_town_is_typed_mended_kept_and_played(visit):
    page = visit("#/workshop")
    page.get_by_role("link", name="My Wife and I").click()
    press(page, "Village")
    ways = page.get_by_label("Way to play")
    expect(ways).to_contain_text("Shopping for turns")  # which is more than a board of ours
    expect(ways).not_to_contain_text("A short game")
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
    paste(row, "Gain\tRow\tLane\n3\t7\tRight")
    assert downloaded(page).plan.purchases == ((7, 3, "Shop", 1),)
    press(page, "Undo")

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
    page.get_by_role("radio", name="Red safety").check()
    page.locator(".picture .panel").hover()  # scrolls back to it, even while it is redrawn
    page.mouse.click(*point)
    plan = downloaded(page).plan
    # Rule 4 makes that square blue. The rest of the checker stays, on all 46 rows.
    assert (len(plan.purchases), len(plan.safeties)) == (7, 92)
    assert [plan.colour(row, 0) for row in (2, 3, 4, 5, 6)] == ["blue", "red", "red", "red", "blue"]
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
    layout = page.get_by_label("Layout C")
    paste(layout, "\n" + sheet.replace("2\t3", "2\tB", 3).replace("B", "3", 2))
    expect(page.locator(".gutter .wrong")).to_have_text("3")
    expect(page.locator(".block mark")).to_have_text("B")
    paste(layout, sheet.replace("3", "4", 1))
    expect(page.locator(".block mark")).to_have_text(["4"] * 11)
    assert (axe_findings(page), overflows(page)) == ([], False)
    paste(layout, "\n".join("".join(rows)))  # as one column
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
    page.get_by_role("dialog").get_by_role("radio", name="3").check()
    with page.expect_request("**/kit") as asked, page.expect_download() as download:
        press(page, "Make the PDF")
    assert "a7 = 777" in asked.value.post_data_json["board"]
    assert asked.value.post_data_json["rules"] == {"target": 70}
    assert re.search(r"play-to-70-3-players-\w+-colour.pdf$", download.value.suggested_filename)


def test_a_pasted_board_outlives_the_browsers_storage_in_its_address(visit):
    page = visit("#/workshop/triple-junction", viewport={"width": 320, "height": 568})
    press(page, "Blank")
    expect(page.get_by_text("Fill in the boxes that are empty.")).to_be_visible()
    assert not overflows(page)
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    older = page.url
    paste(page.get_by_label("c4"), (SAMPLES / "cases/paste-unknown-cell.tsv").read_text())
    expect(page.get_by_label("b4")).to_have_attribute("aria-invalid", "true")
    paste(page.get_by_label("a7"), "1 " * 25)
    expect(page.get_by_text("Nothing was pasted: that is 25 numbers for 24 points")).to_be_visible()
    page.get_by_label("b4").fill("111")

    erased = visit(older)
    expect(erased.get_by_label("a7")).to_have_value("")
    for address in page.url, older:
        erased.goto("about:blank")
        erased.goto(address)
        assert downloaded(erased).plan.numbers == tuple(range(101, 125))


def test_no_click_and_no_second_tab_loses_work(visit):
    page = visit("#/workshop/my-wife-and-i")
    name, road = page.get_by_label("What the board is called"), page.get_by_label("Rows of road")
    name.fill("Attic")
    road.fill("45")
    press(page, "Remove shop 1")
    press(page, "Remove shop 1")
    page.get_by_role("button", name="Village").dblclick()
    expect(shelf(page).get_by_role("option")).to_have_text(names("My Village", "Attic"))
    shelf(page).select_option(index=1)

    # This tab hears nothing from the other, like one that a phone has put to sleep.
    sleeper = page.context.new_page()
    sleeper.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    sleeper.goto(page.url)
    expect(sleeper.get_by_label("Rows of road")).to_have_value("45")
    road.fill("50")
    sleeper.get_by_label("Rows of Exit Aisle").fill("7")
    expect(page.get_by_label("Rows of Exit Aisle")).to_have_value("7")
    expect(road).to_have_value("50")
    expect(sleeper.get_by_label("Rows of road")).to_have_value("50")

    press(page, "Remove")
    press(page, "Put it back")
    page.reload()
    for _ in range(5):
        press(page, "Undo")
    expect(road).to_have_value("40")
    expect(control(page, "purchases/0/shop")).to_have_value("Grocer")
    expect(name).to_have_value("Attic")
    page.keyboard.press("Control+Shift+Z")
    expect(road).to_have_value("45")


def test_the_drafts_of_the_first_release_are_on_the_shelf(visit):
    page = visit("#/workshop")
    stored = json.loads((SAMPLES / "browser-workshop-1.json").read_text("utf-8"))
    page.evaluate("(stored) => Object.assign(localStorage, stored) && 0", stored)
    page.get_by_role("link", name="My Wife and I").click()
    expect(shelf(page).get_by_role("option")).to_have_text(names("Market Town", "Łódź"))
    shelf(page).select_option(index=1)  # which was there only for Undo
    expect(page.get_by_label("Rows of road")).to_have_value("17")
    expect(page.get_by_role("radio", name="4")).to_be_checked()
    page.reload()
    expect(shelf(page).get_by_role("option")).to_have_count(2)
    with page.expect_download() as download:
        press(page, "Save the shelf")

    for file in download.value.path(), SAMPLES / "shelf-1.json":
        other_device = visit("#/workshop/triple-junction")
        for _ in range(2):
            other_device.get_by_label("Board file").set_input_files(file)
            expect(shelf(other_device).get_by_role("option")).to_have_text(names("From the attic"))
        expect(other_device.get_by_label("a7")).to_have_value("")
        expect(other_device.get_by_label("d7")).to_have_value("55")


def test_a_full_storage_is_told_and_the_work_can_still_be_saved(visit):
    page = visit("#/workshop/triple-junction")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    page.get_by_label("a7").fill("99")
    expect(page.get_by_text("storage is full or barred")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Save the shelf")
    assert (
        json.loads(download.value.path().read_text())["shelf"][0]["draft"]["numbers"]["a7"] == "99"
    )
