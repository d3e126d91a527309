"""A guided first game: the `SCRIPT` of a game's `guide` part, replayed by the engine."""

from collections.abc import Iterator
from typing import NamedTuple

from bygones.core.box import Box
from bygones.core.drawing.scene import Gesture
from bygones.core.play.game import Game
from bygones.core.play.showing import gestures
from bygones.core.seats import CHANCE
from bygones.core.setup import Position, Setup

LEARNER = 0
"""The learner's seat."""


class Play(NamedTuple):
    before: Position
    code: int
    after: Position
    gestures: list[Gesture]
    """The ways in which the learner can make it; none if it plays itself."""


class Lesson(NamedTuple):
    say: str
    rule: int
    plays: list[Play]


class Guide(NamedTuple):
    setup: Setup
    lessons: list[Lesson]
    farewell: str


def guide(box: Box) -> Guide:
    script = box.guide.SCRIPT
    game = Game(Setup.of(box.id, script.players, script.rules))
    for token in script.after.split():
        game.play(token)
    lessons = [
        Lesson(step.say, step.rule, list(_plays(game, step.tokens.split())))
        for step in script.steps
    ]
    return Guide(game.setup, lessons, script.farewell)


def _plays(game: Game, tokens: list[str]) -> Iterator[Play]:
    for token in tokens:
        before = game.timeline.position()
        ways = _ways(game, token) if game.turn == LEARNER else []
        game.play(token)
        yield Play(before, game.timeline.codes[-1], game.timeline.position(), ways)


def _ways(game: Game, token: str) -> list[Gesture]:
    """The gestures of `token`, and of any other that comes to the same thing."""
    position = game.timeline.position()
    if game.to_move == CHANCE:
        part = game.setup.box.gestures
        label = part.chance_label(position)
        return [Gesture(token, label)] if label else []
    wanted = _view_after(game, token)
    made = gestures(position, game.timeline.legal())
    ways = [way for way in made if way.token == token]
    ways += [way for way in made if way.token != token and _view_after(game, way.token) == wanted]
    # A forced token that has nothing to pick, such as a pass, is not worth a press.
    return ways if len(made) > 1 or ways[0].picks else []


def _view_after(game: Game, token: str) -> object:
    return game.after(token).view(LEARNER)
