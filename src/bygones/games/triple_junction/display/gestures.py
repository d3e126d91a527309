"""How tokens are made on the board: pick a point, or a man and then a point."""

from collections.abc import Sequence
from functools import cache

from bygones.core.drawing.scene import Gesture
from bygones.core.sentences import Who, say, who
from bygones.games.triple_junction.geometry import POINTS, neighbours, roads
from bygones.games.triple_junction.notation import PASS, TOKENS, points_of
from bygones.games.triple_junction.rules.state import NOBODY, Position

_PASS = Gesture(TOKENS[PASS], say("Pass"))


def gestures(position: Position, codes: Sequence[int]) -> list[Gesture]:
    setup, _, state = position
    if state.victim != NOBODY:
        loser = who(setup, state.victim)
        return [_removal(code, loser) for code in codes]
    if state.hands[state.turn]:
        return [way for code in codes for way in _placement(code, int(state.turn))]
    diagonals = setup.options["diagonals"]
    return [_move(code, diagonals) for code in codes]


@cache
def _removal(code: int, loser: Who) -> Gesture:
    points = points_of(code)
    label = say("Remove {loser:'s} man on {point}", loser=loser, point=points[0])
    return Gesture(TOKENS[code], label, points, covers=points)


@cache
def _placement(code: int, seat: int) -> list[Gesture]:
    """A tap on the point, or a man dragged there from the hand."""
    if code == PASS:
        return [_PASS]
    points = points_of(code)
    label = say("Place a man on {point}", point=points[0])
    ways = points, (f"hand-{seat}", *points)
    return [Gesture(TOKENS[code], label, picks, covers=points) for picks in ways]


@cache
def _move(code: int, diagonals: str) -> Gesture:
    if code == PASS:
        return _PASS
    start, end = points = points_of(code)
    slides = end in neighbours(start, roads({"diagonals": diagonals}))
    label = say(
        "Slide {start} to {end}" if slides else "Fly {start} to {end}", start=start, end=end
    )
    return Gesture(TOKENS[code], label, points, covers=points)


def attempt(position: Position, picks: Sequence[str]) -> str:
    state, points = position.state, [pick for pick in picks if pick in POINTS]
    if len(points) == 2:
        return "-".join(points) if points[0] != points[1] else ""
    if len(points) != 1:
        return ""
    return points[0] if state.victim == NOBODY else f"x{points[0]}"


def chance_label(position: Position) -> str:
    """Nothing is ever spun or drawn."""
    return ""
