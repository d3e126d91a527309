"""Making, joining and reading tables."""

from contextlib import suppress

from fastapi import APIRouter, Request
from starlette.responses import PlainTextResponse

from bygones.core.errors import BygonesError
from bygones.core.files.text import clean_text
from bygones.core.play.game import Game
from bygones.core.records.reading import read_record
from bygones.server import frames
from bygones.server.dependencies import Costly, Holder, TheHall
from bygones.server.errors import MissingError
from bygones.server.live.hall import Hall
from bygones.server.replies import Json
from bygones.server.requests import Join, NewTable, SeatRequest, Tickets
from bygones.server.storage.changes import STAND_IN, Change, Sitter, holder_of, new_secret
from bygones.server.storage.store import Entry
from bygones.server.tables import actions, reports
from bygones.server.tables.draft import first_entry
from bygones.server.tables.table import Table

router = APIRouter(dependencies=[Costly])


@router.post("/records")
async def open_record(request: Request, hall: TheHall) -> Json:
    text = clean_text(await request.body())
    game = await hall.threads.run(lambda: read_record(text))
    about = {"length": game.length, "tags": game.tags, "over": game.to_move is None}
    return Json({**reports.setup_report(game.setup), "record": text, **about})


@router.post("/tables")
async def create_table(body: NewTable, hall: TheHall) -> Json:
    secret = new_secret()
    entry = await hall.threads.run(lambda: _first_entry(body, holder_of(secret)))
    await hall.rooms.journal.append(entry)
    facts = Change.model_validate_json(entry.change).facts
    assert facts
    return Json({"id": entry.table_id, "secret": secret, "invitation": facts.invitation}, 201)


@router.get("/tables/{table_id}")
async def read_table(table_id: str, hall: TheHall) -> Json:
    table = await _snapshot(hall, table_id)
    panels = await hall.threads.run(lambda: frames.panels(table.game.setup))
    return Json({"table": reports.table_report(table), "panels": panels})


@router.post("/tables/{table_id}/join")
async def join_table(table_id: str, body: Join, hall: TheHall) -> Json:
    secret = new_secret()
    holder = holder_of(secret)
    async with hall.rooms.open(table_id) as room:
        await room.change(lambda d: actions.join(d, holder, body.invitation, body.name, body.seat))
        return Json({"id": table_id, "secret": secret, "seat": room.table.held_by(holder)[0]})


@router.get("/tables/{table_id}/record")
async def download_record(table_id: str, hall: TheHall, holder: Holder) -> PlainTextResponse:
    table = await _snapshot(hall, table_id)
    name = f"{table.game.id}-{table.id[:6]}.txt"
    return PlainTextResponse(
        await hall.threads.run(lambda: reports.record(table, holder)),
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


@router.get("/tables/{table_id}/chance")
async def check_chance(table_id: str, hall: TheHall) -> Json:
    table = await _snapshot(hall, table_id)
    return await hall.threads.run(lambda: Json(reports.chance_report(table)))


@router.post("/summaries")
async def summaries(body: Tickets, hall: TheHall) -> Json:
    found = []
    for ticket in body.tables:
        with suppress(MissingError):
            async with hall.rooms.open(ticket.id) as room:
                holder = holder_of(ticket.secret) if ticket.secret else None
                found.append(reports.summary(room.table, holder))
    return Json({"tables": found})


async def _snapshot(hall: Hall, table_id: str) -> Table:
    """A copy, which a thread may read while play goes on."""
    async with hall.rooms.open(table_id) as room:
        return room.table.copy()


def _first_entry(body: NewTable, host: str) -> Entry:
    game = _game_of(body)
    wanted = body.seats or [SeatRequest(kind="here")] * game.players
    if len(wanted) != game.players:
        raise BygonesError(f"the game is for {game.players} players, so it needs as many seats")
    seats = tuple(
        Sitter(
            holder=host if seat.kind == "here" else None,
            level=(seat.level or STAND_IN) if seat.kind == "bot" else None,
            name=seat.name,
        )
        for seat in wanted
    )
    return first_entry(game, seats, host, own_dice=body.own_dice, hints=body.hints)


def _game_of(body: NewTable) -> Game:
    if body.record is None and body.length is not None:
        raise BygonesError("length needs a record to cut")
    if body.record is not None:
        if body.rules or body.board:
            raise BygonesError("a record has its own rules and board")
        return read_record(body.record).copy(body.length)
    if body.seats and "players" not in body.model_fields_set:
        body.players = len(body.seats)
    return Game(body.setup())
