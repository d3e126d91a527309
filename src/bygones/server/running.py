"""Running the server until it is told to stop."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from bygones.core.jit.entries import compiling_in_background
from bygones.server.deflate import Deflating
from bygones.server.garbage import collect_garbage
from bygones.service.limits import Limits

_SHUTDOWN_SECONDS = 5
_SWITCH_SECONDS = 0.0005
"""The event loop and the writer's thread wait for each other several times a move."""
_MOST_FILES = 65_536


def run(app: ASGIApp, listener: socket.socket, limits: Limits, ready: Callable[[], object]) -> None:
    """Call `ready` once requests are answered. Ctrl-C, SIGTERM or SIGHUP ends it cleanly."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            self.collecting = asyncio.create_task(collect_garbage(self.server_state.connections))
            ready()

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("bygones.server").setLevel(logging.INFO)
    logging.getLogger("uvicorn.error").addFilter(_is_a_fault)
    allow_many_sockets()
    sys.setswitchinterval(_SWITCH_SECONDS)
    config = uvicorn.Config(
        app,
        ws=Deflating,
        ws_max_size=limits.message_bytes,
        log_config=None,
        access_log=False,  # a URL holds a table's id, which lets anyone watch it
        server_header=False,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    # Having shut down, uvicorn raises its signal again. For both, that is a normal end.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # `nohup`
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with suppress(KeyboardInterrupt), compiling_in_background():
        Server(config).run([listener])


def _is_a_fault(record: logging.LogRecord) -> bool:
    """A request that is cut off at shutdown is none."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_FILES if most == resource.RLIM_INFINITY else min(most, _MOST_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
