"""The workshop. It stores nothing: a draft lives in its maker's browser."""

from typing import Any

from bygones.core.boards import Board, read_board
from bygones.core.box.registry import find_box
from bygones.core.options import whole_number
from bygones.core.sentences import say
from bygones.core.workshop import drafts as workshop
from bygones.service.protocol.requests import DraftRequest, SetupRequest, ShuffleRequest
from bygones.service.routes.routing import Answer, Call, Routes, as_json

routes = Routes()


@routes.add("GET games/{game}/workshop")
async def read_form(call: Call, game: str) -> Answer:
    box = find_box(game)
    form = {key: value for key, value in vars(workshop.form_of(box)).items() if key != "aids"}
    boards = [workshop.draft_of(one) | {"name": one.name} for one in workshop.shipped(box)]
    return as_json({"form": form, "boards": boards})


@routes.add("POST workshop/check")
async def check_draft(call: Call) -> Answer:
    """Asked as people type, so it compiles nothing."""
    return await call.run_by_size(checked, call.body(DraftRequest))


@routes.add("POST workshop/open")
async def open_board(call: Call) -> Answer:
    return as_json(await call.run_by_size(_read, call.request.body))


@routes.add("POST workshop/shuffle")
async def shuffle_board(call: Call) -> Answer:
    body = call.body(ShuffleRequest)
    seed = whole_number(say("the seed"), body.seed, workshop.SEEDS)
    return as_json(await call.run(lambda: _opened(workshop.shuffled(find_box(body.game), seed))))


@routes.add("POST workshop/trial")
async def try_board(call: Call) -> Answer:
    from bygones.lab.trial import trial  # no game needs it, and it is slow to import

    return as_json(await call.run_long(trial, await call.run(call.body(SetupRequest).setup)))


def checked(body: DraftRequest) -> Answer:
    table = body.setup()
    fields = workshop.fields_of(table.box, body.draft)
    board, setup, mistakes = workshop.inspect(fields, table.players, table.options)
    aids = workshop.form_of(table.box).aids
    shown = board if setup else workshop.sketched(table.box, fields.value) or board
    return as_json(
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
