"""What a person does at a table."""

import json
import random
import time

from playwright.sync_api import expect

import bygones
from tests.browser.chromium import PATIENCE

HERE, LINK = {"kind": "here"}, {"kind": "link"}
BOT = {"kind": "bot", "level": "random"}

PA_KA_DEAL = "+6 +1 +9 +1 +8 +6 +7 +0 +2 +2 +2 +2 +3 +3 +3 +3"
"""Red can lay the first row of layout A, which begins 6 1 9. Blue holds only 2s and 3s."""

NEXT_CLICK = """(share) => {
  if (document.querySelector(".table.over")) return "over";
  const buttons = document.querySelectorAll(".curtain button, .turn .primary");
  const targets = document.querySelectorAll(".target.open:not([data-pick^=hand])");
  const choices = buttons.length ? buttons : targets;
  const box = choices[Math.floor(share * choices.length)]?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""

MISFITS = """() => {
  const found = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const name = (it) => it.getAttribute("aria-label") ?? (it.innerText || it.className);
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) found.push("the page scrolls");

  const controls = all(".table :is(.bar, .turn, .notices, .plaques) button:not(.why)")
    .filter((control) => getComputedStyle(control).display !== "none" && control.offsetParent);
  for (const control of controls) {
    const { width, height } = box(control);
    if (Math.min(width, height) < 43.5) found.push(`too small: ${name(control)}`);
    if (control.scrollWidth > width + 1) found.push(`cut short: ${name(control)}`);
  }

  const needed = [...all(".main .panel, .tray .panel, .plaque, .words"), ...controls];
  for (const part of needed) {
    const { left, top, width, height } = box(part);
    const points = [0.1, 0.5, 0.9].flatMap((x) =>
      [0.1, 0.5, 0.9].map((y) => document.elementFromPoint(left + x * width, top + y * height)));
    const dimmed = part.matches("[aria-disabled], [data-unready] *");  // no pointer hits it
    const inside = Math.min(left, top, innerWidth - left - width, innerHeight - top - height) > -1;
    const clear = dimmed || points.every((hit) => part.contains(hit));
    if (!width || !inside || !clear) found.push(`not in view: ${name(part)}`);
  }
  for (const words of all(".words")) {
    if (words.scrollHeight > words.clientHeight + 2) found.push(`cut short: ${name(words)}`);
  }
  return found;
}"""
"""What is off the screen, covered, cut short or too small to press, of all that play needs."""


def position(game, tokens="", players=2, rules="", **wishes):
    """The request for a table at which these tokens have been played."""
    tags = f'[Game "{game}"]\n[Players "{players}"]\n[Rules "{rules}"]'
    return {"record": f"{tags}\n\n{tokens}\n", **wishes}


def open_table(visit, server, wish, **settings):
    """The host's page at a new table. `wish` is the body of the request for it."""
    reply = server.http.post("tables", json=wish)
    assert reply.is_success, reply.text
    key = {name: reply.json()[name] for name in ("id", "secret")}
    stored = [{"name": "bygones.v1.tables", "value": json.dumps([key])}]
    profile = {"origins": [{"origin": server.url.rstrip("/"), "localStorage": stored}]}
    page = visit(f"{server.url}#/table/{key['id']}", storage_state=profile, **settings)
    expect(prompt(page)).not_to_be_empty()
    return page


def join(visit, host, name="", **settings):
    """A clean profile that has followed the link in the host's open invitation."""
    guest = visit(host.get_by_label("Link to take a seat").input_value(), **settings)
    guest.get_by_label("Your name").fill(name)
    press(guest, "Take my seat")
    expect(prompt(guest)).not_to_be_empty()
    return guest


def stop_the_clock(page):
    """From here on the page's time passes only by `run_for`, however busy the machine is."""
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 3600"))


def wait_until(page, condition):
    """For what Playwright's callbacks note, which run only while it is being called."""
    deadline = time.monotonic() + PATIENCE / 1000
    while not condition():
        assert time.monotonic() < deadline, "what the test waits for did not happen"
        page.wait_for_timeout(20)


def hold(page, address):
    """Keep back the page's requests to `address`. Returns a function that waits for the next."""
    held = []
    page.route(address, lambda route: held.append(route))

    def next_request():
        wait_until(page, lambda: held)
        return held.pop(0)

    return next_request


def stored_game(server, page):
    """The game at the page's table, as the server has it."""
    table = page.url.split("/table/")[1]
    return bygones.read_record(server.http.get(f"tables/{table}/record").text)


def prompt(page):
    return page.locator(".prompt")


def misfits(page):
    return page.evaluate(MISFITS)


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    # The board fits itself between one frame and the next.
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def story(page):
    """On a phone it is in the drawer, which may be shut."""
    return page.get_by_role("region", name="Story of the game", include_hidden=True)


def plaque(page, seat):
    return page.locator(".plaque").nth(seat)


def target(page, pick):
    return page.locator(f'.target[data-pick="{pick}"]')


def piece(page, name):
    return page.locator(f'[data-piece="{name}"]')


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, *picks):
    for pick in picks:
        target(page, pick).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def from_menu(page, name):
    press(page, "More")
    press(page, name)


def set_up(page, title):
    page.get_by_role("link", name=f"Set up: {title}").click()


def house_rules(page):
    press(page, "More")
    page.get_by_text("House rules", exact=True).click()


def click_to_the_end(page, seed=1, clicks=5000):
    """Click whatever is offered, at random, until the game is over or so many clicks are made."""
    rng = random.Random(seed)
    for _ in range(clicks):
        point = page.wait_for_function(NEXT_CLICK, arg=rng.random(), polling=20).json_value()
        if point == "over":
            return
        page.mouse.click(*point)
