"""What "Your games" needs: each table in brief, and a second home for a browser's secrets."""

from typing import Annotated

from fastapi import APIRouter, Cookie, Request
from pydantic import ValidationError

from bygones.server.dependencies import Address, Costly, TheServices
from bygones.server.errors import DamagedError, DatabaseError, MissingError
from bygones.server.protocol.responses import Key, Keyring, Summaries, Summary
from bygones.server.replies import Json, told
from bygones.server.requests import MAX_KEYS, MAX_SUMMARIES, KeptKey, KeptKeys, Tickets
from bygones.server.storage.changes import holder_of
from bygones.server.tables import reports, wording

router = APIRouter(dependencies=[Costly])

_COOKIE_SECONDS = 400 * 24 * 3600
"""The most that browsers allow."""
_TABLES_A_REQUEST = 20


@router.post("/summaries")
async def summaries(body: Tickets, services: TheServices, address: Address) -> Json:
    asked = [(t.id, holder_of(t.secret) if t.secret else None) for t in body.tables]
    wanted: list[tuple[str, str | None, str | None]] = [
        (*one, None) for one in dict.fromkeys(asked)
    ]
    services.allowances.spend(address, len(wanted) // _TABLES_A_REQUEST)
    versions = await services.rooms.versions({table_id for table_id, _ in asked})
    found: dict[tuple[str, str | None], Summary] = {}
    damaged: set[str] = set()
    seen = set(asked)
    rematches: list[tuple[str, str | None]] = []
    for table_id, holder, follows in wanted:  # it grows, as rematches are found
        if table_id in damaged or not (follows or table_id in versions):
            continue
        try:
            async with services.rooms.open(table_id, address, versions.get(table_id)) as room:
                table, setup = room.table, room.table.game.setup
                if follows and not (holder and table.knows(holder)):
                    continue
                voice = wording.voice(setup, table.meta.seats, holder)
                summary = reports.summary(table, holder, follows)
                found[table_id, holder] = told(summary, voice if body.protocol > 1 else None)
        except MissingError:
            continue
        except (DamagedError, DatabaseError):  # the store has just answered, so it is this table
            damaged.add(table_id)
            continue
        sequel = table.meta.rematch if holder and body.protocol > 1 else None
        if sequel and (sequel, holder) not in seen and len(rematches) < MAX_SUMMARIES:
            seen.add((sequel, holder))
            rematches.append((sequel, holder))
            wanted.append((sequel, holder, follows or table_id))
    shown = [found[one] for one in (*asked, *rematches) if one in found]
    response = Json(Summaries(shown, sorted(damaged)))
    services.allowances.owe_for_reply(address, len(response.body))
    return response


@router.put("/keyring/seats")
async def keep_keys(body: KeptKeys, request: Request) -> Json:
    """Safari erases what scripts have stored after a week, but not a cookie that a server set."""
    response = Json({})
    response.set_cookie(
        "seats",
        "|".join(f"{key.id}.{key.secret}" for key in body.tables),
        max_age=_COOKIE_SECONDS,
        path=None,  # so it is this folder, under any prefix, and no other request carries it
        secure=request.headers.get("origin", "").startswith("https:"),
        httponly=True,
        samesite="strict",
    )
    return response


@router.get("/keyring/seats")
async def kept_keys(seats: Annotated[str, Cookie()] = "") -> Json:
    keys = []
    for pair in seats.split("|")[:MAX_KEYS]:
        table_id, _, secret = pair.partition(".")
        try:
            KeptKey(id=table_id, secret=secret)
        except ValidationError:
            continue
        keys.append(Key(table_id, secret))
    return Json(Keyring(keys))
