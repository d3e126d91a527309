"""A second home for a browser's secrets.

Safari erases what scripts have stored after a week, but not a cookie that a server has set.
"""

from contextlib import suppress

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from bygones.service.encoding import decode
from bygones.service.protocol.requests import MAX_KEYS, Key, Keyring

_COOKIE_SECONDS = 400 * 24 * 3600
"""The most that browsers allow."""


async def keyring(request: Request) -> Response:
    if request.method != "PUT":
        return JSONResponse(msgspec.to_builtins(_kept(request.cookies.get("seats", ""))))
    keys: Keyring = decode(await request.body(), Keyring)
    response = JSONResponse({})
    response.set_cookie(
        "seats",
        "|".join(f"{key.id}.{key.secret}" for key in keys.tables),
        max_age=_COOKIE_SECONDS,
        path=None,  # so it is this folder, under any prefix, and no other request carries it
        secure=request.headers.get("origin", "").startswith("https:"),
        httponly=True,
        samesite="strict",
    )
    return response


def _kept(cookie: str) -> Keyring:
    keys = []
    for pair in cookie.split("|")[:MAX_KEYS]:
        table_id, _, secret = pair.partition(".")
        with suppress(msgspec.ValidationError):
            keys.append(msgspec.convert({"id": table_id, "secret": secret}, Key))
    return Keyring(keys)
