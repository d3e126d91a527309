"""The workshop. It stores nothing: a draft lives in its maker's browser."""

from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import Field

from bygones.core.boards import Board, read_board
from bygones.core.box.registry import find_box
from bygones.core.files.text import clean_text
from bygones.core.options import whole_number
from bygones.core.workshop import drafts as workshop
from bygones.lab.trial import trial
from bygones.server.dependencies import Costly, Crew, TheHall
from bygones.server.replies import Json
from bygones.server.requests import Body, SetupRequest, Word

router = APIRouter(dependencies=[Costly])


class DraftRequest(SetupRequest):
    draft: Annotated[dict[Word, Any], Field(max_length=100)]


class ShuffleRequest(Body):
    game: Word
    seed: Word | int


@router.get("/games/{game}/workshop")
def read_form(game: str) -> Json:
    box = find_box(game)
    form = {key: value for key, value in vars(workshop.form_of(box)).items() if key != "aids"}
    return Json({"form": form, "boards": list(map(workshop.draft_of, workshop.shipped(box)))})


@router.post("/workshop/check")
def check_draft(body: DraftRequest) -> Json:
    """Asked as people type, so it compiles nothing."""
    table = body.setup()
    fields = workshop.fields_of(table.box, body.draft)
    board, setup, mistakes = workshop.inspect(fields, table.players, table.options)
    aids = workshop.form_of(table.box).aids
    shown = board if setup else workshop.sketched(table.box, fields.value) or board
    return Json(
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


@router.post("/workshop/open")
async def open_board(request: Request, hall: TheHall) -> Json:
    text = clean_text(await request.body())
    return await hall.threads.run(lambda: _opened(read_board(text)))


@router.post("/workshop/shuffle")
def shuffle_board(body: ShuffleRequest) -> Json:
    seed = whole_number("the seed", body.seed, workshop.SEEDS)
    return _opened(workshop.shuffled(find_box(body.game), seed))


@router.post("/workshop/trial")
async def try_board(body: SetupRequest, hall: TheHall, crew: Crew) -> Json:
    return Json(await crew.run(trial, await hall.threads.run(body.setup)))


def _opened(board: Board) -> Json:
    return Json({"game": board.box.id, "draft": workshop.draft_of(board)})
