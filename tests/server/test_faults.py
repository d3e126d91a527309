"""Through each fault: no acknowledged move is lost or doubled, no tile leaks, and play resumes."""

import random
import resource
import signal
import socket
import time
from pathlib import Path

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.server.clients import HERE, LINK, Device, bot, create, join, watcher
from tests.server.crowd import Crowd
from tests.server.running import Server


def test_kill_9_at_random_moments(tmp_path):
    rng = random.Random(1)
    with Server(tmp_path) as server:
        with Crowd([server]) as crowd:
            for _ in range(3):
                crowd.wait_for(3)
                time.sleep(rng.uniform(0, 0.1))
                workers = psutil.Process(server.process.pid).children()
                server.kill()
                server.start()
                crowd.wait_until(lambda workers=workers: not any(map(_alive, workers)))
            crowd.wait_for(3)
        crowd.audit(server)
    assert "Traceback" not in server.log


def _alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_when_one_of_two_servers_is_killed_the_other_carries_on(tmp_path, cluster):
    survivor = cluster[0]
    with Server(tmp_path, database=survivor.database) as doomed:
        ticket = create(survivor, seats=[HERE, LINK])
        with Device(survivor, ticket) as red, Device(doomed, join(doomed, ticket)):
            red.until(lambda: red.presence["connected"] == [0, 1])
            with Crowd([survivor, doomed]) as crowd:
                crowd.wait_for(3)
                doomed.kill()
                crowd.wait_for(3)
            red.until(lambda: red.presence["connected"] == [0])
    crowd.audit(survivor)


def test_postgresql_crashes_and_restarts_under_play(cluster, postgres):
    with Crowd(cluster) as crowd:
        crowd.wait_for(3)
        postgres.stop()
        try:
            crowd.wait_until(lambda: crowd.failures)
            assert cluster[0].http.get(f"{cluster[0].url}healthz").status_code == 503
        finally:
            postgres.start()
        crowd.wait_for(5)
    crowd.audit(cluster[1])
    assert cluster[0].http.get(f"{cluster[0].url}healthz").status_code == 200


def test_a_change_whose_notice_was_lost_still_arrives(cluster, postgres):
    """As when the connection fails just after a commit."""
    ticket = create(cluster[0])
    with Device(cluster[1], ticket) as me:
        url, change = cluster[0].database, '{"tokens":[["d2","played"]]}'
        postgres.execute(url, f"INSERT INTO changes VALUES ('{ticket['id']}', 1, 0, '{change}')")
        listeners = "FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
        postgres.execute(url, f"SELECT pg_terminate_backend(pid) {listeners}")
        assert me.until(lambda: me.length).tokens == ["d2"]


def test_an_action_is_not_refused_for_news_that_has_yet_to_arrive(cluster, postgres):
    ticket = create(cluster[0])
    with Device(cluster[1], ticket) as me:
        url, change = cluster[0].database, '{"tokens":[["d2","played"]]}'
        postgres.execute(url, f"INSERT INTO changes VALUES ('{ticket['id']}', 1, 0, '{change}')")
        me.do("move", number=1, token="d6")
        assert me.tokens == ["d2", "d6"]


def test_sqlite_meets_a_full_disk(tmp_path):
    with Server(tmp_path) as server:
        process, free = psutil.Process(server.process.pid), (resource.RLIM_INFINITY,) * 2
        with Crowd([server]) as crowd:
            crowd.wait_for(3)
            size = Path(f"{tmp_path}/tables.db-wal").stat().st_size
            process.rlimit(resource.RLIMIT_FSIZE, (size + 1000, resource.RLIM_INFINITY))
            _check_full(server, crowd)
            process.rlimit(resource.RLIMIT_FSIZE, free)
            crowd.wait_for(3)
        server.kill()
        crowd.audit(server.start())
    assert "the database cannot be used" in server.log
    assert not any(p.ticket[key] in server.log for p in crowd.players for key in ("id", "secret"))


def test_postgresql_meets_a_full_disk(cluster, postgres):
    url = cluster[0].database
    quota = """
        CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
            $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;
        CREATE TRIGGER quota BEFORE INSERT ON changes EXECUTE FUNCTION no_room()"""
    with Crowd(cluster) as crowd:
        crowd.wait_for(3)
        postgres.execute(url, quota)
        try:
            _check_full(cluster[0], crowd)
        finally:
            postgres.execute(url, "DROP FUNCTION no_room CASCADE")
        crowd.wait_for(3)
    crowd.audit(cluster[1])


def _check_full(server, crowd):
    crowd.wait_until(lambda: crowd.failures >= 8)
    refused = server.http.post("tables", json={"game": "pa-ka"})
    assert (refused.status_code, refused.json()["error"]["code"]) == (503, "unavailable")
    with Device(server, watcher(crowd.players[0].ticket)) as fan:
        assert fan.length > 0  # reading still works


def test_a_client_that_never_reads_is_dropped_and_holds_nobody_up(server):
    ticket = create(server, "pa-ka", [HERE, LINK])
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    deaf = Device(server, watcher(ticket), sock=narrow, max_queue=1, close_timeout=0)
    with deaf, Device(server, ticket) as me:
        assert me.presence["spectators"] == 1
        while me.presence["spectators"]:
            me.do("rename", seat=0, name=str(len(me.heard)))
            del me.heard[:-1]
        me.move("s3")
        with pytest.raises(ConnectionClosed):
            deaf.until(lambda: False)
    with Device(server, watcher(ticket)) as back:
        assert back.length == me.length


def test_a_worker_that_dies_while_idle_costs_no_request(server):
    def kit():
        return server.http.post("kit", json={"game": "triple-junction"})

    kit().raise_for_status()
    workers = psutil.Process(server.process.pid).children()
    for worker in workers:
        worker.kill()
    psutil.wait_procs(workers)
    assert kit().content.startswith(b"%PDF")


def test_a_bot_whose_worker_dies_still_moves(server):
    with Device(server, create(server, seats=[HERE, bot()])) as me:
        me.move("d2")
        me.until(lambda: me.length == 2)
        for worker in psutil.Process(server.process.pid).children():
            worker.kill()
        me.move(min(me.offered))
        assert me.until(lambda: me.length == 4).steps[3]["seat"] == 1


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_clean_shutdown(tmp_path, stop):
    with Server(tmp_path) as server, Device(server, create(server, seats=[bot(), HERE])) as me:
        me.until(lambda: me.turn)
        workers = psutil.Process(server.process.pid).children()
        server.process.send_signal(stop)
        with pytest.raises(ConnectionClosed) as closed:
            me.until(lambda: False)
        assert server.process.wait() == 0
    assert closed.value.rcvd.code == 1012  # "service restart"
    assert workers
    assert not any(map(_alive, workers))
    assert [line for line in server.log.splitlines() if not line.startswith("Compiling")] == []
    assert not (tmp_path / "tables.db-wal").exists()
