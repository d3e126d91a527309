"""Paper kits."""

import json
import re
import zlib
from urllib.parse import quote

from bygones.core.languages import ENGLISH, spoken
from bygones.core.options import changes
from bygones.core.sentences import tell
from bygones.core.setup import Setup
from bygones.service.protocol.requests import KitRequest
from bygones.service.routes.routing import Answer, Call, Routes

_MOST_RULES_NAMED = 2

routes = Routes()


@routes.add("POST kit")
async def kit(call: Call) -> Answer:
    body = call.body(KitRequest)
    setup = await call.run(body.setup)
    pdf, warning = await call.run_long(_print, setup, body.paper, body.ink)
    name = _file_name(setup, body)
    plain = name.encode("ascii", "ignore").decode()
    headers = {
        "Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}",
        "Bygones-Warnings": json.dumps([warning] if warning else []),
    }
    return Answer(pdf, "application/pdf", headers=headers)


def _file_name(setup: Setup, body: KitRequest) -> str:
    """Kits that differ have different names, so that one download never hides another."""
    board = [setup.board.name] if setup.board and "board" in setup.changed_options else []
    changed = changes(setup.box.options.OPTIONS, setup.options)
    if len(changed) > _MOST_RULES_NAMED:
        changed = [f"house rules {zlib.crc32(' '.join(changed).encode()):08x}"]
    colours = "black and white" if body.ink else "colour"
    words = [setup.box.id, *board, *changed, f"{setup.players} players", body.paper, colours]
    words += [] if spoken() is ENGLISH else [spoken().code]
    return "-".join(re.findall(r"\w+", " ".join(words).lower())) + ".pdf"


def _print(setup: Setup, paper: str, ink: bool) -> tuple[bytes, str]:
    from bygones.printing.kit import make_kit  # only a worker needs the PDF library

    made = make_kit(setup, paper=paper, ink=ink)
    return made.pdf, tell(made.warning)
