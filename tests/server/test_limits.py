import asyncio
import os
import threading
import time
from itertools import count
from types import SimpleNamespace

import pytest
from starlette.testclient import TestClient
from websockets.exceptions import ConnectionClosed

from bygones.server import allowance
from bygones.server.app import create_app
from bygones.server.metrics import Metrics
from bygones.server.settings import Settings
from bygones.server.work import runner
from bygones.server.work.pool import Pool
from bygones.service.errors import TooFastError, UnavailableError
from bygones.service.limits import Limits
from bygones.service.tables.table import Table
from tests.server.clients import Device, watcher
from tests.server.running import Server


def refused(server, ticket):
    with pytest.raises(ConnectionClosed) as closed:
        Device(server, ticket)
    return closed.value.rcvd.code == 1013  # "try again later"


def test_the_limits_of_a_server(tmp_path):
    limits = {
        "open_tables": 2,
        "spectators": 1,
        "sockets_per_device": 1,
        "sockets_per_address": 4,
        "messages_per_second": 20,
        "requests_per_minute": 30,
    }
    with Server(tmp_path, limits=limits) as server:
        assert server.http.get("games").json()["limits"].items() >= limits.items()
        # Tables cost CPU time, the first most of all, so other addresses pay for them.
        first, second, third = (
            server.http.post(
                "tables", json={"game": "triple-junction"}, headers={"X-Forwarded-For": address}
            ).json()
            for address in ("192.0.2.1", "192.0.2.2", "192.0.2.3")
        )
        with Device(server, watcher(first)), Device(server, second) as me:
            assert refused(server, watcher(first))
            assert refused(server, second)
            assert refused(server, third)
            assert server.http.get(f"tables/{third['id']}").status_code == 503
            with Device(server, first), Device(server, watcher(second)):
                assert refused(server, {"id": "0"})  # before the table is even looked for
            began = time.monotonic()
            for _ in range(4 * 20 + 10):
                me.do("ping")
            assert time.monotonic() - began > 0.4  # slowed down, but never refused
        assert any(
            server.http.post("qr", json={"text": "x"}).status_code == 429 for _ in range(1000)
        )
        elsewhere = {"X-Forwarded-For": "192.0.2.7"}  # as a proxy on this machine tells it
        assert server.http.post("qr", json={"text": "x"}, headers=elsewhere).status_code == 200
        heavy = server.http.post("records", content=b" " * 10**6, headers=elsewhere)
        assert 429 in (
            heavy.status_code,
            server.http.post("qr", json={"text": "x"}, headers=elsewhere).status_code,
        )


