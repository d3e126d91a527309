"""WebSocket's deflate (RFC 7692), with the last long message as the next one's dictionary.

A state is much like the last one. A compressor kept for each socket would know that too, but it
takes 150 kB, and fetching that from memory takes longer than setting up a new one.
"""

from collections.abc import Sequence
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.frames import Frame
from websockets.typing import ExtensionParameter

_SHORT = 1000
"""A message under so many bytes is sent as it is, which leaves the client's window alone."""


class _AgainstTheLast(PerMessageDeflate):
    def __init__(self, agreed: PerMessageDeflate) -> None:
        windows = agreed.remote_max_window_bits, agreed.local_max_window_bits
        super().__init__(True, True, *windows, {"level": 3, "memLevel": 6})
        self._client_remembers = not agreed.local_no_context_takeover

    def encode(self, frame: Frame) -> Frame:
        if len(frame.data) < _SHORT:
            return frame
        encoded = super().encode(frame)
        if self._client_remembers:
            self.compress_settings["zdict"] = frame.data[-(1 << self.local_max_window_bits) :]
        return encoded


class _Factory(ServerPerMessageDeflateFactory):
    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        response, agreed = super().process_request_params(params, accepted_extensions)
        return response, _AgainstTheLast(agreed)


class Deflating(WebSocketsSansIOProtocol):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.conn.available_extensions = [_Factory(client_no_context_takeover=True)]

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # a waiting generator is a cycle, which holds the last message
