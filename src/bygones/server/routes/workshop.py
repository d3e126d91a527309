"""The workshop. It stores nothing: a draft lives in its maker's browser."""

from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import Response

from bygones.core.boards import Board, read_board
from bygones.core.box.registry import find_box
from bygones.core.options import whole_number
from bygones.core.workshop import drafts as workshop
from bygones.lab.trial import trial
from bygones.server.dependencies import Costly, TheThreads, WorkerPool
from bygones.server.replies import Json, encode
from bygones.server.requests import HttpBody, SetupRequest, Word
from bygones.server.routes.sized import BySize

router = APIRouter(dependencies=[Costly])


class DraftRequest(SetupRequest):
    draft: dict[Word, Any]


class ShuffleRequest(HttpBody):
    game: Word
    seed: Word | int


@router.get("/games/{game}/workshop")
def read_form(game: str) -> Json:
    box = find_box(game)
    form = {key: value for key, value in vars(workshop.form_of(box)).items() if key != "aids"}
    return Json({"form": form, "boards": list(map(workshop.draft_of, workshop.shipped(box)))})


@router.post("/workshop/check")
async def check_draft(body: DraftRequest, run: BySize) -> Response:
    """Asked as people type, so it compiles nothing."""
    return Response(await run(checked, body), media_type=Json.media_type)


@router.post("/workshop/open")
async def open_board(request: Request, run: BySize) -> Json:
    return Json(await run(_read, await request.body()))


@router.post("/workshop/shuffle")
def shuffle_board(body: ShuffleRequest) -> Json:
    seed = whole_number("the seed", body.seed, workshop.SEEDS)
    return Json(_opened(workshop.shuffled(find_box(body.game), seed)))


@router.post("/workshop/trial")
async def try_board(body: SetupRequest, threads: TheThreads, pool: WorkerPool) -> Json:
    return Json(await pool.run(trial, await threads.run(body.setup)))


def checked(body: DraftRequest) -> bytes:
    table = body.setup()
    fields = workshop.fields_of(table.box, body.draft)
    board, setup, mistakes = workshop.inspect(fields, table.players, table.options)
    aids = workshop.form_of(table.box).aids
    shown = board if setup else workshop.sketched(table.box, fields.value) or board
    return encode(
        {
            "board": board.to_toml() if board and setup else None,
            "mistakes": [
                {
                    "message": mistake.cause,
                    "field": mistake.field,
                    "cells": aids.suspects(fields.value, mistake.field) if aids.suspects else [],
                }
                for mistake in mistakes
            ],
            "panels": workshop.panels(shown, table.players, table.options) if shown else [],
            "places": aids.places(shown.plan) if shown and aids.places else {},
            "spelled_out": aids.spelled_out(shown.plan) if shown and aids.spelled_out else {},
        }
    )


def _read(file: bytes) -> dict[str, Any]:
    return _opened(read_board(file))


def _opened(board: Board) -> dict[str, Any]:
    return {"game": board.box.id, "draft": workshop.draft_of(board)}
