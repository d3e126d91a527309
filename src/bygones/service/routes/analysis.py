"""The analysis board and the position editor. Each request names its whole position."""

from bygones.core.errors import BygonesError
from bygones.core.play import editing
from bygones.core.play.game import Game
from bygones.core.play.seating import Player, with_players
from bygones.core.records.reading import read_record
from bygones.service import frames, variations
from bygones.service.evaluating import evaluate
from bygones.service.protocol.analysis import (
    Drawn,
    Edited,
    EditRequest,
    LinesRequest,
    Recorded,
    StageRequest,
    VariationRequest,
)
from bygones.service.protocol.requests import SetupRequest
from bygones.service.routes.routing import Answer, Call, Routes, as_json, as_text

routes = Routes()


@routes.add("POST analysis")
async def show_stage(call: Call) -> Answer:
    def answer() -> Answer:
        game = _game_of(body := call.body(StageRequest))
        stage = variations.stage(game, body.since, spin=body.spin)
        return as_json(stage, variations.voice(game.setup, body.names))

    return await call.run(answer)


@routes.add("POST analysis/lines")
async def best_lines(call: Call) -> Answer:
    body = call.body(LinesRequest)
    game = await call.run(lambda: _game_of(body))
    evaluation = await call.run_long(evaluate, game, body.lines, body.seconds)
    return as_json(evaluation, variations.voice(game.setup, body.names))


@routes.add("POST analysis/panels")
async def draw_panels(call: Call) -> Answer:
    def answer() -> Answer:
        setup = call.body(SetupRequest).setup()
        controls = setup.box.position.controls(setup) if setup.box.has("position") else None
        return as_json(Drawn(setup.named.title, frames.panels(setup), controls))

    return await call.run(answer)


@routes.add("POST analysis/edit")
async def edit_position(call: Call) -> Answer:
    def answer() -> Answer:
        body = call.body(EditRequest)
        setup = body.setup()
        if not setup.box.has("position"):
            raise BygonesError(f"{setup.box.about.TITLE} has no positions to edit")
        text = body.text or Game(setup).position()
        if body.control is None:
            draft = editing.open_draft(setup, text)
        else:
            draft = editing.edit(setup, text, body.control, body.value)
        scene = frames.scene(setup, draft.view)
        return as_json(Edited(draft.text, scene, draft.values, draft.position, draft.problem))

    return await call.run(answer)


@routes.add("POST analysis/tokens")
async def read_tokens(call: Call) -> Answer:
    game = await call.run(lambda: read_record(call.request.body))
    return as_json(Recorded(game.setup.position, game.history, list(game.notices)))


@routes.add("POST analysis/record")
async def write_record(call: Call) -> Answer:
    def record() -> str:
        game = _game_of(body := call.body(VariationRequest))
        if len(body.names) == game.players:
            game.tags = with_players({}, [Player(name) for name in body.names])
        return game.to_record()

    return as_text(await call.run(record))


def _game_of(body: VariationRequest) -> Game:
    return variations.played(body.setup(), body.tokens)
