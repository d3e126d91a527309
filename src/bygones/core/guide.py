"""A guided first game: the `SCRIPT` of a game's `guide` part, replayed by the engine."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bygones.core.box import Box
from bygones.core.game import Game
from bygones.core.options import Value
from bygones.core.scene import Gesture, GesturesPart, gestures
from bygones.core.seats import CHANCE
from bygones.core.setup import Position, Setup

LEARNER = 0
"""The learner's seat."""


class Step(NamedTuple):
    say: str
    tokens: str
    """The learner's own, and whatever the spins, the draws and the other seats do."""
    rule: int


class Script(NamedTuple):
    players: int
    steps: Sequence[Step]
    farewell: str
    rules: Mapping[str, Value] = {}
    after: str = ""
    """Tokens that are played before the first step, such as a deal."""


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
    script: Script = box.part("guide").SCRIPT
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
        part: GesturesPart = game.setup.box.part("gestures")
        label = part.chance_label(position)
        return [Gesture(token, label)] if label else []
    wanted = _view_after(game, token)
    made = gestures(position, game.timeline.legal())
    ways = [way for way in made if way.token == token]
    ways += [way for way in made if way.token != token and _view_after(game, way.token) == wanted]
    # A forced token that has nothing to pick, such as a pass, is not worth a press.
    return ways if len(made) > 1 or ways[0].picks else []


def _view_after(game: Game, token: str) -> object:
    twin = game.copy()
    twin.play(token)
    return twin.view(LEARNER)
