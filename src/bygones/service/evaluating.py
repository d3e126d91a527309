"""What a runner does for the analysis board."""

from bygones.bots.analysis import analyse, winning_chances
from bygones.bots.budget import Budget
from bygones.bots.levels import skill_of
from bygones.bots.lines import Line
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE
from bygones.service import frames, variations
from bygones.service.protocol.analysis import BestLine, Evaluation

_PLIES_SHOWN = 12


def evaluate(game: Game, lines: int, seconds: float) -> Evaluation:
    found = [] if game.to_move in (None, CHANCE) else analyse(game, lines=lines, seconds=seconds)
    return Evaluation(_chances(game, found, seconds), [_told(game, line) for line in found])


def _chances(game: Game, found: list[Line], seconds: float) -> list[float]:
    """The mover's is that of its best line, so that the bar and the lines agree."""
    sides = [seat.side for seat in game.setup.seats]
    if found and len(set(sides)) == 2:
        chances = [1.0] * game.players
    else:
        skill = skill_of(game.setup.box, "strong")
        chances = winning_chances(game, Budget(skill.nodes, seconds, skill.depth), 0)
    if not found:
        return chances
    best, own = found[0].chance, sides[game.turn]
    rivals = {side: chance for side, chance in zip(sides, chances, strict=True) if side != own}
    total = sum(rivals.values()) or 1
    return [best if side == own else (1 - best) * rivals[side] / total for side in sides]


def _told(game: Game, line: Line) -> BestLine:
    ahead = game.after(*line.tokens)
    gesture = frames.gesture_of(game.timeline.position(), game.setup.box.codes[line.token])
    plies = variations.plies(ahead, game.length)[1 : 1 + _PLIES_SHOWN]
    return BestLine(gesture, line.chance, line.summary, line.proved, plies)
