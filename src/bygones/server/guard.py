"""What every request must pass, and the headers that every answer gets."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bygones.core.errors import quoted
from bygones.core.languages import ENGLISH, best_language, speaking
from bygones.core.sentences import say
from bygones.server.settings import Settings
from bygones.service.encoding import encode
from bygones.service.errors import ForbiddenError, RefusedError, TooLargeError, describe

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::[0-9]+)?")


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._most_bytes = app, settings.limits.body_bytes
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine.partition('.')[0]}.local"}
        self._origins = set()
        if settings.address:
            public = urlsplit(settings.address)
            self._names.add(str(public.hostname))
            self._origins.add(f"{public.scheme}://{public.netloc}")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache" if "etag" in headers else "no-store")
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(Headers(scope=scope))
        if not refusal:
            await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            status, told = describe(refusal)
            wish = QueryParams(scope["query_string"]).get("language", "")
            with speaking(best_language([wish]) or ENGLISH):
                response = Response(encode({"error": told}), status, media_type="application/json")
            await response(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> RefusedError | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return ForbiddenError(
                f"This server does not answer to {quoted(host)}. Start it with --public-url."
            )
        if origin and origin.lower() not in {f"http://{host}", f"https://{host}", *self._origins}:
            return ForbiddenError("Pages of other sites may not use this server.")
        length = headers.get("content-length", "")  # Starlette would refuse, but not in JSON
        if re.fullmatch("[0-9]{1,20}", length) and int(length) > self._most_bytes:
            return TooLargeError(
                say("The request is over the limit of {most:,} bytes.", most=self._most_bytes)
            )
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at us, but it cannot have a bare address."""
        found = _HOST.fullmatch(host)
        name = (found["six"] or found["name"]) if found else ""
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name in self._names
        return True
