"""For whoever runs the server."""

import asyncio

from fastapi import APIRouter
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.responses import Response

from bygones.server.dependencies import TheServices
from bygones.server.replies import Json

router = APIRouter()


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health(services: TheServices) -> Json:
    await asyncio.to_thread(services.store.check)
    return Json({"status": "ok"})


@router.get("/metrics")
async def metrics(services: TheServices) -> Response:
    return Response(generate_latest(services.metrics.registry), media_type=CONTENT_TYPE_LATEST)
