import os
import socket
import subprocess
import sys

import httpx
import pytest

from bygones.cli import serve
from bygones.server import network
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
            process.terminate()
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


def test_phones_are_given_the_address_on_the_home_network(monkeypatch):
    cards = ["127.0.0.1", "169.254.3.4", "172.17.0.1", "192.168.1.20", "10.8.0.2"]
    monkeypatch.setattr(network, "_own_addresses", lambda: cards)
    assert network.urls("0.0.0.0", 80) == ("http://127.0.0.1:80/", "http://192.168.1.20:80/")
    assert network.urls("10.8.0.2", 80) == ("http://10.8.0.2:80/",) * 2
    assert network.urls("::1", 80) == ("http://[::1]:80/", None)
    del cards[2:]
    assert network.urls("0.0.0.0", 80)[1] is None
