"""JSON and SVG as the server sends them."""

from typing import Any

from pydantic_core import to_json
from starlette.responses import Response


def encode(content: object) -> bytes:
    """Takes dataclasses, enums and NumPy's numbers too."""
    return to_json(content, fallback=lambda number: number.item())


class Json(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return encode(content)


class Svg(Response):
    media_type = "image/svg+xml"
