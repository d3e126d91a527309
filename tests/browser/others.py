"""Firefox and WebKit, as Debian packages them. Playwright drives only its own builds of those."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager

from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from websockets.sync.client import connect

# Firefox would otherwise call its makers as it starts.
_OFFLINE = {"network.dns.disabled": True}


class Firefox:
    """Speaks WebDriver BiDi itself, since Debian has no geckodriver."""

    def __init__(self, socket):
        self._socket, self._asked = socket, 0
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        text = f"JSON.stringify(({expression}) ?? null)"
        target = {"context": self._tab}
        reply = self._ask("script.evaluate", expression=text, target=target, awaitPromise=False)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def click(self, x, y):
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        actions = [{"type": "pointerMove", "x": x, "y": y}, *presses]
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self._ask("input.performActions", context=self._tab, actions=[mouse])

    def _ask(self, method, **params):
        self._asked += 1
        self._socket.send(json.dumps({"id": self._asked, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(150))).get("id") != self._asked:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]


class WebKit:
    def __init__(self, driver):
        self._driver = driver

    def open(self, url):
        self._driver.get(url)

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def click(self, x, y):
        chain = ActionChains(self._driver, duration=0)
        chain.w3c_actions.pointer_action.move_to_location(x, y).click()
        chain.perform()


@contextmanager
def firefox(folder):
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in _OFFLINE.items())
    (folder / "user.js").write_text("".join(lines))
    command = ["firefox-esr", "--headless", "--profile", folder, "--remote-debugging-port", "0"]
    env = {**os.environ, "HOME": str(folder)}
    with _running(command, stderr=subprocess.PIPE, env=env) as process:
        found = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))
        with connect(f"{found[0]}/session", proxy=None, max_size=None) as socket:
            yield Firefox(socket)


@contextmanager
def webkit(folder):
    """It has no headless mode, so it gets a screen that nobody sees."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with _running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        env = {**os.environ, "HOME": str(folder), "DISPLAY": f":{screen.stdout.readline().strip()}"}
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no graphics card
        service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
        with WebKitGTK(WebKitGTKOptions(), service) as driver:
            yield WebKit(driver)


@contextmanager
def _running(command, **settings):
    with subprocess.Popen(command, text=True, **settings) as process:
        try:
            yield process
        finally:
            process.terminate()
