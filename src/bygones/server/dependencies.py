"""What routes ask FastAPI for."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection, Request

from bygones.server.allowance import client_address
from bygones.server.live.services import Services
from bygones.server.storage.changes import holder_of
from bygones.server.work.fairness import ClientPool, ClientThreads

_BYTES_A_REQUEST = 10_000
"""A long record costs time and disk, so it counts as many requests."""


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


TheServices = Annotated[Services, Depends(_services)]


async def _address(connection: HTTPConnection) -> str:
    return client_address(connection.client)


Address = Annotated[str, Depends(_address)]


async def _pool(request: Request, services: TheServices, address: Address) -> ClientPool:
    return ClientPool(services.long_jobs, request, address)


async def _threads(request: Request, services: TheServices, address: Address) -> ClientThreads:
    return ClientThreads(services.threads, services.allowances, request, address)


async def _spend(request: Request, services: TheServices, address: Address) -> None:
    # The HTTP parser has checked the length. A body that comes in chunks states none.
    size = int(request.headers.get("content-length", 0)) or len(await request.body())
    services.allowances.spend(address, 1 + size // _BYTES_A_REQUEST)


async def _holder(connection: HTTPConnection) -> str | None:
    scheme, _, secret = connection.headers.get("authorization", "").partition(" ")
    return holder_of(secret.strip()) if scheme.lower() == "bearer" else None


WorkerPool = Annotated[ClientPool, Depends(_pool)]
"""`await pool.run(function, *arguments)` does slow work in another process."""
TheThreads = Annotated[ClientThreads, Depends(_threads)]
"""`await threads.run(call)` does work that is usually quick, at the address's expense."""
Costly = Depends(_spend)
"""Counts a request against its address's limit."""
Holder = Annotated[str | None, Depends(_holder)]
