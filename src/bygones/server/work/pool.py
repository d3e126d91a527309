"""A pool of worker processes.

Threads would not do: compiling holds Numba's one lock and the interpreter's for many seconds. Nor
would `ProcessPoolExecutor`, which cannot report progress or stop a job, and outlives `kill -9`.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import psutil

from bygones.core.sentences import say
from bygones.server.work import worker
from bygones.service.errors import UnavailableError
from bygones.service.runner import Progress

T = TypeVar("T")

# Ctrl-C is for the server, which then stops its workers.
if sys.platform == "win32":
    _OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OWN_GROUP: dict[str, Any] = {"start_new_session": True}


class Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process
        self.busy = False
        self.compiling: str | None = None

    async def run(
        self, function: Callable[..., T], *arguments: object, progress: Progress | None = None
    ) -> T:
        """With `progress`, the function is given a keyword of that name."""
        assert self.process.stdin
        job = worker.packed((function, arguments, progress is not None))
        self.busy = True
        self.process.stdin.write(job)
        while True:
            kind, content = await self._report()
            self.compiling = content if kind == "compiling" else None
            if kind == "progress" and progress:
                progress(*content)
            elif kind in ("done", "failed"):
                self.busy = False
                if kind == "failed":
                    raise content
                result: T = content
                return result

    @property
    def alive(self) -> bool:
        """By asking the system, since the event loop hears of a death a little later."""
        try:
            status = psutil.Process(self.process.pid).status()
        except psutil.NoSuchProcess:
            return False
        return self.process.returncode is None and status != psutil.STATUS_ZOMBIE

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()

    async def _report(self) -> tuple[str, Any]:
        assert self.process.stdout
        try:
            (length,) = worker.LENGTH.unpack(
                await self.process.stdout.readexactly(worker.LENGTH.size)
            )
            report: tuple[str, Any] = pickle.loads(await self.process.stdout.readexactly(length))
        except asyncio.IncompleteReadError:
            raise UnavailableError(say("The server's worker stopped. Please try again.")) from None
        return report


class Pool:
    """Up to `size` workers, started when first needed."""

    def __init__(self, size: int, most_waiting: int | None = None) -> None:
        self.size, self._most_waiting = size, most_waiting
        self.jobs = 0
        """Running and waiting."""
        self._places = asyncio.Semaphore(size)
        self._all: list[Worker] = []
        self._idle: list[Worker] = []

    @property
    def compiling(self) -> set[str]:
        return {one.compiling for one in self._all if one.compiling}

    async def run(
        self, function: Callable[..., T], *arguments: object, progress: Progress | None = None
    ) -> T:
        """Call a module's function in a worker. Cancelling this stops the worker."""
        async with self.next_free() as one:
            return await one.run(function, *arguments, progress=progress)

    @asynccontextmanager
    async def next_free(self) -> AsyncIterator[Worker]:
        if self._most_waiting and self.jobs >= self.size + self._most_waiting:
            raise UnavailableError(say("The server is busy. Please try again in a minute."))
        self.jobs += 1
        try:
            async with self._places:
                one = self._take_idle() or await self._start()
                try:
                    yield one
                finally:
                    if one.busy:
                        self._all.remove(one)
                        one.kill()
                        await one.process.communicate()
                    else:
                        self._idle.append(one)
        finally:
            self.jobs -= 1

    async def close(self) -> None:
        for one in self._all.copy():
            one.kill()
            await one.process.wait()

    def _take_idle(self) -> Worker | None:
        """One that died while idle must not cost anyone a job."""
        while self._idle:
            one = self._idle.pop()
            if one.alive:
                return one
            self._all.remove(one)
        return None

    async def _start(self) -> Worker:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", worker.__name__),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            **_OWN_GROUP,
        )
        self._all.append(Worker(process))
        return self._all[-1]
