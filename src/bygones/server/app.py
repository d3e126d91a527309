"""The web application: the service, and the page's files."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from bygones import service
from bygones.core.errors import BygonesError
from bygones.core.jit.cores import usable_cores
from bygones.server import paper
from bygones.server.allowance import client_address
from bygones.server.guard import Guard
from bygones.server.keyring import keyring
from bygones.server.metrics import Metrics
from bygones.server.retention import keep_deleting
from bygones.server.settings import Settings
from bygones.server.sockets import Sockets
from bygones.server.storage.journal import SqlJournal
from bygones.server.storage.store import Store
from bygones.server.storage.uptime import StoredUptime
from bygones.server.work.runner import SharedRunner
from bygones.service.changes import new_id
from bygones.service.errors import MissingError, TooLargeError
from bygones.service.routes import ROUTES
from bygones.service.routes.routing import Routes, Status, refusal

_PAGE = Path(__file__).parents[1] / "page"
_HTTP_ERRORS = {404: MissingError, 413: TooLargeError}
_MOST_WORKERS = 8


def create_app(settings: Settings) -> Starlette:
    """Opens the database at once, so that a bad one is reported before the server starts."""
    server = _Server(settings)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise
    routes = [
        Route("/api/v1/keyring/seats", keyring, methods=["GET", "PUT"]),
        Route("/api/v1/{path:path}", server.answer, methods=["GET", "POST"]),
        WebSocketRoute("/api/v1/{path:path}", server.sockets.serve),
        Route("/healthz", server.health),
        Route("/metrics", server.measure),
        Route("/", server.page),
        Mount("/static", server.files),
    ]
    errors = BygonesError, HTTPException, ClientDisconnect
    app = Starlette(
        routes=routes,
        exception_handlers=dict.fromkeys(errors, server.refuse),
        lifespan=lambda _: server.running(),
    )
    app.router.redirect_slashes = False  # a redirect would lose the path prefix
    # Inside the guard: as an argument of the app, it would replace the guard's JSON with text.
    app.add_middleware(RequestBodyLimitMiddleware, settings.limits.body_bytes)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard, settings)
    return app


class _Server:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._name, self._store = settings, new_id(), Store(settings.database)
        self._metrics = metrics = Metrics()
        self._journal = SqlJournal(self._store, self._name)
        cores = min(usable_cores(), _MOST_WORKERS)
        self._runner = SharedRunner(cores, settings.limits, metrics, settings.own_bots)
        status, routes = Status(True, settings.address), Routes(ROUTES | paper.routes)
        self._service = service.Service(
            self._journal, self._runner, settings.limits, metrics, status, routes
        )
        self._service.rooms.uptime = self._uptime = StoredUptime(self._store)
        self.sockets, self.files = Sockets(self._service), StaticFiles(directory=_PAGE)
        metrics.tables.set_function(lambda: len(self._service.rooms.in_use))
        metrics.sockets.set_function(self.sockets.counts.total)
        metrics.bot_jobs.set_function(lambda: self._runner.bots.jobs)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        store, rooms, peers = self._store, self._service.rooms, None
        async with AsyncExitStack() as closing:
            closing.callback(store.close)
            closing.push_async_callback(self._runner.close)
            if store.shared:
                from bygones.server.peers import Peers  # it needs the postgres extra

                rooms.peers = peers = Peers(self._name, store, rooms)
                closing.push_async_callback(peers.close)
            closing.push_async_callback(self._journal.close)
            closing.push_async_callback(self._service.close)

            def deleted(table_ids: set[str]) -> None:
                for table_id in table_ids:
                    rooms.forget(table_id)
                if peers:
                    peers.tell(deleted=list(table_ids))

            retention = keep_deleting(store, deleted, self._settings.keep_days)
            closing.callback(asyncio.create_task(retention).cancel)
            closing.push_async_callback(self._uptime.beat)
            closing.callback(asyncio.create_task(self._uptime.keep_beating()).cancel)
            yield

    async def answer(self, request: Request) -> Response:
        """Its work is dropped if the client goes."""
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        asked = service.Request(
            request.method,
            f"{request.path_params['path']}?{request.scope['query_string'].decode('latin-1')}",
            await request.body(),
            secret.strip() if scheme.lower() == "bearer" else None,
            client_address(request.client),
        )
        work = asyncio.create_task(self._service.request(asked))
        gone = asyncio.ensure_future(request.receive())  # after the body, only that can come
        try:
            await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                raise ClientDisconnect
            return _response(work.result())
        finally:
            work.cancel()
            gone.cancel()

    async def health(self, _: Request) -> Response:
        await asyncio.to_thread(self._store.check)
        return JSONResponse({"status": "ok"})

    async def measure(self, _: Request) -> Response:
        return Response(generate_latest(self._metrics.registry), media_type=CONTENT_TYPE_LATEST)

    async def page(self, request: Request) -> Response:
        return await self.files.get_response("index.html", request.scope)

    async def refuse(self, _: object, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            told = _HTTP_ERRORS.get(error.status_code, BygonesError)(error.detail)
            return _response(refusal(told, self._metrics)._replace(status=error.status_code))
        if not isinstance(error, BygonesError):
            error = BygonesError("the request was cut short")
        return _response(refusal(error, self._metrics))


def _response(answer: service.Answer) -> Response:
    return Response(answer.body, answer.status, answer.headers, answer.media_type)
