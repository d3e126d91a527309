"""A socket that has gone leaves nothing for the collector, whose full pass holds up all tables."""

import asyncio
import gc
import json

import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from websockets.asyncio.client import connect
from websockets.server import ServerProtocol

from bygones.server import network
from bygones.server.deflate import Deflating
from bygones.server.sockets import Sockets
from bygones.service import Connection, MemoryJournal, Request, Runner, Service
from bygones.service.live.room import Room
from tests.server.clients import HERE, LINK


def alive():
    kinds = Connection, Deflating, Room, ServerProtocol
    return sum(issubclass(type(thing), kinds) for thing in gc.get_objects())


async def come_and_go(politely):
    """How many of those objects there are before, during and after a visit."""
    service, before = Service(MemoryJournal(), Runner()), alive()
    wish = json.dumps({"game": "triple-junction", "seats": [HERE, LINK]}).encode()
    ticket = json.loads((await service.request(Request("POST", "tables", wish))).body)
    app = Starlette(routes=[WebSocketRoute("/{path:path}", Sockets(service).serve)])
    server = uvicorn.Server(uvicorn.Config(app, ws=Deflating, log_config=None))
    with network.listen("127.0.0.1", 0) as listener:
        url = f"ws://127.0.0.1:{listener.getsockname()[1]}/tables/{ticket['id']}/socket"
        serving = asyncio.create_task(server.serve([listener]))
        socket = await connect(url, proxy=None)
        await socket.send(json.dumps({"type": "hello", "secret": ticket["secret"]}))
        assert json.loads(await socket.recv())["type"] == "state"
        during = alive()
        if politely:
            await socket.close()
        else:
            socket.transport.abort()
        while server.server_state.tasks or server.server_state.connections:
            await asyncio.sleep(0.01)
        server.should_exit = True
        await serving
    return before, during, alive()


@pytest.mark.parametrize("politely", [True, False])
def test_a_closed_socket_and_its_room_are_freed_at_once(politely):
    gc.collect()
    gc.disable()
    try:
        before, during, after = asyncio.run(come_and_go(politely))
    finally:
        gc.enable()
    assert (during - before, after - before) == (4, 0)
