"""QR codes and paper kits."""

import io
import json
import re
import zlib
from typing import Annotated
from urllib.parse import quote

import segno
from fastapi import APIRouter, Query
from starlette.responses import Response

from bygones.core.options import changes
from bygones.core.rulebook.readings import house_rules
from bygones.core.setup import Setup
from bygones.server.dependencies import Costly, TheThreads, WorkerPool
from bygones.server.replies import Svg
from bygones.server.requests import KitRequest

_MOST_RULES_NAMED = 2
_LONGEST_LINK = 300

router = APIRouter(dependencies=[Costly])


@router.get("/qr")
def qr_code(text: Annotated[str, Query(min_length=1, max_length=500)]) -> Svg:
    drawing = io.BytesIO()
    # Most of the work is trying all eight masks, and any of them can be scanned.
    code = segno.make_qr(text, mask=None if len(text.encode()) <= _LONGEST_LINK else 2)
    code.save(drawing, kind="svg", light="white", omitsize=True, xmldecl=False)
    return Svg(drawing.getvalue())


@router.post("/kit")
async def kit(body: KitRequest, threads: TheThreads, pool: WorkerPool) -> Response:
    setup = await threads.run(body.setup)
    pdf, warning = await pool.run(_print, setup, body.paper, body.ink)
    name = _file_name(setup, body)
    plain = name.encode("ascii", "ignore").decode()
    headers = {
        "Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}",
        "Bygones-Warnings": json.dumps([warning] if warning else []),
    }
    return Response(pdf, media_type="application/pdf", headers=headers)


def _file_name(setup: Setup, body: KitRequest) -> str:
    """Kits that differ have different names, so that one download never hides another."""
    board = [setup.board.name] if setup.board and "board" in house_rules(setup) else []
    changed = changes(setup.box.options.OPTIONS, setup.options)
    if len(changed) > _MOST_RULES_NAMED:
        changed = [f"house rules {zlib.crc32(' '.join(changed).encode()):08x}"]
    colours = "black and white" if body.ink else "colour"
    words = [setup.box.id, *board, *changed, f"{setup.players} players", body.paper, colours]
    return "-".join(re.findall(r"\w+", " ".join(words).lower())) + ".pdf"


def _print(setup: Setup, paper: str, ink: bool) -> tuple[bytes, str]:
    from bygones.printing.kit import make_kit  # only a worker needs the PDF library

    made = make_kit(setup, paper=paper, ink=ink)
    return made.pdf, made.warning
