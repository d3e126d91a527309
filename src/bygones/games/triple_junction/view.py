"""What a viewer knows, which in this game is everything."""

from bygones.core.events import View
from bygones.core.seats import OVER
from bygones.games.triple_junction.notation import POINT_COUNT, points_of
from bygones.games.triple_junction.options import Setup
from bygones.games.triple_junction.rules.bitboards import ALL_POINTS, lines_in, points_in
from bygones.games.triple_junction.rules.kernel import BLOCKED, FIRST_BLOCKED
from bygones.games.triple_junction.rules.moves import is_in
from bygones.games.triple_junction.rules.state import HISTORY, NOBODY, Position


class JunctionView(View):
    """Lists are by seat. Points go by name, in reading order."""

    men: list[list[str]]
    """The points that each seat's men stand on: with `beaten=stay`, also once it is out."""
    blocked: list[list[str]]
    """Where a seat's men stood, if the game ended as they could not move and left the board."""
    hands: list[int]
    """How many men each seat has yet to place."""
    playing: list[bool]
    """Whether each seat is still in."""
    used: list[list[list[str]]]
    """The lines that each seat has used, each as in `geometry.LINES`; none with `reuse=free`."""
    victim: int | None
    """The seat that is about to lose a man, while the seat to move has one to remove."""
    last: list[str]
    """The point of the latest placement, or the start and end of the latest slide or flight."""
    turns_left: int
    """How many more turns without a placement or a fresh line would end the game (rule 11)."""


def see(position: Position, common: View) -> JunctionView:
    setup, rules, state = position
    seats = range(setup.players)
    return {
        **common,
        "men": [points_in(men) for men in state.men.tolist()[: setup.players]],
        "blocked": [_blocked(position, seat) for seat in seats],
        "hands": state.hands.tolist()[: setup.players],
        "playing": [bool(is_in(state, seat)) for seat in seats],
        "used": [list(map(list, lines_in(used))) for used in state.used.tolist()[: setup.players]],
        "victim": None if state.victim == NOBODY else int(state.victim),
        "last": list(points_of(state.last_move)),
        "turns_left": int(rules.quiet_limit - state.quiet),
    }


def _blocked(position: Position, seat: int) -> list[str]:
    state = position.state
    if state.to_move != OVER or state.ending not in (BLOCKED, FIRST_BLOCKED) or state.men[seat]:
        return []
    pair = int(state.history.tolist()[state.turns % HISTORY][seat // 2])
    return points_in(pair >> seat % 2 * POINT_COUNT & ALL_POINTS)


def has_secrets(setup: Setup) -> bool:
    return False
