"""How tokens are made on the board: pick a point, or a man and then a point."""

from collections.abc import Iterator, Sequence

from bygones.core.drawing.scene import Gesture
from bygones.core.sentences import say, who
from bygones.games.triple_junction.geometry import POINTS
from bygones.games.triple_junction.notation import PASS, TOKENS, points_of
from bygones.games.triple_junction.rules.state import NOBODY, Position
from bygones.games.triple_junction.rules.tokens import is_removal
from bygones.games.triple_junction.text.reading import adjacent


def gestures(position: Position, codes: Sequence[int]) -> list[Gesture]:
    return [gesture for code in codes for gesture in _ways_to_make(position, code)]


def _ways_to_make(position: Position, code: int) -> Iterator[Gesture]:
    token, points = TOKENS[code], points_of(code)
    if code == PASS:
        yield Gesture(token, "Pass")
    elif is_removal(code):
        loser = who(position.setup, position.state.victim)
        label = say("Remove {loser:'s} man on {point}", loser=loser, point=points[0])
        yield Gesture(token, label, points, covers=points)
    elif len(points) == 2:
        goes = "Slide {start} to {end}" if adjacent(position, *points) else "Fly {start} to {end}"
        yield Gesture(token, say(goes, start=points[0], end=points[1]), points, covers=points)
    else:
        label = say("Place a man on {point}", point=token)
        for picks in points, (f"hand-{position.state.turn}", *points):
            yield Gesture(token, label, picks, covers=points)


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
