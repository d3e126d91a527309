"""The yardstick for `load`: the same stack, with one durable write for each message and no more."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor

from fastapi import FastAPI, WebSocket

from bygones.server import network
from bygones.server.running import run
from bygones.server.settings import Limits
from bygones.server.storage.store import Entry, Store

app = FastAPI()


@app.websocket("/api/v1/tables/{table_id}/socket")
async def echo(socket: WebSocket, table_id: str) -> None:
    await socket.accept()
    version = 0
    async for text in socket.iter_text():
        version += 1
        entry = Entry(table_id, version, 0, text)
        await asyncio.get_running_loop().run_in_executor(writer, store.append, [entry])
        await socket.send_text(text)


if __name__ == "__main__":
    store, writer = Store(sys.argv[1]), ThreadPoolExecutor(1)
    listener = network.listen("127.0.0.1", 0)
    run(app, listener, Limits(), lambda: print(listener.getsockname()[1], flush=True))
