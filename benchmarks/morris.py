"""Regular Morris in our options, and our tokens as actions of OpenSpiel's `nine_mens_morris`."""

from bygones.games.triple_junction.geometry import POINTS

MORRIS = {"diagonals": "none", "reuse": "free"}


def action_of(token: str) -> int:
    *start, end = map(POINTS.index, token.removeprefix("x").split("-"))
    return 24 + 24 * start[0] + end if start else end
