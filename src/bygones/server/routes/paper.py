"""QR codes and paper kits."""

import io
import json
from typing import Annotated

import segno
from fastapi import APIRouter, Query
from starlette.responses import Response

from bygones.core.setup import Setup
from bygones.server.dependencies import Costly, Crew, TheHall
from bygones.server.replies import Svg
from bygones.server.requests import KitRequest

router = APIRouter(dependencies=[Costly])


@router.get("/qr")
def qr_code(text: Annotated[str, Query(min_length=1, max_length=500)]) -> Svg:
    drawing = io.BytesIO()
    segno.make_qr(text).save(drawing, kind="svg", light="white", omitsize=True, xmldecl=False)
    return Svg(drawing.getvalue())


@router.post("/kit")
async def kit(body: KitRequest, hall: TheHall, crew: Crew) -> Response:
    setup = await hall.threads.run(body.setup)
    pdf, warning = await crew.run(_print, setup, body.paper, body.ink)
    headers = {
        "Content-Disposition": f'attachment; filename="{setup.box.id}.pdf"',
        "Bygones-Warnings": json.dumps([warning] if warning else []),
    }
    return Response(pdf, media_type="application/pdf", headers=headers)


def _print(setup: Setup, paper: str, ink: bool) -> tuple[bytes, str]:
    from bygones.printing.kit import make_kit  # only a worker needs the PDF library

    made = make_kit(setup, paper=paper, ink=ink)
    return made.pdf, made.warning
