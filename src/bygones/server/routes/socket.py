"""The WebSockets: a table's, and the one that tells which tables have changed."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from msgspec.structs import asdict
from starlette.types import Message

from bygones.core.errors import BygonesError
from bygones.server.allowance import Allowance, client_address
from bygones.server.dependencies import TheServices
from bygones.server.errors import ForbiddenError, TooFastError, describe
from bygones.server.live.connection import Connection
from bygones.server.live.handler import MessageHandler
from bygones.server.live.services import Services
from bygones.server.live.watchers import Watcher
from bygones.server.protocol.commands import Hello, Watch, read_message, read_watch
from bygones.server.protocol.messages import Changed, Ok, Refused
from bygones.server.replies import encode
from bygones.server.storage.changes import holder_of
from bygones.server.tables.viewpoint import Viewpoint

router = APIRouter()

_PATIENCE_SECONDS = 10
_TRY_AGAIN = 1013
_FINAL_CODES = {"forbidden": 4403, "missing": 4404, "damaged": 4404}
_WATCH_SECONDS = 0.5
"""Changes that come faster than this are told together."""


@router.websocket("/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str, services: TheServices) -> None:
    await _serve(socket, services, partial(_visit, socket, table_id, services))


@router.websocket("/watch")
async def watch_socket(socket: WebSocket, services: TheServices) -> None:
    await _serve(socket, services, lambda _: _watch(socket, services))


async def _serve(
    socket: WebSocket, services: Services, session: Callable[[str], Awaitable[None]]
) -> None:
    await socket.accept()
    code, address = _TRY_AGAIN, client_address(socket.client)
    with suppress(WebSocketDisconnect, TimeoutError):
        try:
            with _counted(services, address):
                await session(address)
        except BygonesError as error:
            _, problem = describe(error)
            code = _FINAL_CODES.get(problem.code, code)
            services.metrics.errors.labels(problem.code).inc()
            await _say(socket, encode(Refused(**asdict(problem), id=None)))
        async with asyncio.timeout(_PATIENCE_SECONDS):  # it may be a client that does not read
            await _send(socket, {"type": "websocket.close", "code": code})


async def _visit(socket: WebSocket, table_id: str, services: Services, address: str) -> None:
    async with asyncio.timeout(_PATIENCE_SECONDS):
        hello = read_message(await _receive(socket))
    if not isinstance(hello, Hello):
        raise BygonesError("say hello first")
    holder = holder_of(hello.secret) if hello.secret else None
    async with services.rooms.open(table_id, address) as room:
        if holder and not room.table.knows(holder):
            raise ForbiddenError("That secret is not for this table.")
        viewpoint = Viewpoint(room.table, holder, hello.protocol)
        connection = Connection(viewpoint, services.settings.limits.backlog_bytes)
        handler = MessageHandler(services, room, connection, address)
        with services.rooms.visit(room, connection):
            if hello.id is not None:
                connection.send(Ok(hello.id))
            await _converse(socket, connection, handler, services)


async def _watch(socket: WebSocket, services: Services) -> None:
    watcher, watchers = Watcher(), services.rooms.watchers

    async def listen() -> None:
        async for text in _paced(socket, services):
            message = read_watch(text)
            if isinstance(message, Watch):
                watchers.watch(watcher, message.tables)
                watcher.wake()
            else:
                await _say(socket, encode(Ok(message.id)))

    async def speak() -> None:
        while True:
            await _say(socket, encode(Changed(await watcher.changes())))
            await asyncio.sleep(_WATCH_SECONDS)

    speaking = asyncio.create_task(speak())
    try:
        await listen()
    finally:
        watchers.watch(watcher, ())
        speaking.cancel()
        await asyncio.gather(speaking, return_exceptions=True)


async def _paced(socket: WebSocket, services: Services) -> AsyncIterator[str | bytes]:
    """A client's messages, no faster than its limit."""
    rate = services.settings.limits.messages_per_second
    allowance = Allowance(rate, burst=4 * rate)
    while True:
        text = await _receive(socket)
        while seconds := allowance.take():
            await asyncio.sleep(seconds)
        yield text
        await asyncio.sleep(0)  # a burst of messages must not hold up other tables


async def _converse(
    socket: WebSocket, connection: Connection, handler: MessageHandler, services: Services
) -> None:
    """Until the client leaves or is dropped. A change that has begun is always finished."""
    hearing = asyncio.Lock()

    async def listen() -> None:
        async for text in _paced(socket, services):
            async with hearing:
                await handler.hear(text)

    async def speak() -> None:
        while True:
            await _say(socket, await connection.next_message())

    tasks = [asyncio.create_task(part) for part in (listen(), speak(), connection.dropped.wait())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        async with hearing:
            handler.end()
            for task in tasks:
                task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    done.pop().result()


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text: str | bytes = message.get("text") or message.get("bytes") or ""
    return text


async def _say(socket: WebSocket, data: bytes) -> None:
    await _send(socket, {"type": "websocket.send", "text": data.decode()})


async def _send(socket: WebSocket, message: Message) -> None:
    try:
        await socket.send(message)
    except RuntimeError:  # uvicorn has closed it, for a bad frame or a missed ping
        raise WebSocketDisconnect from None


@contextmanager
def _counted(services: Services, address: str) -> Iterator[None]:
    most = services.settings.limits.sockets_per_address
    services.allowances.spend(address)
    if services.sockets[address] >= most:
        raise TooFastError(f"Your address is at its limit of {most} connections.")
    services.sockets[address] += 1
    try:
        yield
    finally:
        services.sockets[address] -= 1
        if not services.sockets[address]:
            del services.sockets[address]
