"""Puzzles on a phone."""

from playwright.sync_api import expect

import bygones
from bygones.bots.puzzles import shipped
from bygones.core.box.registry import find_named
from tests.browser.chromium import PHONE, axe_findings
from tests.browser.playing import misfits, open_table, press, tap


def test_a_wrong_try_is_refuted_and_then_the_puzzle_is_solved(visit):
    page = visit("#/puzzles", **PHONE)
    page.get_by_role("link", name="Today's puzzle").first.click()
    expect(page.get_by_text("Find the move with the best odds.")).to_be_visible()
    assert (misfits(page), axe_findings(page)) == ([], [])
    puzzles = shipped(find_named("morris"))
    puzzle = next(one for one in puzzles if one.goal == "survive" and "-" in one.answer[0])
    moves = puzzle.start(bygones.new_game("morris").setup).legal_moves()
    page.goto(f"{page.url.partition('#')[0]}#/puzzles/morris/{puzzles.index(puzzle) + 1}")
    tap(page, *next(move for move in moves if move != puzzle.answer[0]).split("-"))
    expect(page.get_by_text("That loses.")).to_be_visible()
    press(page, "Try again")
    tap(page, *puzzle.answer[0].split("-"))
    expect(page.get_by_text("Solved!")).to_be_visible()
    assert misfits(page) == []
    press(page, "Leave")
    expect(page.get_by_text("Level 1 of 5 · 0 solved")).to_have_count(4)


def test_a_review_offers_the_players_own_mistake(visit, server):
    # Red could have won at g7.
    wish = {"record": '[Game "morris"] [Position "red=a7,d7,d2 blue=b6,d6,c3"] d2-d1 c3-f6 xa7'}
    page = open_table(visit, server, wish, **PHONE)
    press(page, "Review")
    press(page, "Solve your mistakes as puzzles")
    tap(page, "d2", "g7")
    expect(page.get_by_text("Solved!")).to_be_visible()
    press(page, "Done")
    expect(page.get_by_text("The costliest moves")).to_be_visible()
