"""Making moves on the board, and seeing them made."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.playing import (
    HERE,
    LINK,
    PA_KA_DEAL,
    centre,
    from_menu,
    misfits,
    open_table,
    piece,
    plaque,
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
"""Red's husband has 4 to go, to the Grocer, who gives 3 more."""

_NOTE_ANIMATIONS = """() => {
  const animate = Element.prototype.animate;
  window.animated = [];
  Element.prototype.animate = function (frames, timing) {
    animated.push({ piece: this.dataset.piece, frames: frames.map((frame) => frame.transform) });
    return animate.call(this, frames, timing);
  };
}"""


def drag(page, start, end):
    """Put a finger down and move it. Returns the function that lifts it."""
    (x, y), (far_x, far_y) = start, end
    finger = page.context.new_cdp_session(page)
    for kind, share in ("touchStart", 0), ("touchMove", 0.3), ("touchMove", 0.6), ("touchMove", 1):
        point = {"x": x + share * (far_x - x), "y": y + share * (far_y - y)}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    return lambda: finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_fourteen_is_split_on_the_board(visit, server):
    page = open_table(visit, server, FOURTEEN)
    expect(page.locator(".target.open")).to_have_count(2)
    tap(page, "red-H")
    expect(page.locator(".target.open")).to_have_count(14)
    expect(prompt(page)).to_contain_text("14 left")
    expect(target(page, "r11l0")).to_have_attribute("data-badge", "6")
    tap(page, "r11l0")
    expect(prompt(page)).to_contain_text("8 left")
    expect(target(page, "r11l1")).to_have_attribute("data-badge", "8")
    expect(target(page, "red-W")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".target.open")).to_have_count(1)
    tap(page, "r11l1")
    expect(story(page)).to_contain_text("wife goes to row 11")
    assert stored_game(server, page).history[-1] == "H6,W8"


def test_a_couple_can_land_on_one_square(visit, server):
    page = open_table(visit, server, position("my-wife-and-i", "4/4 1/4"))
    tap(page, "red-H", "r4l0")
    expect(page.locator(".target.open")).to_have_attribute("data-pick", "r4l0")
    page.keyboard.press("Enter")
    expect(story(page)).to_contain_text("wife goes to row 7 via a shop")
    assert "H4,W4" in stored_game(server, page).history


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
    expect(story(page)).to_contain_text("wife goes to row 5")


def test_a_man_is_dragged_by_mouse(visit, server):
    page = open_table(visit, server, position("triple-junction"))
    target(page, "hand-0").drag_to(target(page, "d2"))
    expect(story(page)).to_contain_text("Red places a man on d2.")


def test_a_man_is_dragged_by_finger(visit, server):
    page = open_table(visit, server, position("triple-junction"), **PHONE)
    lift = drag(page, centre(target(page, "hand-0")), centre(target(page, "g7")))
    lift()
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


def test_whoever_keeps_tapping_spin_gets_through(visit, server):
    page = open_table(visit, server, position("my-wife-and-i", "5/3"))
    page.mouse.move(*centre(page.get_by_role("button", name="Spin")))
    page.mouse.down(click_count=3)
    page.mouse.up(click_count=3)
    expect(story(page)).to_contain_text("Blue spins")


def test_a_row_shows_its_score_before_it_is_laid(visit, server):
    wish = position("pa-ka", f"{PA_KA_DEAL} s3 =3", rules="hands=open")
    page = open_table(visit, server, wish)
    tap(page, "0:c1", "0:a1")
    expect(target(page, "0:b1")).to_have_attribute("aria-pressed", "true")
    assert stored_game(server, page).history[-1] == "=3"
    page.get_by_role("button", name=re.compile("^Score 16")).click()
    expect(plaque(page, 0)).to_contain_text("Points 16")
    assert "a1-c1" in stored_game(server, page).history


