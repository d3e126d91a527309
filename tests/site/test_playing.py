"""The site in Chromium. Each test does much, since a start takes seconds."""

import io
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pdfplumber
from playwright.sync_api import expect

import bygones
from bygones.bots.puzzles import shipped
from bygones.core.boards import shipped_board
from bygones.core.box.registry import find_box, find_named
from bygones.site import build
from bygones.site.wishes import Wishes
from tests.browser.chromium import PHONE, axe_findings, overflows
from tests.browser.playing import (
    HERE,
    click_to_the_end,
    from_menu,
    piece,
    position,
    press,
    prompt,
    tap,
)
from tests.helpers import GAMES
from tests.site.using import IS_KEPT, MODULE, another_tab, ask, leftovers, start_table

SHORT = {
    "my-wife-and-i": {"board": "village"},
    "triple-junction": {"target": 30},
    "pa-ka": {"rounds": 1},
}
TWO_HERE = position("triple-junction", seats=[HERE, HERE])


def record_at(page):
    return bygones.read_record(ask(page, f"tables/{page.url.rpartition('/')[2]}/record"))


def test_after_one_visit_everything_works_with_no_network(visit, host):
    engine_may_come = threading.Event()
    host.delay = lambda path: path.startswith("files/engine") and engine_may_come.wait()
    page = visit(refusals=True, **PHONE)
    expect(page.locator(".game-card img[src]").nth(2)).to_be_visible()
    expect(page.locator("footer")).to_contain_text("bygones serve")
    assert not overflows(page)
    assert axe_findings(page) == []
    page.goto(f"{host.url}#/rules/pa-ka")
    expect(page.locator(".rulebook .rule").first).to_be_visible()
    page.goto(f"{host.url}#/new/pa-ka")
    expect(page.locator("option[value=link]")).to_have_count(0)
    press(page, "Start the game")
    expect(page.get_by_role("progressbar")).to_be_visible()
    engine_may_come.set()
    expect(prompt(page)).not_to_be_empty()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    page.wait_for_function(IS_KEPT)
    cdp = page.context.new_cdp_session(page)
    assert cdp.send("Page.getAppManifest")["errors"] == []
    hindrances = cdp.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {one["errorId"] for one in hindrances} <= {"in-incognito"}

    host.is_up = False
    cdp.send("Network.clearBrowserCache")
    page.goto(host.url)
    expect(page.locator(".yours li")).to_have_count(1)
    for game, rules in SHORT.items():
        seats = [HERE, {"kind": "bot", "level": "casual"}]
        start_table(page, {"game": game, "rules": rules, "seats": seats})
        click_to_the_end(page)
        assert record_at(page).outcome

    start_table(page, position("triple-junction", "a7 b2 b6 d2", rules="target=10", hints=True))
    press(page, "Hint")
    expect(page.locator(".feedback")).to_contain_text("Place a man on c5")
    start_table(page, position("triple-junction", "a7 b2 b6 d2 g7 f2", rules="target=10"))
    press(page, "Review")
    expect(page.get_by_role("button", name="Blunder")).to_be_visible()
    from_menu(page, "Print a kit")
    with page.expect_download() as download:
        press(page, "Make the PDF")
    with pdfplumber.open(io.BytesIO(download.value.path().read_bytes())) as kit:
        assert "Triple Junction" in kit.pages[0].extract_text()

    puzzle = shipped(find_named("morris"))[-1]
    moves = bygones.new_game("morris", position=puzzle.position).legal_moves()
    page.goto(f"{host.url}#/puzzles/morris/240")
    tap(page, *next(move for move in moves if move != puzzle.answer[0]).split("-"))
    press(page, "Try again")
    expect(page.get_by_text("Win in 2 turns.")).to_be_visible()

    page.goto(f"{host.url}#/workshop/my-wife-and-i")
    expect(page.locator("main svg").first).to_be_visible()
    german = json.loads(ask(page, "setups?language=de", {"game": "pa-ka", "rules": {"rounds": 1}}))
    assert "Runde" in json.dumps(german)


