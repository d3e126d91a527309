"""A game with no network in Firefox and in WebKit."""

import json

import pytest

from tests.browser.others import firefox, webkit
from tests.browser.playing import HERE, NEXT_CLICK
from tests.browser.test_other_browsers import wait_for
from tests.site.using import IS_KEPT, START

_WISH = {
    "game": "triple-junction",
    "rules": {"target": 30},
    "seats": [HERE, {"kind": "bot", "level": "strong"}],
}


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_game_is_played_to_its_end_with_no_network(start, host, tmp_path):
    with start(tmp_path) as page:
        page.open(host.url)
        page.evaluate("(window.faults = [], localStorage['bygones.v1.pace'] = 0.05)")
        wait_for(page, f"({IS_KEPT})()")
        host.is_up = False
        page.open(f"{host.url}?again")
        page.evaluate("window.faults = []")
        wait_for(page, "Boolean(document.querySelector('.game-card'))")
        page.evaluate(f"void ({START})({json.dumps(_WISH)}).catch((it) => faults.push(`${{it}}`))")
        while (point := wait_for(page, f"({NEXT_CLICK})(0)")) != "over":
            page.click(*map(round, point))
        assert page.evaluate("document.querySelector('#trouble').textContent") == ""
