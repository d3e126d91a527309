"""Each token and turn in plain English, with the rule behind it."""

from collections.abc import Iterator

from bygones.core.events import Ending, Event
from bygones.core.seats import OVER, Viewer
from bygones.core.sentences import Who, ask, paragraph, say, who
from bygones.games.triple_junction.geometry import Line, is_bent
from bygones.games.triple_junction.notation import PASS, points_of
from bygones.games.triple_junction.rules.bitboards import points_in
from bygones.games.triple_junction.rules.kernel import TARGET
from bygones.games.triple_junction.rules.moves import can_move, flies, is_in, makes_lines, men_left
from bygones.games.triple_junction.rules.state import FEWEST_MEN, NOBODY, Position
from bygones.games.triple_junction.rules.tokens import is_move
from bygones.games.triple_junction.text.lines import line_name
from bygones.games.triple_junction.text.reading import (
    adjacent,
    as_used,
    completed_by,
    filled_by,
    seats_in,
    used_by,
    user_of,
)
from bygones.games.triple_junction.text.refusals import refuse

__all__ = ["ENDINGS", "narrate", "prompt", "refuse"]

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
    if is_move(code):
        told = [_move(before, code), *_idle(before, code), *_lines(before, code, after)]
    elif code == PASS:
        text = say("{Mover} cannot move, and {mover:passes|pass}.", mover=_mover(before))
        told = [Event("pass", text, 9, seat)]
    else:
        told = list(_removal(before, code, after))
    beaten = [event.seat for event in told if event.kind == "out"]
    for blocked in [*seats_in(before)[1:], seat]:
        if not is_in(after.state, blocked) and blocked not in beaten:
            told.append(_out(before, blocked, code, after, 9))
    return told


def prompt(position: Position) -> str:
    setup, rules, state = position
    mover = _mover(position)
    if state.victim != NOBODY:
        task = "remove {owed:one|#} of {loser:'s} men"
        return ask(mover, say(task, owed=state.owed, loser=who(setup, state.victim)))
    if not can_move(rules, state):
        return ask(mover, "pass, as no man can move")
    if held := int(state.hands[state.turn]):
        return ask(mover, say("place a man on an empty point ({held} in hand)", held=held))
    if flies(rules, state, state.turn):
        return ask(mover, "fly a man to any empty point")
    return ask(mover, "slide a man to an adjacent empty point")


def _mover(position: Position) -> Who:
    return who(position.setup, position.state.turn)


def _deed(before: Position, kind: str, gist: str, rule: int, path: tuple[str, ...]) -> Event:
    """An event that is short enough for a summary as it is."""
    text = say("{Mover} {deed}.", mover=_mover(before), deed=gist)
    return Event(kind, text, rule, int(before.state.turn), path=path, gist=gist)


def _move(before: Position, code: int) -> Event:
    seat, path, mover = int(before.state.turn), points_of(code), _mover(before)
    if len(path) == 1:
        places = "{mover:places|place} {held:the last|a} man on {point}"
        gist = say(places, mover=mover, held=int(before.state.hands[seat]), point=path[0])
        return _deed(before, "place", gist, 4, (f"hand-{seat}", *path))
    kind, goes = "fly", "{mover:flies|fly} from {start} to {end}"
    if adjacent(before, *path):
        kind, goes = "slide", "{mover:slides|slide} from {start} to {end}"
    return _deed(before, kind, say(goes, mover=mover, start=path[0], end=path[1]), 4, path)


def _idle(before: Position, code: int) -> Iterator[Event]:
    if makes_lines(before.rules, before.state, before.state.turn):
        return
    mover = _mover(before)
    for line in filled_by(before, code):
        fills = "{Mover} {mover:fills|fill} {line}, but a line does not pay during the placing."
        text = say(fills, mover=mover, line=line_name(line))
        fills = "{mover:fills|fill} {lines:a line|# lines} too early to count"
        gist = say(fills, mover=mover, lines=[line_name(line)])
        yield Event("idle-line", text, 5, int(before.state.turn), path=line, gist=gist)


