"""Who is still in, and who wins in the place of a player who has resigned."""

from collections.abc import Sequence

from bygones.games.triple_junction.rules import moves
from bygones.games.triple_junction.rules.state import Position


def is_in(position: Position, seat: int) -> bool:
    return bool(moves.is_in(position.state, seat))


def leaders(position: Position, seats: Sequence[int]) -> list[int]:
    """By score if that is what ended the game, and else by men. A tie is a draw (rule 14)."""
    _, rules, state = position
    by_score = 0 < rules.target <= max(state.scores.tolist())
    leads = [state.scores[seat] if by_score else moves.men_left(state, seat) for seat in seats]
    return [seats[leads.index(max(leads))]] if leads.count(max(leads)) == 1 else []
