"""What a person does at a table."""

import json
import random

from playwright.sync_api import expect

_NEXT_PRESS = """(share) => {
  if (document.querySelector(".table.over")) return "over";
  const open = [...document.querySelectorAll(".target.open:not([data-pick^=hand])")];
  const ways = document.querySelectorAll(".curtain button, .controls :is(.primary, .outcome)");
  const choices = ways.length ? ways : open;
  const box = choices[Math.floor(share * choices.length)]?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


def open_table(visit, server, wish, **settings):
    """A page at a new table. `wish` is the body of the request for it."""
    reply = server.http.post("tables", json=wish)
    assert reply.is_success, reply.text
    key = {name: reply.json()[name] for name in ("id", "secret")}
    origin = server.url.rstrip("/")
    stored = [{"name": "bygones.v1.tables", "value": json.dumps([key])}]
    profile = {"origins": [{"origin": origin, "localStorage": stored}]}
    page = visit(f"#/table/{key['id']}", storage_state=profile, **settings)
    expect(page.locator(".prompt")).not_to_be_empty()
    return page


def record(game, tokens="", players=2, rules=""):
    return f'[Game "{game}"]\n[Players "{players}"]\n[Rules "{rules}"]\n\n{tokens}\n'


def tokens_at(server, page):
    """The tokens that the server has for the page's table, as a spectator may see them."""
    text = server.http.get(f"tables/{page.url.split('/table/')[1]}/record").text
    words = " ".join(line for line in text.splitlines() if not line.startswith("[")).split()
    return [word for word in words if not word.endswith(".")]


def target(page, pick):
    return page.locator(f'.target[data-pick="{pick}"]')


def tap(page, *picks):
    for pick in picks:
        target(page, pick).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def from_menu(page, name):
    press(page, "More")
    press(page, name)


def click_to_the_end(page, seed=1, clicks=5000):
    """Click whatever is offered, at random, until the game is over or so many clicks are made."""
    rng = random.Random(seed)
    for _ in range(clicks):
        point = page.wait_for_function(_NEXT_PRESS, arg=rng.random(), polling=5).json_value()
        if point == "over":
            return
        page.mouse.click(*point)
