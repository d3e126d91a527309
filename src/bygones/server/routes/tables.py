"""Making, joining and reading tables."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import PlainTextResponse

from bygones.core.files.text import clean_text
from bygones.core.setup import Setup
from bygones.server import frames
from bygones.server.dependencies import Address, Costly, Holder, TheServices, TheThreads
from bygones.server.live.services import Services
from bygones.server.protocol.responses import (
    Created,
    Joined,
    TableWithPanels,
)
from bygones.server.replies import Json, told
from bygones.server.requests import Join, NewTable
from bygones.server.storage.changes import holder_of, new_secret
from bygones.server.storage.store import Entry
from bygones.server.tables import records, reports, seats, wording
from bygones.server.tables.table import Table
from bygones.server.tables.transaction import first_entry

router = APIRouter(dependencies=[Costly])

_TOKENS_A_REQUEST = 1000
"""Writing out a long game counts as several requests."""


@router.post("/records")
async def open_record(
    request: Request,
    threads: TheThreads,
    game: Annotated[str | None, Query(max_length=100)] = None,
    index: Annotated[int, Query(ge=0)] = 0,
) -> Json:
    file = await request.body()
    return await threads.run(lambda: Json(records.opened(clean_text(file), game or None, index)))


@router.post("/tables")
async def create_table(body: NewTable, services: TheServices, threads: TheThreads) -> Json:
    def prepare() -> tuple[Entry, Created, Setup]:
        game = records.game_for(body)
        meta = records.metadata_for(body, game, holder_of(secret))
        entry = first_entry(game, meta)
        frames.panels(game.setup)  # or a new board would first be drawn while every table waits
        return entry, Created(entry.table_id, secret, meta.invitation, game.notices), game.setup

    secret = new_secret()
    entry, created, setup = await threads.run(prepare)
    await services.bots.check_levels([s.level for s in body.seats or () if s.kind == "bot"], setup)
    await services.rooms.journal.append(entry)
    return Json(created, 201)


@router.get("/tables/{table_id}")
async def read_table(
    table_id: str,
    services: TheServices,
    threads: TheThreads,
    address: Address,
    holder: Holder,
    protocol: Annotated[int, Query(ge=1, le=2)] = 1,
) -> Json:
    def describe() -> Json:
        setup = table.game.setup
        voice = wording.voice(setup, table.meta.seats, holder) if protocol > 1 else None
        return Json(TableWithPanels(told(reports.table_report(table), voice), frames.panels(setup)))

    async with services.rooms.open(table_id, address) as room:
        table = room.table.copy()
    response = await threads.run(describe)
    services.allowances.owe_for_reply(address, len(response.body))
    return response


@router.post("/tables/{table_id}/join")
async def join_table(table_id: str, body: Join, services: TheServices, address: Address) -> Json:
    secret = body.secret or new_secret()
    holder = holder_of(secret)
    async with services.rooms.open(table_id, address) as room:
        await room.change(lambda change: seats.join(change, holder, body, room.presence.seats))
        return Json(Joined(table_id, secret, room.table.held_by(holder)[0]))


@router.get("/tables/{table_id}/record")
async def download_record(
    table_id: str, services: TheServices, threads: TheThreads, address: Address, holder: Holder
) -> PlainTextResponse:
    table = await _whole_game(services, table_id, address)
    name = f"{table.game.id}-{table.id[:6]}.txt"
    return PlainTextResponse(
        await threads.run(lambda: records.record(table, holder)),
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


@router.get("/tables/{table_id}/chance")
async def check_chance(
    table_id: str, services: TheServices, threads: TheThreads, address: Address
) -> Json:
    table = await _whole_game(services, table_id, address)
    return await threads.run(lambda: Json(reports.chance_report(table)))


async def _whole_game(services: Services, table_id: str, address: str) -> Table:
    async with services.rooms.open(table_id, address) as room:
        services.allowances.charge(address, room.table.game.length // _TOKENS_A_REQUEST)
        return room.table.copy()
