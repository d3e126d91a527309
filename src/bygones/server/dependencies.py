"""What routes ask FastAPI for."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from bygones.server.allowance import household
from bygones.server.live.hall import Hall
from bygones.server.storage.changes import holder_of
from bygones.server.work.crew import Workers

_BYTES_A_REQUEST = 10_000
"""A long record costs time and disk, so it counts as many requests."""


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


TheHall = Annotated[Hall, Depends(_hall)]


async def _crew(hall: TheHall) -> Workers:
    return hall.errands


async def _spend(connection: HTTPConnection, hall: TheHall) -> None:
    size = int(connection.headers.get("content-length", 0))  # the HTTP parser has checked it
    hall.allowances.spend(household(connection.client), 1 + size // _BYTES_A_REQUEST)


async def _holder(connection: HTTPConnection) -> str | None:
    scheme, _, secret = connection.headers.get("authorization", "").partition(" ")
    return holder_of(secret.strip()) if scheme.lower() == "bearer" else None


Crew = Annotated[Workers, Depends(_crew)]
"""`await crew.run(function, *arguments)` does slow work in another process."""
Costly = Depends(_spend)
"""Counts a request against its address's limit."""
Holder = Annotated[str | None, Depends(_holder)]
