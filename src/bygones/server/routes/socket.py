"""A table's WebSocket."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from starlette.types import Message

from bygones.core.errors import BygonesError
from bygones.server.allowance import Allowance, household
from bygones.server.dependencies import TheHall
from bygones.server.errors import ForbiddenError, TooFastError, describe
from bygones.server.live.conversation import Conversation
from bygones.server.live.guest import Guest
from bygones.server.live.hall import Hall
from bygones.server.protocol.commands import Hello, read_message
from bygones.server.replies import encode
from bygones.server.storage.changes import holder_of
from bygones.server.tables.screen import Screen

router = APIRouter()

_PATIENCE_SECONDS = 10
_TRY_AGAIN = 1013
_FINAL_CODES = {"forbidden": 4403, "missing": 4404}


@router.websocket("/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str, hall: TheHall) -> None:
    await socket.accept()
    code = _TRY_AGAIN
    with suppress(WebSocketDisconnect, TimeoutError):
        try:
            await _visit(socket, table_id, hall)
        except BygonesError as error:
            _, told = describe(error)
            code = _FINAL_CODES.get(told["code"], code)
            hall.metrics.errors.labels(told["code"]).inc()
            await _say(socket, encode({"type": "error", "id": None, **told}))
        async with asyncio.timeout(_PATIENCE_SECONDS):  # it may be a client that does not read
            await _send(socket, {"type": "websocket.close", "code": code})


async def _visit(socket: WebSocket, table_id: str, hall: Hall) -> None:
    address = household(socket.client)
    with _counted(hall, address):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            hello = read_message(await _receive(socket))
        if not isinstance(hello, Hello):
            raise BygonesError("say hello first")
        holder = holder_of(hello.secret) if hello.secret else None
        async with hall.rooms.open(table_id) as room:
            if holder and not room.table.knows(holder):
                raise ForbiddenError("That secret is not for this table.")
            guest = Guest(Screen(room.table, holder), hall.settings.limits.backlog_bytes)
            conversation = Conversation(hall, room, guest, address)
            with hall.rooms.visit(room, guest):
                if hello.id is not None:
                    guest.send({"type": "ok", "id": hello.id})
                await _converse(socket, guest, conversation, hall)


async def _converse(
    socket: WebSocket, guest: Guest, conversation: Conversation, hall: Hall
) -> None:
    """Until the client leaves or is dropped. A change that has begun is always finished."""
    rate = hall.settings.limits.messages_per_second
    allowance, hearing = Allowance(rate, burst=4 * rate), asyncio.Lock()

    async def listen() -> None:
        while True:
            text = await _receive(socket)
            while seconds := allowance.take():
                await asyncio.sleep(seconds)
            async with hearing:
                await conversation.hear(text)
            await asyncio.sleep(0)  # a burst of messages must not hold up other tables

    async def speak() -> None:
        while True:
            await _say(socket, await guest.next_message())

    tasks = [asyncio.create_task(part) for part in (listen(), speak(), guest.dropped.wait())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        async with hearing:
            conversation.end()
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
def _counted(hall: Hall, address: str) -> Iterator[None]:
    most = hall.settings.limits.sockets_per_address
    hall.allowances.spend(address)
    if hall.sockets[address] >= most:
        raise TooFastError(f"Your address is at its limit of {most} connections.")
    hall.sockets[address] += 1
    try:
        yield
    finally:
        hall.sockets[address] -= 1
        if not hall.sockets[address]:
            del hall.sockets[address]