def test_an_allowance_refills(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(allowance.time, "monotonic", lambda: now[0])
    allowances = allowance.Allowances(per_minute=2)
    for moment in 0, 0, 30, 1000, 1000:
        now[0] = moment
        allowances.spend("a")
    with pytest.raises(TooFastError):
        allowances.spend("a")


def test_one_ipv6_subscriber_counts_as_one_address():
    hosts = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1"]
    found = [allowance.client_address((host, 1)) for host in hosts]
    assert found[0] == found[1] != found[2]
    assert found[3] == found[4]


def test_overloaded_bots_think_less():
    async def budgets():
        bots = runner.SharedRunner(1, Limits(), Metrics())
        alone = await bots.think(dict, ())
        async with bots.bots.next_free():
            queue = [asyncio.create_task(bots.think(dict, ())) for _ in range(4)]
            await asyncio.sleep(0)
        found = [alone, *await asyncio.gather(*queue)]
        await bots.close()
        return [keywords["seconds"] for keywords in found]

    assert asyncio.run(budgets()) == [1, 1 / 4, 1 / 3, 1 / 2, 1]


def test_errands_queue_up_to_a_limit_and_a_cancelled_one_frees_its_place():
    async def check():
        workers = Pool(1, most_waiting=1)
        first = await workers.run(os.getpid)
        endless = asyncio.create_task(workers.run(time.sleep, 3600))
        waiting = asyncio.create_task(workers.run(os.getpid))
        await asyncio.sleep(0)
        with pytest.raises(UnavailableError):
            await workers.run(os.getpid)
        endless.cancel()
        assert await waiting not in (first, os.getpid())
        unfinished = asyncio.create_task(workers.run(time.sleep, 3600))
        await asyncio.sleep(0)
        await workers.close()
        with pytest.raises(UnavailableError):
            await unfinished

    asyncio.run(check())


def test_a_long_table_is_replayed_once_however_often_it_is_named(tmp_path, monkeypatch):
    replayed, replay = [], Table.of
    monkeypatch.setattr(Table, "of", lambda entries: replayed.append(1) or replay(entries))
    with TestClient(create_app(Settings(f"{tmp_path}/tables.db")), "http://localhost") as http:
        record = '[Game "pig"]' + " roll =1" * 2000
        table = {"id": http.post("api/v1/tables", json={"record": record}).json()["id"]}
        for _ in range(2):
            found = http.post("api/v1/summaries", json={"tables": [table] * 100}).json()["tables"]
            assert [one["length"] for one in found] == [4000] * 100
        many = http.post("api/v1/records", content='[Game "pig"]\n\nroll\n\n' * 201)
    assert (len(replayed), many.status_code) == (1, 413)


def test_work_that_is_charged_afterwards_puts_an_address_in_debt():
    allowances = allowance.Allowances(60)
    allowances.spend("me", 30)
    allowances.owe("me", 50)
    with pytest.raises(TooFastError):
        allowances.spend("me", 0)
    allowances.spend("you", 50)


@pytest.fixture
def frugal(tmp_path):
    """A server in this process, which allows 20 requests a minute."""
    settings = Settings(f"{tmp_path}/tables.db", limits=Limits(requests_per_minute=20))
    with TestClient(create_app(settings), "http://localhost/api/v1/") as http:
        yield http


def test_an_address_pays_for_its_cpu_time(frugal, monkeypatch):
    seconds = count(step=10)
    monkeypatch.setattr(runner, "time", SimpleNamespace(thread_time=lambda: next(seconds)))
    answers = [frugal.post("analysis/panels", json={"game": "pa-ka"}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 429]


def test_a_body_in_chunks_is_counted_too(frugal):
    assert frugal.post("records", content=iter([b" " * 100_000] * 2)).status_code == 400
    assert frugal.post("qr", json={"text": "x"}).status_code == 429


def test_work_in_a_thread_waits_only_for_its_own_address_and_is_dropped_if_the_client_goes():
    async def check():
        run, done, free = runner.SharedRunner(1, Limits(), Metrics()).run, [], threading.Event()
        slow = asyncio.create_task(run("me", free.wait))
        left = asyncio.create_task(run("me", lambda: done.append("left")))
        later = asyncio.create_task(run("me", lambda: done.append("later")))
        await asyncio.sleep(0)
        slow.cancel()  # its thread goes on, and so keeps the others waiting
        left.cancel()
        await run("you", lambda: done.append("other"))
        free.set()
        await later
        return done

    assert asyncio.run(check()) == ["other", "later"]


MANY_KEYS = {str(key): 0 for key in range(101)}


@pytest.mark.parametrize(
    ("route", "body", "limit"),
    [
        ("setups", MANY_KEYS, "unknown field"),
        ("setups", {"game": "pa-ka", "rules": MANY_KEYS}, "length <= 100"),
        ("summaries", {"tables": [MANY_KEYS]}, "unknown field"),
        ("analysis", {"game": "pig", "tokens": ["roll"] * 10_001}, "up to 10,000 tokens"),
    ],
)
def test_a_body_that_would_be_costly_is_refused_unread(server, route, body, limit):
    assert limit in server.http.post(route, json=body).json()["error"]["message"]


def test_only_a_few_games_of_a_file_are_dealt(server):
    answers = [server.http.post("records", content='[Game "pa-ka"] +? * ' * n) for n in (5, 6)]
    assert [answer.status_code for answer in answers] == [200, 413]
