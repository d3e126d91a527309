"""The advice of `docs/hosting.md`, followed."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from bygones.server.storage.store import Store
from tests.helpers import run
from tests.server.clients import HERE, LINK, Device, create, join
from tests.server.running import Server

DOCS = Path(__file__).parents[2] / "docs" / "hosting.md"
NAME = "games.example.org"


def listens(path):
    """That the file is there is not enough: it appears just before connections are taken."""
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(path)) == 0


@contextmanager
def nginx(folder, ports):
    """The documented configuration, but on a socket file and with a certificate of our own."""
    site = re.search(r"```nginx\n(.*?)```", DOCS.read_text(), re.S)[1]
    site = site.replace("listen 443", f"listen unix:{folder}/nginx.sock")
    site = site.replace("/etc/ssl/bygones", str(folder))
    for documented, port in zip((1918, 1919), ports, strict=True):
        site = site.replace(f":{documented};", f":{port};")
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    alone = "daemon off; master_process off; pid pid; error_log error.log info; events {}"
    (folder / "nginx.conf").write_text(f"{alone} http {{ access_log access.log; {paths} {site} }}")
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out chain.pem"
    subject = ["-subj", f"/CN={NAME}", "-addext", f"subjectAltName=DNS:{NAME}"]
    subprocess.run([*certify.split(), *subject], cwd=folder, check=True, capture_output=True)
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not listens(folder / "nginx.sock"):
                assert process.poll() is None
                time.sleep(0.02)
            yield (
                str(folder / "nginx.sock"),
                ssl.create_default_context(cafile=folder / "chain.pem"),
            )
        finally:
            process.terminate()


def test_behind_nginx_with_tls_and_a_path_prefix(tmp_path_factory, cluster):
    folder, public = tmp_path_factory.mktemp("proxy"), f"https://{NAME}/bygones/"
    with nginx(folder, [server.port for server in cluster]) as (path, trust):
        transport = httpx.HTTPTransport(uds=path, verify=trust)
        http = httpx.Client(base_url=f"{public}api/v1/", transport=transport, timeout=300)
        http.headers["Origin"] = f"https://{NAME}"
        site = SimpleNamespace(
            http=http,
            connect=lambda path, **options: connect(
                f"wss://{NAME}/bygones/api/v1/{path}", **options
            ),
        )

        def device(ticket, origin=f"https://{NAME}"):
            plain = socket.socket(socket.AF_UNIX)
            plain.connect(path)
            return Device(site, ticket, sock=plain, unix=True, ssl=trust, origin=origin)

        page = http.get(public.rstrip("/"), follow_redirects=True)
        assert (page.status_code, page.url) == (200, public)
        links = re.findall(r'(?:src|href)="((?!#|data:)[^"]+)"', page.text)
        assert {http.get(page.url.join(link)).status_code for link in links} == {200}
        assert http.get("status").json()["address"] == public
        assert http.get(f"{public}metrics").status_code == 404
        padded = '[Game "triple-junction"]' + "\n" * 900_000
        ticket = create(site, seats=[HERE, LINK], record=padded)
        with device(ticket) as red, device(join(site, ticket)) as blue:
            red.move("d2")
            blue.move("a7")
            assert red.until(lambda: red.length == 2).tokens == ["d2", "a7"]
        with pytest.raises(InvalidStatus, match="403"):
            device(ticket, origin="https://other.example")
        assert http.post(f"tables/{ticket['id']}/join", content=bytes(4_000_000)).status_code == 413
    assert ticket["id"] not in "".join(log.read_text() for log in folder.glob("*.log"))


def test_a_running_sqlite_server_moves_to_postgresql(cluster, tmp_path):
    with Server(tmp_path, games=["pig"]) as server:  # other tests damage the shared one's tables
        create(server, "pig")  # which the command does not know
        ticket = create(server, "pa-ka", [HERE, LINK])
        with Device(server, ticket) as before:
            before.move("s3")
        saved = run("backup", tmp_path / "club.jsonl", "--database", server.database)
    environment = {**os.environ, "BYGONES_DATABASE": cluster[0].database}
    restored = run("restore", tmp_path / "club.jsonl", env=environment)
    assert (saved.stderr, restored.stderr) == ("", "")
    assert saved.stdout.split()[1] == restored.stdout.split()[1]
    with Device(cluster[1], ticket) as after:
        assert (after.tokens, after.frame, after.turn) == (before.tokens, before.frame, before.turn)
        after.move(min(after.offered))


def test_tables_are_kept_for_ever_unless_a_rule_is_given(server, tmp_path):
    ages = {create(server)["id"]: days for days in (29, 31, 3650)}
    with (
        closing(Store(server.database)) as source,
        closing(Store(f"{tmp_path}/tables.db")) as store,
    ):
        for table_id, days in ages.items():
            (entry,) = source.read(table_id)
            store.append([entry._replace(at=entry.at - days * 24 * 3600)])

    def found(server):
        return [server.http.get(f"tables/{table_id}").status_code for table_id in ages]

    with Server(tmp_path) as keeping:
        assert found(keeping) == [200, 200, 200]
    with Server(tmp_path, flags=["--keep-days", "30"]) as tidy:
        while "Deleted 2 tables" not in tidy.log:
            time.sleep(0.02)
        assert found(tidy) == [200, 404, 404]
