"""The browser edition against its targets: in Chromium, from a host on this machine.

    python -m benchmarks.site [FOLDER]

Without FOLDER it builds a site first.
"""

import gzip
import json
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil

from benchmarks.measure import print_table
from bygones.site.build import build_site
from bygones.site.wishes import Wishes
from tests.browser.chromium import Visitors, chromium
from tests.browser.playing import HERE, click_to_the_end, position, press
from tests.site.hosting import Host
from tests.site.seeded import four_against_three
from tests.site.using import IS_KEPT, ask, start_table

ROUNDS = 5
VIEWS = {
    "front page": ("#/", "document.querySelectorAll('.game-card img[src]').length >= 3"),
    "set-up": ("#/new/pa-ka", "document.querySelector('.setup img[src]')"),
    "rulebook": ("#/rules/pa-ka", "document.querySelector('.rulebook .rule')"),
}
NODES = {"my-wife-and-i": 2_000_000, "triple-junction": 2_000_000, "pa-ka": 30_000}

SEARCH = """
import random
import bygones
from bygones.bots.budget import Budget
from bygones.bots.search import search_for

def search(name, nodes):
    game, luck = bygones.new_game(name), random.Random(1)
    while game.length < 12 or game.to_move == bygones.CHANCE or len(game.legal_moves()) < 2:
        game.play(luck.choice(game.legal_moves()))
    return next(iter(search_for(game.setup.box).search(game, Budget(nodes), 0).chances))
"""
_WORKER = """([script, engine]) => {
  const code = `const python = import("${script}").then((it) => it.startPython("${engine}"));
    onmessage = async ({ data }) => postMessage((await python).runPython(data));`;
  const file = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const worker = new Worker(file, { type: "module" });
  window.python = (text) => new Promise((done) => {
    worker.onmessage = ({ data }) => done(data);
    worker.postMessage(text);
  });
}"""
_BROTLI = """let sum = 0;
for (const file of process.argv.slice(1)) {
  const content = fs.readFileSync(file);
  sum += Math.min(content.length, zlib.brotliCompressSync(content).length);
}
console.log(sum)"""
_WATCH_FRAMES = """() => {
  let last = performance.now();
  window.longestGap = 0;
  setInterval(() => {
    longestGap = Math.max(longestGap, performance.now() - last);
    last = performance.now();
  }, 10);
}"""


def sizes(host):
    """Of all that has been asked for: as it is, with gzip, and with brotli."""
    files = [host.folder / path for path in set(host.asked)]
    contents = [file.read_bytes() for file in files]
    zipped = sum(min(len(one), len(gzip.compress(one, 6))) for one in contents)
    return (
        sum(map(len, contents)),
        zipped,
        int(subprocess.check_output(["node", "-e", _BROTLI, *files])),
    )


def renderers():
    children = psutil.Process().children(recursive=True)
    return [one for one in children if "--type=renderer" in " ".join(one.cmdline())]


def browser_seconds():
    """The processor time of the tabs, with their workers."""
    return sum(sum(one.cpu_times()[:2]) for one in renderers())


def time_when(page, condition):
    found = page.wait_for_function(f"() => ({condition}) && performance.now()", polling=10)
    return found.json_value() / 1000


def first_views(browser, host):
    for name, (address, shown) in VIEWS.items():
        times = []
        for _ in range(ROUNDS):
            engine_may_come = threading.Event()
            host.delay = lambda path, go=engine_may_come: "files/engine" in path and go.wait()
            host.asked.clear()
            with Visitors(browser, host.url) as visitors:
                times.append(time_when(visitors.visit(address), shown))
                plain, zipped, _ = sizes(host)
            engine_may_come.set()
        yield f"{name}, kB", f"{zipped / 1e3:.0f} ({plain / 1e3:.0f} uncompressed)", "under 300"
        yield f"{name}, seconds", f"{statistics.median(times):.2f}", "1"


def first_game(browser, host):
    """Each game up to a strong bot's first move, with nothing fetched for later."""
    worst = 0, 0, 0
    for game in NODES:
        host.asked.clear()
        with Visitors(browser, host.url) as visitors:
            page = visitors.visit(service_workers="block")
            start_table(page, {"game": game, "seats": [{"kind": "bot", "level": "strong"}, HERE]})
            page.wait_for_selector(".table.due")
            worst = max(worst, sizes(host))
    yield "to the first game, MB with brotli", f"{worst[2] / 1e6:.2f}", "8"
    yield "with gzip", f"{worst[1] / 1e6:.2f}", "10"


