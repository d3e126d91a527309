"""QR codes."""

import io

import segno

from bygones.service.protocol.requests import QrRequest
from bygones.service.routes.routing import Answer, Call, Routes, as_svg

_LONGEST_LINK = 300

routes = Routes()


@routes.add("POST qr")
async def qr_code(call: Call) -> Answer:
    """A link may hold a secret, which a URL would leave in a proxy's log."""
    return as_svg(await call.run(lambda: _qr_code(call.body(QrRequest).text)))


def _qr_code(text: str) -> str:
    drawing = io.BytesIO()
    # Most of the work is trying all eight masks, and any of them can be scanned.
    code = segno.make_qr(text, mask=None if len(text.encode()) <= _LONGEST_LINK else 2)
    code.save(drawing, kind="svg", light="white", omitsize=True, xmldecl=False)
    return drawing.getvalue().decode()
