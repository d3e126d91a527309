"""Starting Chromium, and clean profiles in it."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import sync_playwright

PATIENCE = 60_000
"""Milliseconds. It allows for a game's first compile on a busy machine."""

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# Chromium logs these by itself when a request is refused or a server is down.
_REFUSALS = ("Failed to load resource", "WebSocket connection to")


@contextmanager
def chromium():
    """The headless shell on PATH, or else Playwright's own.

    The whole browser builds a window for each profile, at eight times the cost.
    """
    path = shutil.which("chromium-headless-shell")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


class Visitors:
    """Opens pages, each in a profile of its own, and notes in `faults` what goes wrong in them."""

    def __init__(self, browser, url):
        self._browser, self._url, self._contexts = browser, url, []
        self.faults = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self._contexts:
            context.close()

    def visit(self, address="", *, motion=False, refusals=False, tips=False, **settings):
        """With `motion`, at a person's pace. With `refusals`, requests are allowed to fail.

        With `tips`, a first game explains its rules, as it does for anyone new.
        """
        context = self._browser.new_context(
            **{**DESKTOP, "reduced_motion": "no-preference" if motion else "reduce", **settings}
        )
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE)
        if not motion:
            context.add_init_script("try { localStorage['bygones.v1.pace'] ??= 0 } catch {}")
        if not tips:
            context.add_init_script("try { localStorage['bygones.v1.tips'] ??= false } catch {}")
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda message: self._heed(message, refusals))
        page.on("request", self._check_host)
        page.goto(urljoin(self._url, address))
        return page

    def _heed(self, message, refusals):
        if message.type == "error" and not (refusals and message.text.startswith(_REFUSALS)):
            self.faults.append(f"{message.text} at {message.location['url']}")

    def _check_host(self, request):
        if urlsplit(request.url).hostname not in (None, urlsplit(self._url).hostname):
            self.faults.append(f"an outside request: {request.url}")


def axe_findings(page):
    """What axe-core finds serious or critical on the page as it is now."""
    page.evaluate(f"() => {{ if (!window.axe) {{ {_AXE.read_text('utf-8')} }} }}")
    report = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")
    return [
        f"{violation['id']}: {node['html']}: {node['failureSummary']}"
        for violation in report["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def overflows(page):
    """Whether the page scrolls sideways."""
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
