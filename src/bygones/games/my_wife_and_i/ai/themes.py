"""What a puzzle is about."""

from collections.abc import Sequence

from bygones.core.play.story import events
from bygones.core.sentences import say
from bygones.games.my_wife_and_i.rules.state import Position
from bygones.games.my_wife_and_i.rules.track import partner_of, row_of

THEMES = {
    "capture": say("Send them back"),
    "purchase": say("Go shopping"),
    "home": say("The way home"),
    "block": say("Block the road"),
    "escape": say("Out of harm's way"),
}


def theme(steps: Sequence[tuple[Position, int, Position]]) -> str:
    before, code, after = steps[0]
    kinds = {event.kind for event in events(before, code, after, None)}
    seat = int(before.state.turn)
    rows = [row_of(after.state.placement, piece) for piece in (seat, partner_of(seat))]
    if found := sorted(kinds & {"capture", "purchase"}):
        return found[0]
    if min(rows) > after.rules.road:
        return "home"
    return "block" if rows[0] == rows[1] else "escape"
