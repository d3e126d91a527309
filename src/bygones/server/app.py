"""The web application."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from bygones.core.errors import BygonesError
from bygones.server.errors import MissingError, TooLargeError, describe, invalid
from bygones.server.guard import Guard
from bygones.server.live.services import Services
from bygones.server.protocol.responses import Failure
from bygones.server.replies import Json
from bygones.server.routes import ROUTERS, operations
from bygones.server.settings import Settings
from bygones.server.storage.store import Store

_STATIC = Path(__file__).parents[1] / "page"
_HTTP_ERRORS = {404: MissingError, 413: TooLargeError}


def create_app(settings: Settings) -> FastAPI:
    """Opens the database at once, so that a bad one is reported before the server starts."""
    store = Store(settings.database)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.services = services = Services(settings, store)
        try:
            yield
        finally:
            await services.close()
            store.close()

    app = FastAPI(
        lifespan=lifespan,
        openapi_url=None,  # its pages load scripts from other sites
        redirect_slashes=False,  # a redirect would lose the path prefix
    )
    for router in ROUTERS:
        app.include_router(router, prefix="/api/v1")
    app.include_router(operations.router)
    _serve_page(app)
    for kind in BygonesError, RequestValidationError, HTTPException, ClientDisconnect:
        app.add_exception_handler(kind, _refuse)
    # Inside the guard: as an argument of the app, it would replace the guard's JSON with text.
    app.add_middleware(RequestBodyLimitMiddleware, settings.limits.body_bytes)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard, settings)
    return app


def _serve_page(app: FastAPI) -> None:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise
    files = StaticFiles(directory=_STATIC)
    app.mount("/static", files)

    @app.api_route("/", methods=["GET", "HEAD"])
    async def page(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)


async def _refuse(request: Request, error: Exception) -> Response:
    status = None
    if isinstance(error, RequestValidationError):
        error = invalid(error.errors())
    elif isinstance(error, HTTPException):
        status = error.status_code
        error = _HTTP_ERRORS.get(status, BygonesError)(error.detail)
    elif isinstance(error, ClientDisconnect):
        error = BygonesError("the body was cut short")
    assert isinstance(error, BygonesError)
    usual, problem = describe(error)
    request.app.state.services.metrics.errors.labels(problem.code).inc()
    return Json(Failure(problem), status or usual)
