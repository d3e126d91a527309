"""A WebSocket as a connection of the service."""

import asyncio
from collections import Counter
from contextlib import suppress

from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from bygones.core.sentences import say
from bygones.server.allowance import Allowance, client_address
from bygones.service import Connection, Service
from bygones.service.errors import TooFastError

_PATIENCE_SECONDS = 10


class Sockets:
    def __init__(self, service: Service) -> None:
        self._service = service
        self.counts: Counter[str] = Counter()
        """How many are open, by address."""

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        address = client_address(socket.client)
        connection = self._service.connect(socket.path_params["path"], address)
        self.counts[address] += 1
        try:
            with suppress(WebSocketDisconnect, TimeoutError):
                if self._admit(connection, address):
                    await self._converse(socket, connection)
                async with asyncio.timeout(_PATIENCE_SECONDS):  # the client may not be reading
                    await _speak(socket, connection)
                    await _send(socket, {"type": "websocket.close", "code": connection.close_code})
        finally:
            connection.close()
            self.counts[address] -= 1
            if not self.counts[address]:
                del self.counts[address]

    def _admit(self, connection: Connection, address: str) -> bool:
        most = self._service.limits.sockets_per_address
        try:
            self._service.runner.spend(address)
            if self.counts[address] > most:
                raise TooFastError(
                    say("Your address is at its limit of {most} connections.", most=most)
                )
        except TooFastError as error:
            connection.turn_away(error)
        return not connection.ended.is_set()

    async def _converse(self, socket: WebSocket, connection: Connection) -> None:
        """Until the client leaves or is dropped. A change that has begun is always finished."""
        rate = self._service.limits.messages_per_second
        allowance, hearing = Allowance(rate, burst=4 * rate), asyncio.Lock()

        async def listen() -> None:
            text = await asyncio.wait_for(_receive(socket), _PATIENCE_SECONDS)
            while True:
                while seconds := allowance.take():
                    await asyncio.sleep(seconds)
                async with hearing:
                    await connection.hear(text)
                await asyncio.sleep(0)  # a burst of messages must not hold up other tables
                text = await _receive(socket)

        parts = listen(), _speak(socket, connection), connection.ended.wait()
        tasks = list(map(asyncio.create_task, parts))
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            async with hearing:
                for task in tasks:
                    task.cancel()
                connection.close()
            await asyncio.gather(*tasks, return_exceptions=True)
        tasks.clear()  # a task's error will hold this frame, which must not hold the task
        while done:
            done.pop().result()


async def _speak(socket: WebSocket, connection: Connection) -> None:
    while data := await connection.next_message():
        await _send(socket, {"type": "websocket.send", "text": data.decode()})


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text: str | bytes = message.get("text") or message.get("bytes") or ""
    return text


async def _send(socket: WebSocket, message: Message) -> None:
    try:
        await socket.send(message)
    except RuntimeError:  # uvicorn has closed it, for a bad frame or a missed ping
        raise WebSocketDisconnect from None
