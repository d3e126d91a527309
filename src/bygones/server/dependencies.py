"""What routes ask FastAPI for."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection, Request

from bygones.server.allowance import client_address
from bygones.server.live.services import Services
from bygones.server.storage.changes import holder_of
from bygones.server.work.fairness import ClientPool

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


async def _spend(connection: HTTPConnection, services: TheServices) -> None:
    size = int(connection.headers.get("content-length", 0))  # the HTTP parser has checked it
    services.allowances.spend(client_address(connection.client), 1 + size // _BYTES_A_REQUEST)


async def _holder(connection: HTTPConnection) -> str | None:
    scheme, _, secret = connection.headers.get("authorization", "").partition(" ")
    return holder_of(secret.strip()) if scheme.lower() == "bearer" else None


WorkerPool = Annotated[ClientPool, Depends(_pool)]
"""`await pool.run(function, *arguments)` does slow work in another process."""
Costly = Depends(_spend)
"""Counts a request against its address's limit."""
Holder = Annotated[str | None, Depends(_holder)]
