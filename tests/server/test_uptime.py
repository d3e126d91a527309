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
    for second in beats:
        at(second)
        asyncio.run(uptime.beat())
    return uptime


def test_only_time_with_a_server_up_counts_and_two_servers_count_once(store, at):
    run(store, at, 100, 105, 110)
    run(store, at, 108, 113)
    third = run(store, at, 900, needed=False)
    at(902)
    assert (third.since(103_000), third.needed) == (10_000 + 2000, True)


def test_a_machine_that_sleeps_is_not_up(store, at):
    uptime = run(store, at, 100, 105)
    at(5000)
    assert uptime.since(100_000) == 5000
    asyncio.run(uptime.beat())
    at(5003)
    assert uptime.since(100_000) == 8000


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