def test_nothing_is_lost_by_two_tabs_a_full_disk_or_an_update(visit, host, tmp_path, monkeypatch):
    one = visit("/", refusals=True)
    cdp, origin = one.context.new_cdp_session(one), {"origin": one.evaluate("origin")}
    room = sum(file.stat().st_size for file in host.folder.rglob("*")) + 4_000_000
    cdp.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": room})
    one.goto(host.url)
    address = start_table(one, TWO_HERE)
    one.wait_for_function(IS_KEPT)
    tap(one, "a7")
    two = another_tab(one, address)
    tap(two, "d2")
    expect(piece(one, "man-1-d2")).to_have_count(1)

    # Chromium looks at its quota only now and then, so the move is made too large for any of it.
    one.evaluate(
        """(room) => {
          const { add } = IDBObjectStore.prototype;
          IDBObjectStore.prototype.add = function (entry) {
            IDBObjectStore.prototype.add = add;
            return add.call(this, { ...entry, ballast: new Blob([new Uint8Array(room)]) });
          };
        }""",
        room,
    )
    tap(one, "g7")
    expect(one.locator("#trouble")).to_contain_text("This device is full")
    expect(piece(one, "man-0-g7")).to_have_count(0)
    assert list(record_at(two).history) == ["a7", "d2"]
    cdp.send("Storage.overrideQuotaForOrigin", origin)
    tap(one, "g1")
    expect(piece(two, "man-0-g1")).to_have_count(1)
    expect(one.locator("#trouble")).to_be_empty()
    two.close()

    # A new version, in which every module says so. At first the host has only part of it.
    scripts = dict(build._scripts())
    marked = {path: text + b"\nglobalThis.isNew = true;" for path, text in scripts.items()}
    scripts |= {path: marked[path] for path in scripts if path.endswith(".js")}
    monkeypatch.setattr(build, "_scripts", scripts.items)
    host.folder = tmp_path / "new"
    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop
        pool.submit(build.build_site, host.folder, Wishes.of(GAMES, ["en"])).result()
    update = """async () => {
      const worker = (await (await navigator.serviceWorker.ready).update()).installing;
      while (!/activated|redundant/.test(worker.state))
        await new Promise((changed) => { worker.onstatechange = changed });
      return worker.state;
    }"""
    host.withholds = lambda path: path.endswith("workshop/trial.js")
    assert one.evaluate(update) == "redundant"
    host.withholds = lambda path: False
    assert one.evaluate(update) == "activated"
    host.is_up = False
    cdp.send("Network.clearBrowserCache")
    three = another_tab(one, address)
    tap(three, "b4")
    expect(piece(one, "man-1-b4")).to_have_count(1)
    one.evaluate(f"{MODULE}('workshop/workshop.js').then(() => 0)")
    assert (one.evaluate("window.isNew"), three.evaluate("window.isNew")) == (None, True)
    one.close()
    while len(three.evaluate("navigator.locks.query().then((it) => it.held)")) > 1:
        three.wait_for_timeout(20)
    three.reload()
    expect(prompt(three)).not_to_be_empty()
    assert list(record_at(three).history) == ["a7", "d2", "g1", "b4"]
    assert len(three.evaluate("caches.keys()")) == 1


def test_a_backup_takes_games_boards_and_progress_to_another_device(visit, host, tmp_path):
    def open_backup(page, file):
        page.goto(f"{host.url}#/")
        press(page, "Backup")
        page.locator("dialog input[type=file]").set_input_files(file)

    def stored(page, name):
        return json.loads(page.evaluate(f"localStorage['bygones.v1.{name}']"))

    old = visit(service_workers="block")
    address = start_table(old, TWO_HERE)
    tap(old, "a7")
    expect(piece(old, "man-0-a7")).to_have_count(1)
    board = {"format": 1, "id": "x", "game": "pa-ka", "draft": {"name": "Ours"}, "changed": 1}
    old.evaluate(
        "(all) => Object.assign(localStorage, all)",
        {"bygones.v1.shelf.x": json.dumps(board), "bygones.v1.rating": "1234"},
    )
    old.goto(f"{host.url}#/")
    press(old, "Backup")
    with old.expect_download() as download:
        press(old, "Save a backup")
    download.value.save_as(file := tmp_path / "backup.json")

    new = visit(service_workers="block")
    (cut := tmp_path / "cut.json").write_bytes(file.read_bytes()[:-9])
    open_backup(new, cut)
    expect(new.locator("dialog .problem")).to_contain_text("not a backup")
    new.locator("dialog input[type=file]").set_input_files(file)
    expect(new.locator(".yours li")).to_have_count(1)
    assert (stored(new, "shelf.x"), stored(new, "rating")) == (board, 1234)
    new.goto(address)
    tap(new, "d2")
    expect(piece(new, "man-1-d2")).to_have_count(1)

    # The file of an earlier day takes nothing back, and a game that went another way is added.
    backup = json.loads(file.read_text())
    backup["storage"]["rating"], backup["storage"]["shelf.x"]["draft"]["name"] = 900, "Theirs"
    changes = backup["tables"][0]["changes"]
    other = [changes[0], [changes[1][0], changes[1][1].replace("a7", "g1")]]
    backup["tables"].append(backup["tables"][0] | {"changes": other})
    file.write_text(json.dumps(backup))
    for _ in range(2):
        open_backup(new, file)
        press(new, "This device's")
        expect(new.locator("dialog")).to_have_count(0)
        expect(new.locator(".yours li")).to_have_count(2)
    records = [ask(new, f"tables/{key['id']}/record") for key in stored(new, "tables")]
    histories = sorted(list(bygones.read_record(record).history) for record in records)
    assert histories == [["a7", "d2"], ["g1"]]
    shelf = new.evaluate(f"{MODULE}('workshop/shelf.js').then((it) => it.boardsOf('pa-ka'))")
    assert (sorted(one["name"] for one in shelf), stored(new, "rating")) == (
        ["Ours", "Theirs"],
        1234,
    )

    press(old, "Close")
    open_backup(old, Path(__file__).parents[1] / "samples" / "site-backup-1.json")
    expect(old.locator(".yours li")).to_have_count(2)
    old.goto(f"{host.url}#/table/5ad74aa05c565f5d3992")
    tap(old, "g7")
    expect(piece(old, "man-1-g7")).to_have_count(1)
    assert list(record_at(old).history) == ["a7", "d2", "g1", "g7"]


