"""A bot's answer to the offer of a draw."""

from collections.abc import Sequence

from bygones.bots.analysis import winning_chances
from bygones.bots.levels import skill_of
from bygones.bots.search import Budget
from bygones.core.play.game import Game
from bygones.core.play.standing import Standing

_MARGIN = 0.05
"""How far above an even share a bot must stand to want more than a draw."""


def would_play_on(game: Game, seats: Sequence[int], seconds: float) -> list[int]:
    """Those of the bots' `seats` that would turn it down. Only seats that are still in count."""
    still_in = [seat for seat, one in enumerate(game.standing) if one is Standing.IN]
    asked = [seat for seat in seats if seat in still_in]
    if not asked:
        return []
    if game.setup.has_secrets:  # an estimate sees every hand, and the answer would betray them
        lowest = min(game.scores[seat] for seat in still_in)
        return [seat for seat in asked if game.scores[seat] > lowest]
    skill = skill_of(game.setup.box, "strong")
    chances = winning_chances(game, Budget(skill.nodes, seconds, skill.depth), 0)
    by_side = {game.setup.seats[seat].side: chances[seat] for seat in still_in}
    at_stake = sum(by_side.values())
    return [seat for seat in asked if chances[seat] > at_stake * (1 / len(by_side) + _MARGIN)]
