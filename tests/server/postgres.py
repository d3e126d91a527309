"""A real PostgreSQL in a temporary folder, reached only by a socket file there."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

import psycopg


def _programs():
    folders = [*os.get_exec_path(), *sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1]]
    if shutil.which("pg_config"):
        folders.append(subprocess.check_output(["pg_config", "--bindir"], text=True).strip())
    initdb = shutil.which("initdb", path=os.pathsep.join(map(str, folders)))
    assert initdb, "these tests need PostgreSQL's server; scripts/test installs it"
    return Path(initdb).resolve().parent


class Postgres:
    def __enter__(self):
        # Not pytest's folder, which another user cannot enter and whose name may be too long.
        self._folder = Path(tempfile.mkdtemp(prefix="bygones-pg-"))
        self._programs, self._names = _programs(), count()
        self._how = {"cwd": self._folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self._folder, "nobody")
            self._how["user"] = "nobody"
        flags = ["--username=bygones", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([self._programs / "initdb", *flags, "data"], check=True, **self._how)
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        command = [self._programs / "postgres", "-D", "data", "-h", "", "-k", self._folder]
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen(command, stderr=log, **self._how)
        while True:
            try:
                return self.execute(self._url("postgres"), "SELECT 1")
            except psycopg.OperationalError:
                assert self._process.poll() is None, (self._folder / "log").read_text()
                time.sleep(0.05)

    def stop(self):
        """At once, with no checkpoint, so that the next start recovers as after a crash."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def new_database(self, encoding="UTF8"):
        name = f"club{next(self._names)}"
        self.execute(
            self._url("postgres"),
            f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0",
        )
        return self._url(name)

    def _url(self, name):
        return f"postgresql://bygones@/{name}?host={self._folder}"

    @staticmethod
    def execute(url, sql):
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(sql)
