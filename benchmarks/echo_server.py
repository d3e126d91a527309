"""The yardstick for `load`: the same stack, with one durable write for each message and no more."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor

from starlette.applications import Starlette
from starlette.routing import WebSocketRoute

from bygones.server import network
from bygones.server.running import run
from bygones.server.storage.store import Store
from bygones.service import Entry
from bygones.service.limits import Limits


async def echo(socket):
    await socket.accept()
    version = 0
    async for text in socket.iter_text():
        version += 1
        entry = Entry(socket.path_params["id"], version, 0, text)
        await asyncio.get_running_loop().run_in_executor(writer, store.append, [entry])
        await socket.send_text(text)


if __name__ == "__main__":
    store, writer = Store(sys.argv[1]), ThreadPoolExecutor(1)
    listener = network.listen("127.0.0.1", 0)
    app = Starlette(routes=[WebSocketRoute("/api/v1/tables/{id}/socket", echo)])
    run(app, listener, Limits(), lambda: print(listener.getsockname()[1], flush=True))