def test_one_stroke_along_a_row_lays_it(visit, server):
    wish = position("pa-ka", f"{PA_KA_DEAL} s3 =3", rules="hands=open")
    page = open_table(visit, server, wish, **PHONE)
    (x, y), end = centre(target(page, "0:c1")), centre(target(page, "0:a1"))
    drag(page, (x, y), (x + 100, y + 200))()
    expect(page.locator(".target.picked")).to_have_count(0)
    lift = drag(page, (x, y), end)
    expect(prompt(page)).to_contain_text("for 16 points")
    assert stored_game(server, page).history[-1] == "=3"
    lift()
    expect(plaque(page, 0)).to_contain_text("Points 16")


def test_rows_are_listed_best_first_and_shown_before_they_are_laid(visit, server):
    page = open_table(visit, server, position("pa-ka", f"{PA_KA_DEAL} s3 =2", rules="hands=open"))
    press(page, "Rows")
    rows = page.locator("dialog .moves button")
    scores = [int(text.split()[-1]) for text in rows.all_inner_texts()]
    assert scores == sorted(scores, reverse=True)
    assert scores[0] == 17  # the 9 and the 8 of Red's hand
    rows.first.click()
    expect(page.locator(".target.picked")).to_have_count(2)
    page.keyboard.press("Enter")
    expect(plaque(page, 0)).to_contain_text("Points 17")


def test_extending_a_row_leaves_its_old_tiles_where_they_are(visit):
    page = visit("#/guide/pa-ka/4")
    end = piece(page, "tile-0:c3")
    home = centre(end)
    tap(page, "0:c3", "0:g3")
    expect(page.locator(".target.picked")).to_have_count(5)
    assert centre(end) == home
    expect(page.locator(".advice .arrow")).to_have_count(0)


def test_a_turn_is_one_line_that_opens_to_its_rules(visit, server):
    seats = [{**HERE, "name": "Ada"}, {"kind": "link", "name": "Bo"}]
    wish = position("triple-junction", "a1 a7 d1 d7 g1 xd7", seats=seats)
    page = open_table(visit, server, wish)
    press(page, "Close")  # the waiting room
    turns = story(page).locator("details")
    expect(turns).to_have_count(5)
    expect(turns.last).to_contain_text("You place a man on g1")
    expect(turns.last.get_by_role("button")).to_have_count(0)
    turns.last.locator("summary").click()
    expect(turns.last.get_by_role("button", name="why?")).to_have_count(3)  # place, line, remove


