"""What a puzzle is about."""

from collections.abc import Sequence

from bygones.core.play.story import ending
from bygones.core.seats import OVER
from bygones.core.sentences import say
from bygones.games.triple_junction.ai.advice import threats
from bygones.games.triple_junction.notation import points_of
from bygones.games.triple_junction.rules.state import Position
from bygones.games.triple_junction.rules.tokens import is_removal
from bygones.games.triple_junction.text.reading import completed_by, seats_in

THEMES = {
    "hem-in": say("Hem them in"),
    "take": say("Take the right man"),
    "line": say("Three in a line"),
    "block": say("Block a line"),
    "fork": say("Two threats at once"),
    "threat": say("Make a threat"),
    "quiet": say("A quiet move"),
}


def theme(steps: Sequence[tuple[Position, int, Position]]) -> str:
    (before, code, after), end = steps[0], steps[-1][2]
    seat, *rivals = seats_in(before)
    if end.state.to_move == OVER and ending(end).name.endswith("blocked"):
        return "hem-in"
    if is_removal(code):
        return "take"
    if completed_by(before, code).fresh:
        return "line"
    if len(made := threats(after, seat)) > 1:
        return "fork"
    if any(points_of(code)[-1] in threats(before, rival) for rival in rivals):
        return "block"
    return "threat" if set(made) - set(threats(before, seat)) else "quiet"