def return_visits(browser, host):
    with Visitors(browser, host.url) as visitors:
        host.asked.clear()
        page = visitors.visit()
        page.wait_for_function(IS_KEPT)
        yield "the whole site, MB with gzip", f"{sizes(host)[1] / 1e6:.1f}", ""
        for game in NODES:
            seats = [HERE, {"kind": "bot", "level": "casual"}]
            address, walls, works = start_table(page, {"game": game, "seats": seats}), [], []
            click_to_the_end(page, clicks=10)
            page.wait_for_selector(".table.due")
            for _ in range(ROUNDS):
                context = page.context
                page.close()
                page = context.new_page()
                before = {one.pid: sum(one.cpu_times()[:2]) for one in renderers()}
                page.goto(address)
                walls.append(time_when(page, "document.querySelector('.table.due')"))
                works.append(
                    sum(sum(one.cpu_times()[:2]) - before.get(one.pid, 0) for one in renderers())
                )
            wall, work = statistics.median(walls), statistics.median(works)
            yield f"return to {game}, seconds", f"{wall:.1f} ({work:.1f} of processor time)", "3"


def searches(browser, host):
    """The same search on both sides, in turn, by processor time."""
    native = {}
    exec(SEARCH, native)
    paths = [*host.folder.rglob("static/python.js"), *host.folder.glob("files/engine-*.json")]
    with Visitors(browser, host.url) as visitors:
        page = visitors.visit("/")
        page.evaluate(
            _WORKER, [host.url + one.relative_to(host.folder).as_posix() for one in paths]
        )
        page.evaluate("(text) => python(text)", SEARCH)
        for game, nodes in NODES.items():
            ratios = []
            for _ in range(1 + ROUNDS):
                began = time.process_time()
                expected = native["search"](game, nodes)
                ours, began = time.process_time() - began, browser_seconds()
                assert (
                    page.evaluate(f"python({json.dumps(f'search({game!r}, {nodes})')})") == expected
                )
                ratios.append(ours / (browser_seconds() - began))
            yield f"search at {game}, of native", f"{statistics.median(ratios[1:]):.0%}", "70%"


def thinking(browser, host):
    """Experts think at each game, and then a hint needs the largest table of endings."""
    expert, peak, slowest = {"kind": "bot", "level": "expert"}, 0, 0.0
    with Visitors(browser, host.url) as visitors:
        page = visitors.visit(service_workers="block")
        gaps = []
        for game in NODES:
            table = start_table(page, {"game": game, "seats": [expert] * 2}).rpartition("/")[2]
            page.wait_for_timeout(3000)
            page.evaluate(_WATCH_FRAMES)
            for _ in range(20):
                page.wait_for_timeout(300)
                began = time.perf_counter()
                ask(page, f"tables/{table}/record")
                slowest = max(slowest, time.perf_counter() - began)
                peak = max(peak, *(one.memory_full_info().uss for one in renderers()))
            gaps.append(page.evaluate("longestGap"))
        start_table(
            page, position("triple-junction", " ".join(four_against_three().history), hints=True)
        )
        press(page, "Hint")
        while not page.locator(".feedback", has_text="Hint:").count():
            peak = max(peak, *(one.memory_full_info().uss for one in renderers()))
        peak = max(peak, *(one.memory_full_info().uss for one in renderers()))
    yield "while experts think: the page's longest pause, ms", f"{max(gaps):.0f}", "no freeze"
    yield "the slowest answer of the service, ms", f"{1000 * slowest:.0f}", ""
    yield "the tab's own memory at its peak, MB", f"{peak / 1e6:.0f}", "under 300"


def measure(folder):
    with Host(folder) as host, chromium() as browser:
        parts = first_views, first_game, return_visits, searches, thinking
        rows = (row for part in parts for row in part(browser, host))
        print_table(["measure", "result", "target"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as spare:
        if not sys.argv[1:]:
            build_site(Path(spare), Wishes.of())
        measure(Path(sys.argv[1] if sys.argv[1:] else spare))
