"""JSON and SVG as the server sends them."""

from typing import Any

import msgspec
from pydantic_core import to_jsonable_python
from starlette.responses import Response


def _plain(value: object) -> object:
    return to_jsonable_python(value, fallback=lambda number: number.item())


encode = msgspec.json.Encoder(enc_hook=_plain).encode
"""Takes dataclasses, pydantic's models and NumPy's numbers too. Scenes make its speed matter."""


class Json(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return encode(content)


class Svg(Response):
    media_type = "image/svg+xml"
