"""Each token, refusal and turn in plain English, with the rule behind it."""

from collections.abc import Iterator

from bygones.core.events import Ending, Event, Refusal
from bygones.core.seats import Viewer
from bygones.games.triple_junction.geometry import Line, is_bent, neighbours, roads
from bygones.games.triple_junction.notation import PASS, REMOVE, points_of
from bygones.games.triple_junction.rules.bitboards import lines_in, points_in
from bygones.games.triple_junction.rules.kernel import TARGET
from bygones.games.triple_junction.rules.moves import can_move, flies
from bygones.games.triple_junction.rules.state import NOBODY, Position
from bygones.games.triple_junction.text.reading import completed_by, name, owner, seats_in, spelt

_REPEATED = "the same position has come up three times"
_STALLED = "too many turns have gone by without a placement or a fresh line"
_AHEAD = "so the highest score decides"

ENDINGS = (
    Ending("last-in", 8, "no opponent has three men left"),
    Ending("blocked", 9, "the last opponent cannot move"),
    Ending("target", 14, "the target score is reached"),
    Ending("repetition", 10, _REPEATED),
    Ending("no-progress", 11, _STALLED),
    Ending("ahead-at-repetition", 14, f"{_REPEATED}, {_AHEAD}"),
    Ending("ahead-at-no-progress", 14, f"{_STALLED}, {_AHEAD}"),
    Ending("first-out", 8, "a player has fewer than three men, so the most men decide"),
    Ending("first-blocked", 9, "a player cannot move, so the most men decide"),
)


def narrate(before: Position, code: int, after: Position, viewer: Viewer) -> list[Event]:
    seat = int(before.state.turn)
    if code < REMOVE:
        told = [_move(before, code), *_lines(before, code, after)]
    elif code == PASS:
        told = [Event("pass", f"{name(before, seat)} cannot move, and passes.", 9, seat)]
    else:
        told = list(_removal(before, code, after))
    beaten = [event.seat for event in told if event.kind == "out"]
    for blocked in [*seats_in(before)[1:], seat]:
        if not after.state.playing >> blocked & 1 and blocked not in beaten:
            told.append(_out(before, blocked, code, "cannot move", 9))
    return told


def _move(before: Position, code: int) -> Event:
    seat, path = int(before.state.turn), points_of(code)
    who = name(before, seat)
    if len(path) == 1:
        which = "a" if before.state.hands[seat] > 1 else "the last"
        text = f"{who} places {which} man on {path[0]}."
        return Event("place", text, 4, seat, path=(f"hand-{seat}", *path))
    kind, verb = ("slide", "slides") if _adjacent(before, *path) else ("fly", "flies")
    return Event(kind, f"{who} {verb} from {path[0]} to {path[1]}.", 4, seat, path=path)


def _lines(before: Position, code: int, after: Position) -> Iterator[Event]:
    setup, rules, state = before
    seat = int(state.turn)
    who, total = name(before, seat), int(state.scores[seat])
    fresh, used = completed_by(before, code)
    for line in fresh:
        kind, rule = ("bent line", 12) if is_bent(line) else ("line", 5)
        yield Event("line", f"{who} completes the {kind} {spelt(line)}.", rule, seat, path=line)
        if rules.target:
            total += setup.plan.value(line)
            text = f"It scores {setup.plan.value(line)}, so {who} has {total}."
            yield Event("score", text, 14, seat, path=line)
    for line in used:
        user = _user(before, line)
        result = "nothing is removed" if rules.removal and not fresh else "it earns nothing"
        text = f"{name(before, user)} used the line {spelt(line)} before, so {result}."
        yield Event("used-line", text, 5 if user == seat else 13, seat, path=line)
    if fresh and rules.removal and after.state.ending != TARGET:
        yield from _spared(before, seat, after)


def _removal(before: Position, code: int, after: Position) -> Iterator[Event]:
    seat, victim, path = int(before.state.turn), int(before.state.victim), points_of(code)
    loser, men = name(before, victim), before.state.men[victim].bit_count() - 1
    text = f"{name(before, seat)} removes {loser}'s man on {path[0]}."
    yield Event("capture", text, 6, seat, path=path)
    if men + before.state.hands[victim] < 3:
        yield _out(before, victim, code, "has fewer than three men", 8)
    elif flies(after.rules, after.state, victim) and after.state.victim != victim:
        text = f"{loser} is down to three men, which may now fly to any empty point."
        yield Event("flying", text, 4, victim)
    if after.state.victim != victim:
        yield from _spared(before, victim, after)


