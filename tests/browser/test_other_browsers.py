"""A short game in Firefox and in WebKit, and nothing in the page that iOS 15 lacks."""

import re
import time
from pathlib import Path

import pytest

import bygones
from tests.browser.chromium import PATIENCE
from tests.browser.others import firefox, webkit
from tests.browser.playing import MISFITS, NEXT_CLICK

STATIC = Path(bygones.__file__).parent / "page"

TOO_NEW = {
    "*.css": r"light-dark\(|color-mix\(|:has\(|@container|@starting-style|subgrid|\d(lh|cq[whib])\b"
    r"|\((width|height) *[<>]|(?m:^\s*&)|content: \S+ / ",
    "*.js": r"\.to(Sorted|Reversed|Spliced)\(|\.groupBy\(|withResolvers|AbortSignal\.(any|timeout)"
    r"|\(\?<[=!]|static \{|requestSubmit|[pP]opover|\.aria[A-Z]|closedby:|Array\.fromAsync"
    r"|\.(union|intersection|difference|isSubsetOf)\(|URL\.(canParse|parse)",
}
"""Each came to Safari after 15.4, or to Firefox after 115."""

_WATCH = """(() => {
  localStorage["bygones.v1.pace"] = 0.05;
  localStorage["bygones.v1.tips"] = false;
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  location.hash = "#/new/my-wife-and-i?board=village";
})()"""

_MIDDLE_OF = """((label) => {
  const found = [...document.querySelectorAll("button")].find((it) => it.textContent === label);
  found?.scrollIntoView();
  const box = found?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
})"""


def wait_for(page, expression):
    deadline = time.monotonic() + PATIENCE / 1000
    while not (value := page.evaluate(expression)):
        assert time.monotonic() < deadline, page.evaluate("[faults, document.body.innerText]")
        time.sleep(0.03)
    return value


def press(page, label):
    page.click(*map(round, wait_for(page, f"{_MIDDLE_OF}({label!r})")))


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_short_game_is_played_to_its_end(start, server, tmp_path):
    with start(tmp_path) as page:
        page.open(server.url)
        page.evaluate(_WATCH)
        press(page, "Start the game")
        wait_for(page, "Boolean(document.querySelector('.table.due'))")
        assert page.evaluate(f"({MISFITS})()") == []
        while (point := wait_for(page, f"({NEXT_CLICK})(0)")) != "over":
            page.click(*map(round, point))
        assert re.search(r"\bwins?\b", page.evaluate("document.querySelector('.prompt').innerText"))
        assert page.evaluate(f"({MISFITS})()") == []

        press(page, "More")
        paper = "getComputedStyle(document.querySelector('dialog')).backgroundColor"
        assert page.evaluate(paper) == "rgb(251, 245, 230)"
        page.click(2, 2)
        wait_for(page, "!document.querySelector('dialog')")
        assert page.evaluate("faults") == []


@pytest.mark.parametrize("kind", TOO_NEW)
def test_the_page_uses_nothing_that_ios_15_lacks(kind):
    files = list(STATIC.rglob(kind))
    code = {file: re.sub(r"(?s)/\*.*?\*/", "", file.read_text("utf-8")) for file in files}
    found = [(file.name, it[0]) for file in files for it in re.finditer(TOO_NEW[kind], code[file])]
    assert files
    assert found == []


@pytest.mark.parametrize("name", ["user-select", "initial-letter", "backdrop-filter"])
def test_what_safari_knows_only_with_a_prefix_has_one(name):
    css = "".join(file.read_text("utf-8") for file in STATIC.rglob("*.css"))
    assert css.count(f" {name}:") == css.count(f" -webkit-{name}:")
