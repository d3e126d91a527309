"""Which rule a token breaks."""

from bygones.core.events import Refusal
from bygones.core.sentences import say, template, who
from bygones.games.triple_junction.notation import PASS, points_of
from bygones.games.triple_junction.rules.moves import flies, is_in
from bygones.games.triple_junction.rules.state import NOBODY, Position
from bygones.games.triple_junction.rules.tokens import is_removal
from bygones.games.triple_junction.text.reading import (
    adjacent,
    completed_by,
    line_name,
    owner,
    user_of,
)


def refuse(position: Position, code: int) -> Refusal:
    setup, rules, state = position
    points = points_of(code)
    if state.victim != NOBODY:
        if is_removal(code):
            return _refuse_removal(position, points[0])
        loser = who(setup, state.victim)
        return Refusal(6, say("one of {loser:'s} men must be removed first", loser=loser))
    if code == PASS:
        mover = who(setup, state.turn)
        return Refusal(9, say("{mover} can move, and so may not pass", mover=mover))
    if is_removal(code):
        if not rules.removal:
            return Refusal(6, say("no man is ever removed in this game, as lines only score"))
        return Refusal(6, say("a man is removed only after a fresh line"))
    if fault := _fault_of_move(position, points):
        return Refusal(4, say(fault, mover=who(setup, state.turn), start=points[0], end=points[-1]))
    line = completed_by(position, code).used[0]
    user = user_of(position, line)
    reason = say(
        "{user} {user:has|have} used all the points of the line {line}, and used lines are barred"
        if rules.by_points
        else "{user} {user:has|have} used the line {line}, and used lines are barred",
        user=who(setup, user),
        line=line_name(line),
    )
    return Refusal(5 if user == state.turn else 13, reason)


def _refuse_removal(position: Position, point: str) -> Refusal:
    setup, _, state = position
    holder, loser = owner(position, point), who(setup, state.victim)
    if holder is None:
        return Refusal(6, say("there is no man on {point}", point=point))
    if not is_in(state, holder):
        beaten = template("the man on {point} stays for good, as {holder} {holder:is|are} out")
        return Refusal(8, say(beaten, point=point, holder=who(setup, holder)))
    if holder != state.victim:
        wrong = template(
            "that is {holder:'s} man on {point}, and one of {loser:'s} men must go now"
        )
        return Refusal(6, say(wrong, point=point, holder=who(setup, holder), loser=loser))
    safe = template(
        "a line shelters the man on {point} while {loser} {loser:has|have} men outside lines"
    )
    return Refusal(7, say(safe, point=point, loser=loser))


def _fault_of_move(position: Position, points: tuple[str, ...]) -> str:
    """A template, which may name the `mover` and the move's `start` and `end`."""
    _, rules, state = position
    sliding = len(points) == 2
    if sliding and state.hands[state.turn]:
        return template("{mover} must place the men in hand before moving any")
    if not sliding and not state.hands[state.turn]:
        return template("{mover} {mover:has|have} no man left to place, and must move one")
    if sliding and owner(position, points[0]) != state.turn:
        return template("{mover} {mover:has|have} no man on {start}")
    if owner(position, points[-1]) is not None:
        return template("{end} is taken")
    if sliding and not adjacent(position, *points) and not flies(rules, state, state.turn):
        if rules.flying:
            return template(
                "{start} and {end} are not adjacent, and only a player's last three men fly"
            )
        return template("{start} and {end} are not adjacent, and men do not fly")
    return ""
