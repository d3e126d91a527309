"""The move that the expert would make, and why."""

from typing import NamedTuple

from bygones.bots.levels import DEFAULT_SECONDS, require_decision, skill_of
from bygones.bots.search import Budget, search_for
from bygones.core.play import story
from bygones.core.play.game import Game


class Hint(NamedTuple):
    token: str
    reason: str
    chance: float
    """The mover's chance of winning after it, in which a shared result counts as a share."""


def hint(game: Game, *, seconds: float = DEFAULT_SECONDS, seed: int = 0) -> Hint:
    """Advice for the seat to move, from what it knows. It repeats unless `seconds` run out."""
    require_decision(game)
    box = game.setup.box
    skill = skill_of(box, "expert")
    budget = Budget(skill.nodes, seconds, skill.depth)
    chances = search_for(box).search(game, budget, seed).chances
    token, chance = next(iter(chances.items()))
    return Hint(token, reason_for(game, token), chance)


def reason_for(game: Game, token: str) -> str:
    """What a legal token achieves. A game with no `advice` part just tells what it does."""
    box, trial = game.setup.box, game.copy()
    trial.play(token)
    step = game.timeline.position(), box.codes[token], trial.timeline.position()
    if box.has("advice"):
        advice = box.advice
        return advice.reason(*step)
    return " ".join(event.text for event in story.events(*step, game.to_move))
