"""Making, joining and reading tables."""

import asyncio

from bygones.core.options import whole_number
from bygones.core.play.game import Game
from bygones.service import frames
from bygones.service.changes import holder_of, new_secret
from bygones.service.encoding import told
from bygones.service.journal import Entry
from bygones.service.protocol.requests import Join, NewTable
from bygones.service.protocol.responses import Created, Joined, TableWithPanels
from bygones.service.routes.routing import Answer, Call, Routes, as_json, as_text
from bygones.service.tables import records, reports, seats, wording
from bygones.service.tables.table import Table
from bygones.service.tables.transaction import first_entry

routes = Routes()

_TOKENS_A_REQUEST = 1000
"""Writing out a long game counts as several requests."""


@routes.add("POST records")
async def open_record(call: Call) -> Answer:
    given = call.query.get("index")
    index = None if given is None else whole_number("index", given, range(records.MAX_GAMES))
    return await call.run_by_size(_opened, call.request.body, call.query.get("game"), index)


def _opened(file: bytes, game: str | None, index: int | None) -> Answer:
    return as_json(records.opened(file, game, index))


@routes.add("POST tables")
async def create_table(call: Call) -> Answer:
    def prepare() -> tuple[Entry, Created, Game]:
        game = records.game_for(body)
        meta = records.metadata_for(body, game, holder_of(secret))
        notices = records.notices(game, meta)
        entry = first_entry(game, meta, notices)
        frames.panels(game.setup)  # or a new board would first be drawn while every table waits
        return entry, Created(entry.table_id, secret, meta.invitation, notices), game

    body, secret = call.body(NewTable), new_secret()
    entry, created, game = await call.run(prepare)
    await call.rooms.bots.check_levels([s.level for s in body.seats or () if s.kind == "bot"], game)
    await call.rooms.journal.append(entry)
    return as_json(created, status=201)


@routes.add("GET tables/{id}")
async def read_table(call: Call, table_id: str) -> Answer:
    def describe() -> Answer:
        setup = table.game.setup
        voice = wording.voice(setup, table.meta.seats, call.holder)
        report = told(reports.table_report(table), voice)
        return as_json(TableWithPanels(report, frames.panels(setup)))

    async with call.rooms.open(table_id, call.client) as room:
        table = room.table.copy()
    return await call.run(describe)


@routes.add("POST tables/{id}/join")
async def join_table(call: Call, table_id: str) -> Answer:
    async def sit() -> Answer:
        async with call.rooms.open(table_id, call.client) as room:
            await room.change(lambda change: seats.join(change, holder_of(secret), body))
            return as_json(Joined(table_id, secret, room.table.held_by(holder_of(secret))[0]))

    body = call.body(Join)
    secret = body.secret or new_secret()
    return await asyncio.shield(sit())  # a change that has begun is always finished


@routes.add("GET tables/{id}/record")
async def download_record(call: Call, table_id: str) -> Answer:
    table = await _whole_game(call, table_id)
    saved_as = f'attachment; filename="{table.game.id}-{table.id[:6]}.txt"'
    record = await call.run(lambda: records.record(table, call.holder))
    return as_text(record, {"Content-Disposition": saved_as})


@routes.add("GET tables/{id}/chance")
async def check_chance(call: Call, table_id: str) -> Answer:
    table = await _whole_game(call, table_id)
    return await call.run(lambda: as_json(reports.chance_report(table)))


async def _whole_game(call: Call, table_id: str) -> Table:
    async with call.rooms.open(table_id, call.client) as room:
        call.runner.spend(call.client, room.table.game.length // _TOKENS_A_REQUEST)
        return room.table.copy()
