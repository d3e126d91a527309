"""Making moves on the board, and seeing them made."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.playing import (
    PA_KA_DEAL,
    centre,
    from_menu,
    open_table,
    piece,
    position,
    press,
    prompt,
    stored_game,
    story,
    tap,
    target,
)

FOURTEEN = position("my-wife-and-i", "5/3 2/1 H5,W3 H2,W1 4/4")
"""Red has 14 to split, with the husband on row 5 and the wife on row 3."""

GROCER = position("my-wife-and-i", "4/3 3/4")
"""Red's husband has 4 to go, to the Grocer, who gives 3 more. Blue's reply is forced."""

_NOTE_ANIMATIONS = """() => {
  const animate = Element.prototype.animate;
  window.animated = [];
  Element.prototype.animate = function (frames, timing) {
    animated.push({ piece: this.dataset.piece, frames: frames.map((frame) => frame.transform) });
    return animate.call(this, frames, timing);
  };
}"""


def test_fourteen_is_split_on_the_board(visit, server):
    page = open_table(visit, server, FOURTEEN)
    expect(page.locator(".target.open")).to_have_count(2)
    tap(page, "red-H")
    expect(page.locator(".target.open")).to_have_count(14)
    tap(page, "r11l0")
    expect(target(page, "red-W")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".target.open")).to_have_count(1)
    tap(page, "r11l1")
    expect(story(page)).to_contain_text("Red's wife moves 8")
    assert stored_game(server, page).history[-1] == "H6,W8"


def test_escape_puts_a_half_made_move_back(visit, server):
    page = open_table(visit, server, FOURTEEN)
    home = centre(piece(page, "red-H"))
    tap(page, "red-H", "r11l0")
    assert centre(piece(page, "red-H")) != pytest.approx(home, abs=5)
    page.keyboard.press("Escape")
    assert centre(piece(page, "red-H")) == pytest.approx(home, abs=1)
    expect(page.locator(".target.open")).to_have_count(2)


def test_one_press_moves_both_when_the_order_makes_no_difference(visit, server):
    page = open_table(visit, server, position("my-wife-and-i", "6/3 2/1 H6,W3 H2,W1 1/2"))
    press(page, "Move both")
    expect(story(page)).to_contain_text("Red's wife moves 2 to row 5.")


def test_a_man_is_dragged_by_mouse(visit, server):
    page = open_table(visit, server, position("triple-junction"))
    target(page, "hand-0").drag_to(target(page, "d2"))
    expect(story(page)).to_contain_text("Red places a man on d2.")


def test_a_man_is_dragged_by_finger(visit, server):
    page = open_table(visit, server, position("triple-junction"), **PHONE)
    (x, y), (far_x, far_y) = centre(target(page, "hand-0")), centre(target(page, "g7"))
    finger = page.context.new_cdp_session(page)
    for kind, share in ("touchStart", 0), ("touchMove", 0.3), ("touchMove", 0.6), ("touchMove", 1):
        point = {"x": x + share * (far_x - x), "y": y + share * (far_y - y)}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(story(page)).to_contain_text("Red places a man on g7.")


def test_a_double_click_plays_once(visit, server):
    page = open_table(visit, server, position("triple-junction"))
    target(page, "d2").dblclick()
    expect(prompt(page)).to_contain_text("Blue")
    assert stored_game(server, page).history == ["d2"]


def test_a_double_click_on_spin_does_not_also_move(visit, server):
    page = open_table(visit, server, position("my-wife-and-i"))
    x, y = centre(page.get_by_role("button", name="Spin"))
    page.mouse.click(x, y)
    expect(prompt(page)).to_contain_text("Blue")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.reload()
    expect(prompt(page)).to_contain_text("Blue")
    assert stored_game(server, page).length == 1


def test_a_row_shows_its_score_before_it_is_laid(visit, server):
    wish = position("pa-ka", f"{PA_KA_DEAL} s3 =3", rules="hands=open")
    page = open_table(visit, server, wish)
    tap(page, "0:c1", "0:a1")
    expect(target(page, "0:b1")).to_have_attribute("aria-pressed", "true")
    assert stored_game(server, page).history[-1] == "=3"
    page.get_by_role("button", name=re.compile("scores 16")).click()
    expect(page.get_by_role("table", name="Score pad")).to_contain_text("16")
    assert "a1-c1" in stored_game(server, page).history


def test_a_forced_move_plays_itself_and_says_why(visit, server):
    wish = position("pa-ka", "+2 " * 8 + "+3 " * 8 + "s8", rules="hands=open", own_dice=True)
    page = open_table(visit, server, wish)
    press(page, "8")
    expect(page.locator(".caption")).to_contain_text("Red cannot lay a row of 8 and loses 8")
    expect(prompt(page)).to_contain_text("Blue")


def test_own_dice_are_entered_in_two_presses(visit, server):
    page = visit("#/new/my-wife-and-i")
    page.get_by_label("Who plays Blue").select_option("Person here")
    page.get_by_label("We use our own dice").check()
    press(page, "Start the game")
    press(page, "5…")
    press(page, "5/3")
    expect(prompt(page)).to_contain_text("Blue")
    assert stored_game(server, page).history == ["5/3"]


def test_tapping_a_sheltered_man_says_why_not_and_opens_the_rule(visit, server):
    wish = position("triple-junction", "a1 a7 d1 d7 b4 g7 xb4 b2 f4 e5 c4 g1")
    page = open_table(visit, server, wish)
    page.mouse.click(*centre(piece(page, "man-1-d7")))
    refusal = page.locator(".refusal")
    expect(refusal).to_contain_text("xd7 is not allowed")
    refusal.get_by_role("button", name="why? Rule 7").click()
    expect(page.get_by_role("dialog")).to_contain_text("line")
    expect(target(page, "f4")).to_have_class(re.compile("open"))


def test_a_move_is_typed_or_chosen_from_a_list(visit, server):
    page = open_table(visit, server, position("triple-junction"))
    from_menu(page, "List or type moves")
    page.get_by_label("Type a move").fill("nonsense")
    press(page, "Play")
    expect(page.locator(".refusal")).to_contain_text("is not a move in Triple Junction")
    from_menu(page, "List or type moves")
    page.get_by_role("button", name="Place a man on e5").click()
    expect(story(page)).to_contain_text("Red places a man on e5.")


def test_a_piece_travels_square_by_square_through_a_purchase(visit, server):
    page = open_table(visit, server, GROCER, motion=True)
    page.evaluate(_NOTE_ANIMATIONS)
    from_menu(page, "List or type moves")
    page.get_by_role("button", name="H4,W3").click()
    expect(prompt(page)).to_contain_text("Red: spin")
    journeys = [a["frames"] for a in page.evaluate("animated") if a.get("piece") == "red-H"]
    landings = [{frame for frame in frames if "scale(1)" in frame} for frames in journeys]
    assert [len(stops) - 1 for stops in landings] == [4, 3]


def test_the_wheel_spins_when_tapped(visit, server):
    page = open_table(visit, server, position("my-wife-and-i"), motion=True)
    page.evaluate(_NOTE_ANIMATIONS)
    page.get_by_role("group", name="Spinawheel").click()
    expect(prompt(page)).to_contain_text("Blue:")
    assert [animation["piece"] for animation in page.evaluate("animated")] == ["pointer"]


def test_nothing_is_animated_for_those_who_ask_for_less_motion(visit, server):
    page = open_table(visit, server, GROCER, motion=True, reduced_motion="reduce")
    page.evaluate(_NOTE_ANIMATIONS)
    from_menu(page, "List or type moves")
    page.get_by_role("button", name="H4,W3").click()
    expect(prompt(page)).to_contain_text("Red: spin")
    assert page.evaluate("animated") == []