def test_a_kiosk_has_no_way_out_keeps_nothing_and_starts_afresh(visit, host):
    def ways_out():
        names = re.compile("download|print|kit|open|backup|link|share|workshop|own board", re.I)
        controls = page.locator("a:visible, button:visible")
        return [
            *controls.filter(has_text=names).all_inner_texts(),
            *page.locator("a[href^=http]:visible, a[target]:visible").all_inner_texts(),
        ]

    page = visit("#/kiosk?idle=60", service_workers="block")
    page.clock.install()
    page.reload()
    for address, shown in [
        ("#/", ".game-card"),
        ("#/rules/pa-ka", ".rulebook .rule"),
        ("#/new/my-wife-and-i", ".setup form"),
        ("#/analysis/triple-junction", ".target"),
    ]:
        page.evaluate("(address) => location.hash = address", address)
        expect(page.locator(shown).first).to_be_visible()
        assert ways_out() == [], address
    start_table(page, TWO_HERE)
    tap(page, "a7")
    press(page, "More")
    assert ways_out() == []
    assert leftovers(page) == set()
    page.clock.fast_forward(50_000)
    press(page, "I am still here")
    page.clock.fast_forward(40_000)
    expect(piece(page, "man-0-a7")).to_have_count(1)
    page.clock.fast_forward(30_000)
    expect(page.locator(".game-card").first).to_be_visible()
    assert "bygones.v1.tables" not in page.evaluate("Object.keys(sessionStorage)")
    assert ways_out() == []


def test_another_page_embeds_a_position_and_a_game(visit, host):
    page = visit("/")
    addresses = "triple-junction?moves=a7+d2+g1&at=2", "my-wife-and-i?board=village"
    frame = '<iframe src="{}#/embed/{}" width="420" height="640"></iframe>'
    page.set_content("".join(frame.format(host.url, address) for address in addresses))
    study, table = (page.frame_locator("iframe").nth(n) for n in range(2))
    expect(study.locator("[data-piece^=man-1-d2]")).to_have_count(1)
    expect(study.locator("[data-piece^=man-0-g1]")).to_have_count(0)
    expect(table.locator(".plaque").nth(1)).to_contain_text("Casual")
    expect(study.get_by_role("link", name="Bygones")).to_be_hidden()
    assert leftovers(page) == set()


def test_a_museum_has_its_own_language_reading_and_board(visit, host, tmp_path):
    board = replace(
        shipped_board(find_box("my-wife-and-i"), "village"), name="Unser <b>Dorf</script>"
    )
    (file := tmp_path / "ours.toml").write_text(board.to_toml())
    games = "pa-ka", "my-wife-and-i", "triple-junction"
    wishes = Wishes.of(games, ["de"], ["pa-ka:short"], ["triple-junction:target=40"], [str(file)])
    host.folder = tmp_path / "site"
    with ThreadPoolExecutor() as pool:
        pool.submit(build.build_site, host.folder, wishes).result()
    engine_may_come = threading.Event()
    host.delay = lambda path: path.startswith("files/engine") and engine_may_come.wait()
    page = visit("#/rules/my-wife-and-i", service_workers="block")
    expect(page.locator(".rulebook")).to_contain_text("Regel")
    engine_may_come.set()
    played = []
    for game in games:
        page.goto(f"{host.url}#/")
        card = page.locator(".game-card", has_text=find_box(game).about.TITLE).first
        card.locator(".primary").click()
        expect(prompt(page)).not_to_be_empty()
        played.append(record_at(page).setup)
    assert [game["id"] for game in json.loads(ask(page, "games"))["games"]] == list(games)
    assert played[0].options["rounds"] == 1
    assert played[1].custom_board == board
    assert played[2].options["target"] == 40
    page.goto(f"{host.url}#/new/my-wife-and-i?players=2")
    expect(page.get_by_role("radio", name=board.name, include_hidden=True)).to_have_count(1)


def test_a_browser_that_is_too_old_is_told_so(visit, host):
    page = visit("/")
    page.add_init_script("delete window.DecompressionStream")
    page.goto(host.url)
    expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
    expect(page.locator("main")).to_be_hidden()
