"""The analysis board and the position editor. Each request names its whole position."""

from fastapi import APIRouter, Request
from starlette.responses import PlainTextResponse, Response

from bygones.core.errors import BygonesError
from bygones.core.files.text import clean_text
from bygones.core.play import editing
from bygones.core.play.game import Game
from bygones.core.play.seating import Player, with_players
from bygones.core.records.reading import read_record
from bygones.core.sentences import Voice
from bygones.server import frames, variations
from bygones.server.dependencies import Costly, TheThreads, WorkerPool
from bygones.server.protocol.analysis import (
    Drawn,
    Edited,
    EditRequest,
    LinesRequest,
    Recorded,
    StageRequest,
    VariationRequest,
)
from bygones.server.replies import Json, encoder
from bygones.server.requests import SetupRequest
from bygones.server.work.evaluating import evaluate

router = APIRouter(prefix="/analysis", dependencies=[Costly])


@router.post("")
async def show_stage(body: StageRequest, threads: TheThreads) -> Response:
    def answer() -> Response:
        game = _game_of(body)
        stage = variations.stage(game, body.since, spin=body.spin)
        return _told(stage, variations.voice(game.setup, body.names))

    return await threads.run(answer)


@router.post("/lines")
async def best_lines(body: LinesRequest, threads: TheThreads, pool: WorkerPool) -> Response:
    game = await threads.run(lambda: _game_of(body))
    evaluation = await pool.run(evaluate, game, body.lines, body.seconds)
    return _told(evaluation, variations.voice(game.setup, body.names))


@router.post("/panels")
async def draw_panels(body: SetupRequest, threads: TheThreads) -> Json:
    def answer() -> Json:
        setup = body.setup()
        controls = setup.box.position.controls(setup) if setup.box.has("position") else None
        return Json(Drawn(frames.panels(setup), controls))

    return await threads.run(answer)


@router.post("/edit")
async def edit_position(body: EditRequest, threads: TheThreads) -> Json:
    def answer() -> Json:
        setup = body.setup()
        if not setup.box.has("position"):
            raise BygonesError(f"{setup.box.about.TITLE} has no positions to edit")
        text = body.text or Game(setup).position()
        if body.control is None:
            draft = editing.open_draft(setup, text)
        else:
            draft = editing.edit(setup, text, body.control, body.value)
        scene = frames.scene(setup, draft.view)
        return Json(Edited(draft.text, scene, draft.values, draft.position, draft.problem))

    return await threads.run(answer)


@router.post("/tokens")
async def read_tokens(request: Request, threads: TheThreads) -> Json:
    text = await request.body()
    game = await threads.run(lambda: read_record(clean_text(text)))
    return Json(Recorded(game.setup.position, game.history, list(game.notices)))


@router.post("/record")
async def write_record(body: VariationRequest, threads: TheThreads) -> PlainTextResponse:
    def record() -> str:
        game = _game_of(body)
        if len(body.names) == game.players:
            game.tags = with_players({}, [Player(name) for name in body.names])
        return game.to_record()

    return PlainTextResponse(await threads.run(record))


def _game_of(body: VariationRequest) -> Game:
    return variations.played(body.setup(), body.tokens)


def _told(answer: object, voice: Voice) -> Response:
    return Response(encoder(voice)(answer), media_type=Json.media_type)
