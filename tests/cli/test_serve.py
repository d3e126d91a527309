import os
import signal
import socket
import subprocess
import sys
from ipaddress import IPv4Interface

import httpx
import pytest

import bygones
from bygones.cli import serve
from bygones.server import addresses, network
from tests.helpers import run


def test_it_serves_from_the_data_folder_and_opens_the_page(tmp_path):
    browser = f'{sys.executable} -c "import sys; print(sys.argv[1])" %s'
    environment = {**os.environ, "XDG_DATA_HOME": str(tmp_path), "BROWSER": browser}
    environment.pop("BYGONES_DATABASE", None)
    command = [sys.executable, "-m", "bygones", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            greeting, _, opened = (process.stdout.readline().strip() for _ in range(3))
            assert greeting == f"Bygones is at {opened}"
            assert opened.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=opened, trust_env=False, timeout=300) as http:
                assert "Bygones" in http.get("").text
                assert http.get("api/v1/status").json()["address"] is None
        finally:
            process.send_signal(signal.SIGHUP)  # as when its terminal is closed
    assert process.returncode == 0
    assert [file.name for file in (tmp_path / "bygones").iterdir()] == ["tables.db"]
    assert (tmp_path / "bygones" / "tables.db").stat().st_mode & 0o077 == 0


def test_a_busy_port_gets_a_clear_answer():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port)
    assert result.returncode == 1
    assert result.stderr.startswith(f"bygones: port {port} is in use.")
    assert "--port" in result.stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"limit": ["spectator=5"]}, "did you mean spectators?"),
        ({"limit": ["spectators=0"]}, "from 1 to"),
        ({"public_url": "games.example.org"}, "write the public URL like"),
        ({"public_url": "https://example.org:port/"}, "write the public URL like"),
        ({"host": "a..b"}, "is not an address"),
    ],
)
def test_a_bad_flag_is_explained(flags, cause):
    with pytest.raises(ValueError, match=cause):
        serve.serve(**flags)


ROUTING_TABLES = {
    "linux": "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\n"
    "virbr0\t007AA8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0\n"
    "wifi\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0\n",
    "macos": "Destination  Gateway   Flags  Netif Expire\ndefault      10.0.0.1  UGScg  en0\n",
    "windows": "Network Destination  Netmask  Gateway  Interface  Metric\n"
    "          0.0.0.0          0.0.0.0       10.0.0.1      10.0.0.23     35\n",
}


@pytest.mark.parametrize("system", [*ROUTING_TABLES, "offline"])
def test_phones_are_given_the_address_of_the_default_route(monkeypatch, system):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "virbr0": "192.168.122.1"}
    cards = [(name, IPv4Interface((a, 24))) for name, a in (cards | {"wifi": "10.0.0.23"}).items()]
    monkeypatch.setattr(addresses, "_interfaces", lambda: cards)
    monkeypatch.setattr(addresses, "_routing_table", lambda: ROUTING_TABLES.get(system, ""))
    best = "192.168.122.1" if system == "offline" else "10.0.0.23"
    assert network.urls("0.0.0.0", 80) == ("http://127.0.0.1:80/", f"http://{best}:80/")
    assert network.urls("10.8.0.2", 80) == ("http://10.8.0.2:80/",) * 2
    assert network.urls("::1", 80) == ("http://[::1]:80/", None)
    del cards[1:]
    assert network.urls("0.0.0.0", 80)[1] is None


def test_a_second_server_is_refused_where_the_system_would_let_it_bind(monkeypatch):
    with network.listen("127.0.0.1", 0) as first:
        port = first.getsockname()[1]
        monkeypatch.setattr(socket.socket, "bind", lambda *_: None)
        with pytest.raises(bygones.BygonesError, match=f"open http://127.0.0.1:{port}/ and play"):
            network.listen("0.0.0.0", port)


def test_moves_are_sent_without_delay_where_the_system_names_no_protocol(monkeypatch):
    found = [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.1", 0))]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
    with network.listen("127.0.0.1", 0) as listener, socket.socket() as client:
        client.connect(listener.getsockname())
        with listener.accept()[0] as accepted:
            assert accepted.proto == socket.IPPROTO_TCP
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
