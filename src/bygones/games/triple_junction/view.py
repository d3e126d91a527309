"""What a viewer knows, which in this game is everything."""

from bygones.core.events import View
from bygones.games.triple_junction.notation import points_of
from bygones.games.triple_junction.options import Setup
from bygones.games.triple_junction.rules.bitboards import lines_in, points_in
from bygones.games.triple_junction.rules.moves import is_in
from bygones.games.triple_junction.rules.state import NOBODY, Position


class JunctionView(View):
    """Lists are by seat. Points go by name, in reading order."""

    men: list[list[str]]
    """The points that each seat's men stand on: with `beaten=stay`, also once it is out."""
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
        "hands": state.hands.tolist()[: setup.players],
        "playing": [bool(is_in(state, seat)) for seat in seats],
        "used": [list(map(list, lines_in(used))) for used in state.used.tolist()[: setup.players]],
        "victim": None if state.victim == NOBODY else int(state.victim),
        "last": list(points_of(state.last_move)),
        "turns_left": int(rules.quiet_limit - state.quiet),
    }


def has_secrets(setup: Setup) -> bool:
    return False
