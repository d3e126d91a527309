"""What the tests and the benchmark do at a site."""

from playwright.sync_api import expect

from tests.browser.playing import prompt

MODULE = """((name) =>
  import(new URL(name, document.querySelector("link[href$='page/app.js']").href)))"""
"""One of the page's, as the page has it."""

START = f"(wish) => {MODULE}('starting.js').then((it) => it.startTable(wish, document.body))"
IS_KEPT = "() => Boolean(document.getElementById('offline')?.textContent)"


def start_table(page, wish):
    """`wish` is the body of the request for it."""
    page.wait_for_selector("main .view > *")
    page.evaluate("location.hash = '#/'")
    page.evaluate(START, wish)
    expect(prompt(page)).not_to_be_empty()
    return page.url


def ask(page, path, body=None):
    """The service's answer, as text."""
    send = f"([path, body]) => {MODULE}('api.js').then((it) => it.send(path, body))"
    return page.evaluate(f"async (asked) => (await ({send})(asked)).text()", [path, body])


def leftovers(page):
    """What is stored for good, but for the settings that every test's browser is given."""
    (origin,) = page.context.storage_state(indexed_db=True)["origins"]
    names = {one["name"] for one in origin["localStorage"] + origin["indexedDB"]}
    return names - {"bygones.v1.pace", "bygones.v1.tips"}


def another_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    return tab