def test_the_left_arrow_looks_back_only_off_the_board_and_escape_returns(visit, server):
    page = open_table(visit, server, position("triple-junction", "a1 a7", seats=[HERE, LINK]))
    press(page, "Close")  # the waiting room
    tap(page, "d1")
    expect(prompt(page)).to_contain_text("Blue")
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("button", name="Step forward")).to_be_disabled()
    page.get_by_role("button", name="Story").press("ArrowLeft")
    expect(prompt(page)).to_contain_text("Looking back")
    expect(piece(page, "man-0-d1")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(piece(page, "man-0-d1")).to_have_count(1)


def test_moves_make_sounds_until_they_are_switched_off(visit, server):
    page = open_table(visit, server, position("triple-junction"), motion=True)
    page.evaluate("() => { window.notes = 0; OscillatorNode.prototype.stop = () => notes++ }")
    press(page, "Story")  # a browser is silent until it has been touched
    tap(page, "d1")
    page.wait_for_function("() => notes")
    expect(prompt(page)).to_contain_text("Blue to place")
    press(page, "More")
    page.get_by_label("Sounds").uncheck()
    press(page, "Close")
    heard = page.evaluate("notes")
    tap(page, "d2")
    expect(prompt(page)).to_contain_text("Red to place")
    assert page.evaluate("notes") == heard


def test_a_forced_move_plays_itself_and_says_why(visit, server):
    wish = position("pa-ka", "+2 " * 8 + "+3 " * 8 + "s8", rules="hands=open", own_dice=True)
    page = open_table(visit, server, wish)
    press(page, "8")
    expect(page.locator(".caption")).to_contain_text("a miss, and costs 8 points")
    expect(prompt(page)).to_contain_text("Blue")


def test_own_dice_are_entered_in_two_presses(visit, server):
    page = visit("#/new/my-wife-and-i")
    page.get_by_label("Who plays Blue").select_option("Person here")
    press(page, "More")
    page.get_by_label("We use our own dice").check()
    press(page, "Start the game")
    press(page, "5…")
    page.get_by_role("button", name=re.compile(r"^5\D+3$")).click()
    expect(prompt(page)).to_contain_text("Blue")
    page.keyboard.type("21")
    expect(prompt(page)).to_contain_text("Red")
    assert stored_game(server, page).history[:2] == ["5/3", "2/1"]


def test_tiles_tapped_in_fast_are_all_kept_and_one_can_be_corrected(visit, server):
    wish = position("pa-ka", rules="hands=open", own_dice=True)
    page = open_table(visit, server, wish, motion=True, **PHONE)
    keys = {key: centre(page.get_by_role("button", name=key, exact=True)) for key in "01256789"}
    assert misfits(page) == []
    for key in "61518670":
        page.touchscreen.tap(*keys[key])
    page.keyboard.type("222233339")  # one too many
    expect(page.locator(".refusal")).to_contain_text("9")
    from_menu(page, "Correct an entry")
    press(page, "5")
    press(page, "9")
    expect(page.locator("[data-panel=rack] .unseen")).to_contain_text("tile 9")
    assert stored_game(server, page).history == PA_KA_DEAL.split()


def test_a_figure_typed_after_the_last_entry_is_refused_aloud(visit, server):
    page = open_table(
        visit, server, position("pa-ka", PA_KA_DEAL, own_dice=True, rules="hands=open")
    )
    page.keyboard.type("9")
    expect(page.locator(".refusal")).to_contain_text("no more were due: 9")
    assert stored_game(server, page).history == PA_KA_DEAL.split()


def test_tapping_a_sheltered_man_says_why_not_and_opens_the_rule(visit, server):
    wish = position("triple-junction", "a1 a7 d1 d7 b4 g7 xb4 b2 f4 e5 c4 g1")
    page = open_table(visit, server, wish)
    page.mouse.click(*centre(piece(page, "man-1-d7")))
    refusal = page.locator(".refusal")
    expect(refusal).to_contain_text("A line shelters the man on d7")
    refusal.get_by_role("button", name="why? Rule 7").click()
    expect(page.get_by_role("dialog")).to_contain_text("line")
    expect(target(page, "f4")).to_have_class(re.compile("open"))


def test_a_move_is_typed_or_chosen_from_a_list(visit, server):
    page = open_table(visit, server, position("triple-junction"))
    from_menu(page, "List or type moves")
    page.get_by_label("Type a move").fill("nonsense")
    press(page, "Make the move")
    expect(page.locator(".refusal")).to_contain_text("is not a move in Triple Junction")
    from_menu(page, "List or type moves")
    page.get_by_role("button", name="Place a man on e5").click()
    expect(story(page)).to_contain_text("Red places a man on e5.")


def test_a_piece_travels_square_by_square_through_a_purchase(visit, server):
    page = open_table(visit, server, GROCER, motion=True)
    page.evaluate(_NOTE_ANIMATIONS)
    from_menu(page, "List or type moves")
    page.locator("dialog .moves button").first.click()
    expect(prompt(page)).to_contain_text("Blue to move")
    journeys = [a["frames"] for a in page.evaluate("animated") if a.get("piece") == "red-H"]
    landings = [{frame for frame in frames if "scale(1)" in frame} for frames in journeys]
    assert [len(stops) - 1 for stops in landings] == [4, 3]


def test_the_wheel_spins_when_tapped(visit, server):
    page = open_table(visit, server, position("my-wife-and-i"), motion=True)
    page.evaluate(_NOTE_ANIMATIONS)
    page.get_by_role("group", name="Spinawheel").click()
    expect(prompt(page)).to_contain_text("Blue to spin")
    assert page.evaluate("animated")[0]["piece"] == "pointer"


def test_nothing_is_animated_for_those_who_ask_for_less_motion(visit, server):
    page = open_table(visit, server, GROCER, motion=True, reduced_motion="reduce")
    page.evaluate(_NOTE_ANIMATIONS)
    from_menu(page, "List or type moves")
    page.locator("dialog .moves button").first.click()
    expect(prompt(page)).to_contain_text("Blue to move")
    assert page.evaluate("animated") == []
