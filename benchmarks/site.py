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
from contextlib import suppress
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

ROUNDS = 3
VIEWS = {
    "front page": ("#/", "document.querySelectorAll('.game-card img[src]').length >= 3"),
    "set-up": ("#/new/pa-ka", "document.querySelector('.setup img[src]')"),
    "rulebook": ("#/rules/pa-ka", "document.querySelector('.rulebook .rule')"),
}
NODES = {"my-wife-and-i": 2_000_000, "triple-junction": 100_000, "pa-ka": 20_000}

SEARCH = """
import random
import bygones

def search(name, nodes):
    game, luck = bygones.new_game(name), random.Random(1)
    expert = bygones.bot("expert", nodes=nodes, seed=1)
    while game.length < 40 and game.to_move is not None:
        game.spin(luck) if game.to_move == bygones.CHANCE else game.play(expert.choose(game))
    return " ".join(game.history)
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


def sent(host):
    return [host.folder / path for path in set(host.asked)]


def with_gzip(files):
    contents = [file.read_bytes() for file in files]
    return sum(min(len(one), len(gzip.compress(one, 6))) for one in contents)


def with_brotli(files):
    """Our own archives gain next to nothing, and are counted as they are."""
    texts = [file for file in files if file.suffix != ".bin"]
    rest = sum(file.stat().st_size for file in files if file not in texts)
    return rest + int(subprocess.check_output(["node", "-e", _BROTLI, *texts]))


def tabs(measure):
    """By the id of each process that holds tabs, with their workers."""
    found = {}
    for one in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "--type=renderer" in " ".join(one.cmdline()):
                found[one.pid] = measure(one)
    return found


def stopwatch():
    """Returns a function that gives the tabs' processor time from now on."""

    def read():
        return tabs(lambda one: sum(one.cpu_times()[:2]))

    before = read()
    return lambda: sum(now - before.get(pid, 0) for pid, now in read().items())


def memory():
    return max(tabs(lambda one: one.memory_full_info().uss).values())


def time_when(page, condition):
    found = page.wait_for_function(f"() => ({condition}) && performance.now()", polling=10)
    return found.json_value() / 1000


def seconds(walls, works):
    return f"{statistics.median(walls):.1f} ({statistics.median(works):.1f} of processor time)"


def first_views(browser, host):
    for name, (address, shown) in VIEWS.items():
        times, works = [], []
        for _ in range(ROUNDS):
            engine_may_come = threading.Event()
            host.delay = lambda path, go=engine_may_come: "files/engine" in path and go.wait()
            host.asked.clear()
            with Visitors(browser, host.url) as visitors:
                work = stopwatch()
                times.append(time_when(visitors.visit(address), shown))
                works.append(work())
                files = sent(host)
            engine_may_come.set()
        plain, zipped = sum(file.stat().st_size for file in files), with_gzip(files)
        yield f"{name}, kB", f"{zipped / 1e3:.0f} ({plain / 1e3:.0f} uncompressed)", "under 300"
        yield f"{name}, seconds", seconds(times, works), "1"


def first_game(browser, host):
    """Each game up to a strong bot's first move, with nothing fetched for later."""
    downloads = []
    for game in NODES:
        host.asked.clear()
        with Visitors(browser, host.url) as visitors:
            page = visitors.visit(service_workers="block")
            start_table(page, {"game": game, "seats": [{"kind": "bot", "level": "strong"}, HERE]})
            page.wait_for_selector(".table.due")
            downloads.append(sent(host))
    worst = max(downloads, key=with_gzip)
    yield "to the first game, MB with brotli", f"{with_brotli(worst) / 1e6:.2f}", "8"
    yield "with gzip", f"{with_gzip(worst) / 1e6:.2f}", "10"


def return_visits(browser, host):
    with Visitors(browser, host.url) as visitors:
        host.asked.clear()
        page = visitors.visit()
        page.wait_for_function(IS_KEPT)
        yield "the whole site, MB with gzip", f"{with_gzip(sent(host)) / 1e6:.1f}", ""
        for game in NODES:
            seats = [HERE, {"kind": "bot", "level": "casual"}]
            address, walls, works = start_table(page, {"game": game, "seats": seats}), [], []
            click_to_the_end(page, clicks=10)
            page.wait_for_selector(".table.due")
            for _ in range(ROUNDS):
                context = page.context
                page.close()
                page = context.new_page()
                work = stopwatch()
                page.goto(address)
                walls.append(time_when(page, "document.querySelector('.table.due')"))
                works.append(work())
            yield f"return to {game}, seconds", seconds(walls, works), "3"


def searches(browser, host):
    """The same 40 tokens of experts on both sides, in turn, by processor time."""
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
                ours, work = time.process_time() - began, stopwatch()
                assert (
                    page.evaluate(f"python({json.dumps(f'search({game!r}, {nodes})')})") == expected
                )
                ratios.append(ours / work())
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
                peak = max(peak, memory())
            gaps.append(page.evaluate("longestGap"))
        start_table(
            page, position("triple-junction", " ".join(four_against_three().history), hints=True)
        )
        in_play = peak
        press(page, "Hint")
        while not page.locator(".feedback", has_text="Hint:").count():
            peak = max(peak, memory())
        peak = max(peak, memory())
    yield "while experts think: the page's longest pause, ms", f"{max(gaps):.0f}", "no freeze"
    yield "the slowest answer of the service, ms", f"{1000 * slowest:.0f}", ""
    yield "the tab's own memory at its peak, MB", f"{in_play / 1e6:.0f}", "under 300"
    yield "with the largest table of endings", f"{peak / 1e6:.0f}", "under 300"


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