def _lines(before: Position, code: int, after: Position) -> Iterator[Event]:
    setup, rules, state = before
    seat, mover = int(state.turn), _mover(before)
    total = int(state.scores[seat])
    fresh, used = completed_by(before, code)
    for line in fresh:
        name, worth = line_name(line), setup.plan.value(line)
        text = say("{Mover} {mover:completes|complete} a line: {line}.", mover=mover, line=name)
        if rules.target:
            name = say("{line} for {worth:1 point|# points}", line=name, worth=worth)
        gist = say("{mover:completes|complete} {lines}", mover=mover, lines=[name])
        yield Event("line", text, 12 if is_bent(line) else 5, seat, path=line, gist=gist)
        if rules.target:
            total += worth
            scores = "It scores {worth}, so {mover} {mover:has|have} {total}."
            text = say(scores, worth=worth, mover=mover, total=total)
            yield Event("score", text, 14, seat, path=line, gist="")
    for line in used:
        user = user_of(before, line)
        idle = "{User} used {line} before, so it earns nothing."
        if rules.removal and not fresh:
            idle = "{User} used {line} before, so nothing is removed."
        text = say(idle, user=who(setup, user), line=as_used(before, line))
        gains = "{mover:gains|gain} nothing by {lines:a used line|# used lines}"
        gist = "" if fresh else say(gains, mover=mover, lines=[line_name(line)])
        yield Event("used-line", text, 5 if user == seat else 13, seat, path=line, gist=gist)
    if fresh and rules.by_points:
        yield from _used_by_points(before, fresh, after)
    if fresh and rules.removal and after.state.ending != TARGET:
        yield from _spared(before, seat, after)


def _used_by_points(before: Position, fresh: list[Line], after: Position) -> Iterator[Event]:
    seat, mover = int(before.state.turn), _mover(before)
    known = {*used_by(before, seat), *fresh}
    if spent := [line_name(line) for line in used_by(after, seat) if line not in known]:
        uses = "That also uses up {lines}, whose points all lie in {mover:'s} used lines."
        gist = say("{mover:uses|use} up {n:another line|# more lines}", mover=mover, n=len(spent))
        yield Event("used-up", say(uses, lines=spent, mover=mover), 5, seat, gist=gist)


def _removal(before: Position, code: int, after: Position) -> Iterator[Event]:
    setup, _, state = before
    seat, victim, path = int(state.turn), int(state.victim), points_of(code)
    mover, loser = _mover(before), who(setup, victim)
    man = say("{loser:'s} man on {point}", loser=loser, point=path[0])
    text = say("{Mover} {mover:removes|remove} {man}.", mover=mover, man=man)
    gist = say("{mover:removes|remove} {men}", mover=mover, men=[man])
    yield Event("capture", text, 6, seat, path=path, gist=gist)
    if men_left(state, victim) - 1 < FEWEST_MEN:
        yield _out(before, victim, code, after, 8)
    elif flies(after.rules, after.state, victim) and after.state.victim != victim:
        flying = "{Loser} {loser:is|are} down to three men, which may now fly to any empty point."
        yield Event("flying", say(flying, loser=loser), 4, victim, gist="")
    if after.state.victim != victim:
        yield from _spared(before, victim, after)


def _spared(before: Position, last: int, after: Position) -> Iterator[Event]:
    """The opponents after `last` that are passed over on the way to the next victim."""
    order = seats_in(before)
    for seat in order[order.index(last) + 1 :]:
        if seat == after.state.victim:
            return
        spared = "{Rival} {rival:has|have} no man on the board, and {rival:loses|lose} nothing."
        yield Event("spared", say(spared, rival=who(before.setup, seat)), 6, seat, gist="")


def _out(before: Position, seat: int, code: int, after: Position, rule: int) -> Event:
    men = set(points_in(before.state.men[seat]))
    if seat == (before.state.turn if is_move(code) else before.state.victim):
        men ^= set(points_of(code))
    out = "{Loser} cannot move, and {loser:is|are} out."
    if rule == 8:
        out = "{Loser} {loser:has|have} fewer than three men, and {loser:is|are} out."
    loser = who(before.setup, seat)
    text = say(out, loser=loser)
    if men and before.rules.beaten_stay and after.state.to_move != OVER:
        stay = "{Loser:'s} {men:man stays|men stay} on the board, in the way."
        text = paragraph([text, say(stay, loser=loser, men=len(men))])
    return Event("out", text, rule, seat, path=(*sorted(men),))
