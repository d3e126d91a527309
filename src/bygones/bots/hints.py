"""The move that the expert would make, and why."""

from typing import NamedTuple

from bygones.bots.analysis import judge
from bygones.bots.budget import Budget, checked_seconds
from bygones.bots.levels import DEFAULT_SECONDS, skill_of
from bygones.bots.search import require_decision
from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.sentences import paragraph


class Hint(NamedTuple):
    token: str
    reason: str
    chance: float
    """The mover's chance of winning after it, in which a shared result counts as a share."""


def hint(game: Game, *, seconds: float = DEFAULT_SECONDS, seed: int = 0) -> Hint:
    """Advice for the seat to move, from what it knows. It repeats unless `seconds` run out."""
    require_decision(game)
    skill = skill_of(game.setup.box, "expert")
    (best,) = judge(game, Budget(skill.nodes, checked_seconds(seconds), skill.depth), seed)
    return Hint(best.token, reason_for(game, best.token), best.chance)


def reason_for(game: Game, token: str) -> str:
    """What a legal token achieves. A game with no `advice` part just tells what it does."""
    box, trial = game.setup.box, game.after(token)
    step = game.timeline.position(), box.codes[token], trial.timeline.position()
    if box.has("advice"):
        return box.advice.reason(*step)
    return paragraph(event.text for event in story.events(*step, game.to_move))
