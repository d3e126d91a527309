import asyncio
import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest

from bygones.server.backup.copying import back_up, restore
from bygones.server.storage.store import Store
from bygones.server.storage.uptime import StoredUptime
from bygones.service.tables import clocks
from bygones.service.tables.table import Table

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def store(database):
    with closing(Store(database)) as opened:
        yield opened


@pytest.fixture
def at(monkeypatch):
    return lambda seconds: monkeypatch.setattr(time, "time_ns", lambda: seconds * 10**9)


def run(store, at, began, *beats, needed=True):
    at(began)
    uptime = StoredUptime(store)
    uptime.needed |= needed
    beat(uptime, at, *beats)
    return uptime


def beat(uptime, at, *seconds):
    for second in seconds:
        at(second)
        asyncio.run(uptime.beat())


def test_a_restart_and_the_20_seconds_after_it_do_not_count(store, at):
    run(store, at, 100, 105, 110)
    second = run(store, at, 900, 905, needed=False)
    assert (second.since(103_000), second.pause(103_000), second.needed) == (7000, 15_000, True)
    assert (second.since(901_000), second.pause(901_000)) == (4000, 0)
    beat(second, at, 915, 925)
    assert (second.since(103_000), second.pause(103_000)) == (7000 + 5000, 0)


def test_two_servers_count_once_and_the_second_holds_no_clock(store, at):
    first, second = run(store, at, 100, 105), run(store, at, 108)
    beat(first, at, 110), beat(second, at, 110)
    assert (second.since(103_000), second.pause(103_000)) == (7000, 0)


def test_a_machine_that_sleeps_is_not_up(store, at):
    uptime = run(store, at, 100, 105)
    at(5000)
    assert uptime.since(100_000) == 5000
    beat(uptime, at, 5000, 5010, 5023)
    assert uptime.since(100_000) == 5000 + 3000


def test_a_server_that_has_had_no_clock_writes_nothing(store, at):
    run(store, at, 100, 105, needed=False)
    assert run(store, at, 200, needed=False).since(0) == 0


def check_sample(store, thought):
    """Red ran out of days in one. In the other, the server stopped 7 s into Blue's turn."""
    tables = [Table.of(store.read(one)) for one in store.idle_since(2**40)]
    live, over = sorted(tables, key=lambda table: table.over)
    live.uptime = StoredUptime(store)
    assert over.game.result == ((1,), "Red ran out of time")
    assert clocks.report(live).left == [293_000, 300_000 - thought]


def test_a_database_with_clocks_opens_with_the_time_that_was_left(tmp_path, at):
    at(2**32)
    with closing(Store(shutil.copy(SAMPLES / "database-3.sqlite", str(tmp_path)))) as store:
        check_sample(store, 7000)


def test_a_backup_with_clocks_costs_nobody_time_and_comes_out_the_same(store, tmp_path, at):
    at(2**32)
    restore(store, SAMPLES / "backup-3.jsonl")
    check_sample(store, 0)
    back_up(store, tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == (SAMPLES / "backup-3.jsonl").read_bytes()
