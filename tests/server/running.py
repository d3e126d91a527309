"""A real server process, for tests and benchmarks."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
from websockets.sync.client import connect

EXAMPLES = Path(__file__).parents[2] / "examples"
UNLIMITED = {"messages_per_second": 10**6, "requests_per_minute": 10**8}
"""Tests are faster than people, and all come from one address."""


class Server:
    """`with Server(folder) as server:` starts one on a free port. `games` adds example games."""

    def __init__(self, folder, *, database=None, games=(), limits=(), flags=(), env=()):
        self.database = database or f"sqlite:///{folder}/tables.db"
        self.port, self.process = 0, None
        self._log = Path(folder) / f"server-{id(self)}.log"
        self._games, self._env = games, dict(env)
        self._flags = [*flags]
        for name, value in {**UNLIMITED, **dict(limits)}.items():
            self._flags += ["--limit", f"{name}={value}"]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """After the first time, on the same port and database."""
        return self.launch().wait_until_ready()

    def launch(self):
        paths = [str(EXAMPLES / game) for game in self._games]
        program = (
            f"import sys, bygones; sys.path += {paths}\n"
            f"for game in {list(self._games)}: bygones.register_game(game, game)\n"
            "from bygones.cli.app import main; main()"
        )
        flags = ["--no-browser", "--port", str(self.port), "--database", self.database]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-c", program, "serve", *flags, *self._flags],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env={**os.environ, **self._env},
            )
        return self

    def wait_until_ready(self):
        found = re.search(r"http://[\d.]+:(\d+)/", self.process.stdout.readline())
        assert found, f"the server did not start:\n{self.log}"
        self.url, self.port = found[0], int(found[1])
        # No connection is kept, so that none is stale after a restart.
        fresh = httpx.Limits(max_keepalive_connections=0)
        self.http = httpx.Client(
            base_url=f"{self.url}api/v1/", timeout=300, limits=fresh, trust_env=False, verify=False
        )
        return self

    @property
    def log(self):
        return self._log.read_text()

    def socket_url(self, table_id):
        return f"ws{self.url.removeprefix('http')}api/v1/tables/{table_id}/socket"

    def connect(self, path, **options):
        usual = {"proxy": None, "max_size": None, "max_queue": None, "open_timeout": 300}
        return connect(f"ws{self.url.removeprefix('http')}api/v1/{path}", **usual | options)

    def kill(self):
        """As `kill -9` does."""
        self.process.kill()
        self.process.communicate()

    def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
            try:
                self.process.communicate(timeout=120)
            except subprocess.TimeoutExpired:
                self.kill()
                raise
