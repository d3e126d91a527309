"""A Dask scheduler and worker processes on loopback, started as `docs/studies.md` says."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from distributed import Client

_LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen[bytes]
    workers: list[subprocess.Popen[bytes]]


@contextmanager
def local_cluster(workers: int) -> Iterator[Cluster]:
    """Each worker has one thread, and imports from the same folders as this process."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

        def start(*arguments: str) -> subprocess.Popen[bytes]:
            command = [sys.executable, "-m", "dask", *arguments, *_LOOPBACK]
            paths = {"PYTHONPATH": os.pathsep.join(sys.path), "DASK_TEMPORARY_DIRECTORY": folder}
            process = subprocess.Popen(command, stderr=subprocess.DEVNULL, env=os.environ | paths)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        file = Path(folder, "scheduler.json")
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", str(file))
        address = _address_in(file, scheduler)
        started = [
            start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(workers)
        ]
        with Client(address, set_as_default=False, timeout=300) as client:
            client.wait_for_workers(workers, timeout=300)
        yield Cluster(address, scheduler, started)


def _address_in(file: Path, scheduler: subprocess.Popen[bytes]) -> str:
    while scheduler.poll() is None:
        try:
            return str(json.loads(file.read_text())["address"])
        except (OSError, ValueError):
            time.sleep(0.1)
    raise RuntimeError("the Dask scheduler did not start")
