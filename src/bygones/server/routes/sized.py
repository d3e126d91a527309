"""Work on a board, whose cost grows with the size of the request."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any

from fastapi import Depends, Request

from bygones.server.dependencies import TheThreads, WorkerPool

_MOST_BYTES_AT_ONCE = 8_000
"""The largest board takes a second to draw, which would hold up the tables of this process."""

Run = Callable[..., Awaitable[Any]]


async def _run(request: Request, threads: TheThreads, pool: WorkerPool) -> Run:
    if len(await request.body()) > _MOST_BYTES_AT_ONCE:
        return pool.run
    return lambda function, *arguments: threads.run(lambda: function(*arguments))


BySize = Annotated[Run, Depends(_run)]
"""`await run(function, *arguments)` uses a thread or, for a large request, a worker."""
