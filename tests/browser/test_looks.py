"""The page on any screen: its fit, its weight, and what axe-core makes of it."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import bygones
from tests.browser.chromium import DESKTOP, PHONE, axe_findings, overflows
from tests.browser.playing import (
    house_rules,
    open_table,
    position,
    press,
    set_up,
    tap,
    target,
    wait_until,
)
from tests.browser.test_workshop import SAMPLES
from tests.helpers import GAMES, play_randomly

SCREENS = {"phone": {**PHONE, "color_scheme": "dark"}, "desktop": DESKTOP}


@pytest.mark.parametrize("screen", SCREENS)
def test_the_front_page_and_the_set_up_fit_and_are_accessible(visit, screen):
    page = visit(**SCREENS[screen])
    expect(page.get_by_role("article")).to_have_count(4)
    assert (axe_findings(page), overflows(page)) == ([], False)
    set_up(page, "PA-KA")
    page.get_by_role("radio", name="4 players").check()
    house_rules(page)
    assert (axe_findings(page), overflows(page)) == ([], False)


@pytest.mark.parametrize("game", GAMES)
def test_a_full_table_is_accessible_on_both_screens(visit, server, game):
    record = play_randomly(bygones.new_game(game, 4), 1, tokens=45).to_record()
    seats = [{"kind": "here"}, *[{"kind": "here", "name": name} for name in ("Ada", "Bo", "Cy")]]
    page = open_table(visit, server, {"record": record, "seats": seats})
    assert (axe_findings(page), overflows(page)) == ([], False)
    page.set_viewport_size(PHONE["viewport"])
    press(page, "More")
    page.get_by_role("checkbox", name="Dark colours").check()
    assert axe_findings(page) == []
    press(page, "Close")
    expect(page.locator("body")).to_have_css("color", "rgb(239, 227, 201)")
    assert (axe_findings(page), overflows(page)) == ([], False)


def test_sides_and_highlights_differ_by_shape(visit, server):
    page = open_table(visit, server, position("triple-junction", "a7", players=4))
    badges = page.locator(".plaque .badge path").all()
    assert len({badge.get_attribute("d") for badge in badges}) == 4
    expect(page.locator(".trail rect").last).not_to_have_css("stroke-dasharray", "none")
    rings = "element => getComputedStyle(element).boxShadow.replace(/rgba?\\(.*?\\)/g, '')"
    offered = target(page, "hand-1").evaluate(rings)
    tap(page, "hand-1")
    picked, free = (target(page, pick).evaluate(rings) for pick in ("hand-1", "d2"))
    assert len({offered, picked, free}) == 3


def test_a_view_looks_the_same_whatever_came_before_it(visit, server):
    looks = """() => [...document.querySelectorAll("main :not(svg *)")].map((element) => {
      const { display, gap, gridArea, padding, color } = getComputedStyle(element);
      return [element.className, display, gap, gridArea, padding, color].join();
    })"""
    board = (SAMPLES / "numbers-1.toml").read_text("utf-8")
    book = f"#/rules/triple-junction?players=2&board-file={quote(board)}"
    direct, toured = visit(book), open_table(visit, server, position("triple-junction", "a7"))
    toured.evaluate("location.hash = '#/'")
    expect(toured.get_by_role("article")).to_have_count(4)
    toured.evaluate("(address) => location.hash = address", book)
    for page in direct, toured:
        expect(page.locator(".mark.yours").first).to_be_attached()
    assert toured.evaluate(looks) == direct.evaluate(looks)


def test_the_first_page_is_under_200_kb(visit):
    page = visit()
    expect(page.get_by_role("article")).to_have_count(4)
    page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 10_000 < sum(sizes) < 200_000


def test_the_page_says_so_while_a_game_compiles(visit):
    page = visit("#/new/pa-ka")
    page.route("**/api/v1/tables", lambda _: None)
    page.route("**/status", lambda route: route.fulfill(json={"compiling": ["PA-KA"]}))
    press(page, "Start the game")
    expect(page.locator("form").get_by_role("status")).to_contain_text("Getting PA-KA ready")


def test_every_address_stays_under_a_path_prefix(visit, server):
    page, sockets = visit("about:blank"), []
    prefix = f"{server.url}club/games/"

    def proxy(route):
        assert route.request.url.startswith(prefix)
        route.fulfill(response=route.fetch(url=route.request.url.replace(prefix, server.url)))

    page.route("**", proxy)
    page.route_web_socket(re.compile(""), lambda socket: sockets.append(socket.url))
    page.goto(prefix)
    press(page, "Play Triple Junction")
    wait_until(page, lambda: sockets)
    assert sockets[0].startswith(f"ws{prefix.removeprefix('http')}api/v1/tables/")
    page.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize("address", ["#/nowhere", "#/new/chess", "#/table/gone"])
def test_a_wrong_address_is_explained(visit, address):
    page = visit(address, refusals=True)
    expect(page.get_by_role("alert")).to_contain_text(re.compile("no (page|such)", re.I))
    page.get_by_role("link", name="Back to the games").click()
    expect(page.get_by_role("article")).to_have_count(4)
