"""Every game and player count on every screen: all in view, with nothing to scroll."""

import random

import pytest
from playwright.sync_api import expect

import bygones
from tests.browser.chromium import PHONE, axe_findings
from tests.browser.online import notice
from tests.browser.playing import (
    BOT,
    HERE,
    LINK,
    centre,
    join,
    misfits,
    open_table,
    piece,
    position,
    press,
    prompt,
    resize,
    stored_game,
    story,
    target,
)

SIZES = [(360, 640), (390, 844), (844, 390), (768, 1024), (1024, 768), (1280, 720), (1920, 1080)]
TABLES = [
    ("my-wife-and-i", 2),
    ("my-wife-and-i", 4),
    *(("triple-junction", players) for players in (2, 3, 4)),
    *(("pa-ka", players) for players in (2, 3, 4)),
]


def under_way(game_id, players, tokens=16):
    """A table against bots, some way into a game, at which the first seat has a choice."""
    game, rng = bygones.new_game(game_id, players), random.Random(1)
    while game.length < tokens or game.to_move != 0 or len(game.legal_moves()) < 2:
        game.play(rng.choice(game.legal_moves()))
        if game.outcome:
            game = bygones.new_game(game_id, players)
    seats = [{**HERE, "name": "Margaret"}, *[BOT] * (players - 1)]
    return {"record": game.to_record(), "seats": seats, "hints": True}


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_all_that_play_needs_is_in_view_at_every_size(visit, server, game, players):
    page = open_table(visit, server, under_way(game, players))
    for width, height in SIZES:
        resize(page, width, height)
        assert misfits(page) == [], (width, height)
        board = page.locator(".main .panel").bounding_box()
        assert max(board["width"] / width, board["height"] / height) > 0.6, (width, height)


@pytest.mark.parametrize("board", ["market-town", "village"])
def test_a_husband_and_a_wife_are_32_pixels_on_the_smallest_phone(visit, server, board):
    wish = position("my-wife-and-i", "5/3 2/1 H5,W3 H2,W1", rules=f"board={board}")
    page = open_table(visit, server, wish)
    for size in SIZES[:3]:
        resize(page, *size)
        for name in "red-H", "red-W":
            box = piece(page, name).bounding_box()
            assert min(box["width"], box["height"]) >= 31.5, (size, name)


def test_an_offer_or_the_keys_for_own_dice_leave_the_pieces_their_size(visit, server):
    seats = [{**HERE, "name": "Margaret"}, LINK]
    host = open_table(visit, server, position("my-wife-and-i", "5/3 2/1", seats=seats))
    guest = join(visit, host, "Bartholomew")
    press(host, "More")
    expect(host.get_by_role("button", name="Resign")).to_be_visible()
    expect(host.get_by_role("button", name="Offer a draw")).to_have_count(0)  # it is a race
    press(host, "List or type moves")
    host.locator(".moves button").first.click()
    press(host, "Take back")
    expect(notice(guest)).to_contain_text("Margaret")
    dice = open_table(visit, server, position("my-wife-and-i", own_dice=True))
    for page in host, guest, dice:
        resize(page, *SIZES[0])
        assert misfits(page) == []
        assert piece(page, "red-H").bounding_box()["width"] >= 31.5


def test_why_is_as_big_as_a_finger(visit, server):
    wish = position("triple-junction", "a7 b2 b6 d2 g7 f2", rules="target=10")
    page = open_table(visit, server, wish)
    resize(page, *SIZES[0])
    x, y = centre(prompt(page).get_by_role("button", name="why?"))
    hits = "([x, y]) => document.elementFromPoint(x, y).matches('.why')"
    assert all(page.evaluate(hits, [x + dx, y + dy]) for dx in (-21, 21) for dy in (-21, 21))


def test_the_story_the_score_pad_and_rivals_layouts_are_a_tap_away(visit, server):
    page = open_table(visit, server, under_way("pa-ka", 4, tokens=60), **PHONE)
    resize(page, *SIZES[0])
    press(page, "Story")
    expect(story(page).get_by_role("listitem").last).to_be_in_viewport(ratio=0.9)
    assert axe_findings(page) == []
    press(page, "Score pad")
    expect(page.get_by_role("table", name="Score pad")).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("button", name="Enlarge")).to_have_count(3)
    assert axe_findings(page) == []
    page.get_by_role("button", name="Enlarge").first.click()
    assert page.locator("dialog .panel").bounding_box()["width"] > 300
    page.keyboard.press("Escape")
    press(page, "Score pad")
    assert misfits(page) == []


def test_the_end_of_a_game_and_looking_back_fit_too(visit, server):
    wish = position("triple-junction", "a7 b2 b6 d2 g7 f2", rules="target=10")
    page = open_table(visit, server, wish)
    for _ in "at the end", "a turn before it":
        for size in SIZES:
            resize(page, *size)
            assert misfits(page) == [], size
        press(page, "Step back")
        expect(prompt(page)).to_contain_text("Looking back")


def test_a_near_miss_picks_the_nearest_target(visit, server):
    page = open_table(visit, server, position("triple-junction"), **PHONE)
    x, y = centre(target(page, "a4"))
    page.touchscreen.tap(x, y - target(page, "a4").bounding_box()["height"] / 2 - 18)
    expect(prompt(page)).to_contain_text("Blue")
    assert stored_game(server, page).history == ["a4"]


def test_a_move_redraws_only_what_it_changed(visit, server):
    page = open_table(visit, server, position("triple-junction", "a7 b2 g1"))
    page.evaluate("window.drawn = [...document.querySelectorAll('.main svg *')]")
    target(page, "d2").click()
    expect(prompt(page)).to_contain_text("Red")
    gone = "drawn.filter((node) => !node.isConnected && !node.closest('[data-piece]')).length"
    assert page.evaluate(gone) == 1  # the mark of the last move
    kept = "drawn.filter((node) => node.isConnected && node.dataset.piece).length"
    assert page.evaluate(kept) == 17  # all 18 men but the one that left its hand