def _spared(before: Position, last: int, after: Position) -> Iterator[Event]:
    """The opponents after `last` that are passed over on the way to the next victim."""
    order = seats_in(before)
    for seat in order[order.index(last) + 1 :]:
        if seat == after.state.victim:
            return
        text = f"{name(before, seat)} has no man on the board, and loses nothing."
        yield Event("spared", text, 6, seat)


def _out(before: Position, seat: int, code: int, why: str, rule: int) -> Event:
    men = set(points_in(before.state.men[seat]))
    if seat == (before.state.turn if code < REMOVE else before.state.victim):
        men ^= set(points_of(code))
    return Event(
        "out", f"{name(before, seat)} {why}, and is out.", rule, seat, path=(*sorted(men),)
    )


def refuse(position: Position, code: int) -> Refusal:
    state, points = position.state, points_of(code)
    if state.victim != NOBODY:
        if REMOVE <= code < PASS:
            return _refuse_removal(position, points[0])
        return Refusal(6, f"one of {name(position, state.victim)}'s men must be removed first")
    if code == PASS:
        return Refusal(9, f"{name(position, state.turn)} can move, and so may not pass")
    if code >= REMOVE:
        if not position.rules.removal:
            return Refusal(6, "no man is ever removed in this game, as lines only score")
        return Refusal(6, "a man is removed only after a fresh line")
    if fault := _fault_of_move(position, points):
        return Refusal(4, fault)
    line = completed_by(position, code).used[0]
    user = _user(position, line)
    reason = f"{name(position, user)} has used the line {spelt(line)}, and used lines are barred"
    return Refusal(5 if user == state.turn else 13, reason)


def _refuse_removal(position: Position, point: str) -> Refusal:
    holder, loser = owner(position, point), name(position, position.state.victim)
    if holder is None:
        return Refusal(6, f"there is no man on {point}")
    if holder != position.state.victim:
        whose = name(position, holder)
        return Refusal(6, f"the man on {point} is {whose}'s, and one of {loser}'s must go now")
    return Refusal(7, f"a line shelters the man on {point} while {loser} has men outside lines")


def _fault_of_move(position: Position, points: tuple[str, ...]) -> str:
    _, rules, state = position
    who, sliding = name(position, state.turn), len(points) == 2
    if sliding and state.hands[state.turn]:
        return f"{who} must place the men in hand before moving any"
    if not sliding and not state.hands[state.turn]:
        return f"{who} has no man left to place, and must move one"
    if sliding and owner(position, points[0]) != state.turn:
        return f"{who} has no man on {points[0]}"
    if owner(position, points[-1]) is not None:
        return f"{points[-1]} is taken"
    if sliding and not _adjacent(position, *points) and not flies(rules, state, state.turn):
        flying = "only a player's last three men fly" if rules.flying else "men do not fly"
        return f"{points[0]} and {points[1]} are not adjacent, and {flying}"
    return ""


def prompt(position: Position) -> str:
    _, rules, state = position
    who = name(position, state.turn)
    if state.victim != NOBODY:
        more = f" ({state.owed} to go)" if state.owed > 1 else ""
        return f"{who}: remove one of {name(position, state.victim)}'s men{more}."
    if not can_move(rules, state):
        return f"{who} cannot move, and must pass."
    if state.hands[state.turn]:
        return f"{who}: place a man on an empty point ({state.hands[state.turn]} in hand)."
    if flies(rules, state, state.turn):
        return f"{who}: fly a man to any empty point."
    return f"{who}: slide a man to an adjacent empty point."


def _adjacent(position: Position, start: str, end: str) -> bool:
    return end in neighbours(start, roads(position.setup.options))


def _user(position: Position, line: Line) -> int:
    """The seat whose use of `line` spoils it for the mover."""
    state = position.state
    seats = (int(state.turn), *range(position.setup.players))
    return next(seat for seat in seats if line in lines_in(state.used.tolist()[seat]))
