"""JSON and SVG as the server sends them."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import msgspec
from pydantic_core import to_jsonable_python
from starlette.responses import Response

from bygones.core.sentences import Voice, tell


@lru_cache(maxsize=4096)
def encoder(voice: Voice | None) -> Callable[[object], bytes]:
    """It tells every sentence in `voice`, and takes pydantic's models and NumPy's numbers too."""

    def plain(value: object) -> object:
        if isinstance(value, str):
            return tell(value, voice)
        return to_jsonable_python(value, fallback=lambda number: number.item())

    return msgspec.json.Encoder(enc_hook=plain).encode


encode = encoder(None)


def told(value: object, voice: Voice | None) -> Any:
    """`value` as finished JSON, to stand in a message that has another voice."""
    return msgspec.Raw(encoder(voice)(value))


class Json(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return encode(content)


class Svg(Response):
    media_type = "image/svg+xml"
