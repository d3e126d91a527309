"""Each token and turn in plain words, with the rule behind it."""

from collections.abc import Iterator

from bygones.core.events import Ending, Event
from bygones.core.seats import OVER, Viewer
from bygones.core.sentences import Who, paragraph, say, who
from bygones.games.triple_junction.geometry import Line, is_bent
from bygones.games.triple_junction.notation import PASS, points_of
from bygones.games.triple_junction.rules.bitboards import points_in
from bygones.games.triple_junction.rules.kernel import TARGET
from bygones.games.triple_junction.rules.moves import can_move, flies, is_in, makes_lines, men_left
from bygones.games.triple_junction.rules.state import FEWEST_MEN, NOBODY, Position
from bygones.games.triple_junction.rules.tokens import is_move
from bygones.games.triple_junction.text.reading import (
    adjacent,
    completed_by,
    filled_by,
    line_name,
    seats_in,
    used_by,
    user_of,
)
from bygones.games.triple_junction.text.refusals import refuse

__all__ = ["ENDINGS", "narrate", "prompt", "refuse"]

ENDINGS = (
    Ending("last-in", 8, say("no opponent has three men left")),
    Ending("blocked", 9, say("the last opponent cannot move")),
    Ending("target", 14, say("the target score is reached")),
    Ending("repetition", 10, say("the same position has come up three times")),
    Ending(
        "no-progress", 11, say("too many turns have gone by without a placement or a fresh line")
    ),
    Ending(
        "ahead-at-repetition",
        14,
        say("the same position has come up three times, so the highest score decides"),
    ),
    Ending(
        "ahead-at-no-progress",
        14,
        say(
            "too many turns have gone by without a placement or a fresh line, "
            "so the highest score decides"
        ),
    ),
    Ending("first-out", 8, say("a player has fewer than three men, so the most men decide")),
    Ending("first-blocked", 9, say("a player cannot move, so the most men decide")),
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
        return say(
            "{mover:you=Your turn:|other=# to} remove {owed:one|#} of {loser:'s} men.",
            mover=mover,
            owed=int(state.owed),
            loser=who(setup, state.victim),
        )
    if not can_move(rules, state):
        return say("{Mover} cannot move, and must pass.", mover=mover)
    if held := int(state.hands[state.turn]):
        return say(
            "{mover:you=Your turn:|other=# to} place a man on an empty point ({held} in hand).",
            mover=mover,
            held=held,
        )
    if flies(rules, state, state.turn):
        return say("{mover:you=Your turn:|other=# to} fly a man to any empty point.", mover=mover)
    return say(
        "{mover:you=Your turn:|other=# to} slide a man to an adjacent empty point.", mover=mover
    )


def _mover(position: Position) -> Who:
    return who(position.setup, position.state.turn)


def _move(before: Position, code: int) -> Event:
    seat, path, mover = int(before.state.turn), points_of(code), _mover(before)
    if len(path) == 1:
        text = say(
            "{Mover} {mover:places|place} the last man on {point}."
            if before.state.hands[seat] == 1
            else "{Mover} {mover:places|place} a man on {point}.",
            mover=mover,
            point=path[0],
        )
        return Event("place", text, 4, seat, path=(f"hand-{seat}", *path), gist=text)
    slides = adjacent(before, *path)
    text = say(
        "{Mover} {mover:slides|slide} from {start} to {end}."
        if slides
        else "{Mover} {mover:flies|fly} from {start} to {end}.",
        mover=mover,
        start=path[0],
        end=path[1],
    )
    return Event("slide" if slides else "fly", text, 4, seat, path=path, gist=text)


def _idle(before: Position, code: int) -> Iterator[Event]:
    if makes_lines(before.rules, before.state, before.state.turn):
        return
    for line in filled_by(before, code):
        text = say(
            "That fills {lines:the line|the lines} {lines}, but no line pays during the placing.",
            lines=[line_name(line)],
        )
        yield Event("idle-line", text, 5, int(before.state.turn), path=line, gist=text)


def _lines(before: Position, code: int, after: Position) -> Iterator[Event]:
    setup, rules, state = before
    seat, mover = int(state.turn), _mover(before)
    total = int(state.scores[seat])
    fresh, used = completed_by(before, code)
    for line in fresh:
        name = line_name(line)
        text = say("{Mover} {mover:completes|complete} the line {line}.", mover=mover, line=name)
        gist = gain(before, fresh) if line == fresh[0] else ""
        yield Event("line", text, 12 if is_bent(line) else 5, seat, path=line, gist=gist)
        if rules.target:
            total += (worth := setup.plan.value(line))
            text = say(
                "It scores {worth}, so {mover} {mover:has|have} {total}.",
                worth=worth,
                mover=mover,
                total=total,
            )
            yield Event("score", text, 14, seat, path=line, gist="")
    for line in used:
        user = user_of(before, line)
        text = say(
            "{User} used all the points of the line {line} before, so it earns nothing."
            if rules.by_points
            else "{User} used the line {line} before, so it earns nothing.",
            user=who(setup, user),
            line=line_name(line),
        )
        gist = "" if fresh or line != used[0] else say("A used line earns nothing.")
        yield Event("used-line", text, 5 if user == seat else 13, seat, path=line, gist=gist)
    if fresh and rules.by_points:
        yield from _used_by_points(before, fresh, after)
    if fresh and rules.removal and after.state.ending != TARGET:
        yield from _spared(before, seat, after)


def gain(before: Position, fresh: list[Line]) -> str:
    """What a move's fresh lines come to, for a summary or a hint."""
    if not before.rules.target:
        return say("That completes {lines:a line|# lines}.", lines=len(fresh))
    return say(
        "That completes {lines:a line|# lines}, for {points:1 point|# points}.",
        lines=len(fresh),
        points=sum(map(before.setup.plan.value, fresh)),
    )


def _used_by_points(before: Position, fresh: list[Line], after: Position) -> Iterator[Event]:
    seat = int(before.state.turn)
    known = {*used_by(before, seat), *fresh}
    if spent := [line_name(line) for line in used_by(after, seat) if line not in known]:
        text = say("That also uses up {lines}, whose points all lie in used lines.", lines=spent)
        gist = say("It also uses up {lines:another line|# more lines}.", lines=len(spent))
        yield Event("used-up", text, 5, seat, gist=gist)


def _removal(before: Position, code: int, after: Position) -> Iterator[Event]:
    setup, _, state = before
    seat, victim, path = int(state.turn), int(state.victim), points_of(code)
    loser = who(setup, victim)
    text = say(
        "{Mover} {mover:removes|remove} {loser:'s} man on {point}.",
        mover=_mover(before),
        loser=loser,
        point=path[0],
    )
    gist = say("{Loser} {loser:loses|lose} the man on {point}.", loser=loser, point=path[0])
    yield Event("capture", text, 6, seat, path=path, gist=gist)
    if men_left(state, victim) - 1 < FEWEST_MEN:
        yield _out(before, victim, code, after, 8)
    elif flies(after.rules, after.state, victim) and after.state.victim != victim:
        text = say(
            "{Loser} {loser:is|are} down to three men, which may now fly to any empty point.",
            loser=loser,
        )
        yield Event("flying", text, 4, victim, gist="")
    if after.state.victim != victim:
        yield from _spared(before, victim, after)


def _spared(before: Position, last: int, after: Position) -> Iterator[Event]:
    """The opponents after `last` that are passed over on the way to the next victim."""
    order = seats_in(before)
    for seat in order[order.index(last) + 1 :]:
        if seat == after.state.victim:
            return
        text = say(
            "{Rival} {rival:has|have} no man on the board, and {rival:loses|lose} nothing.",
            rival=who(before.setup, seat),
        )
        yield Event("spared", text, 6, seat, gist="")


def _out(before: Position, seat: int, code: int, after: Position, rule: int) -> Event:
    men = set(points_in(before.state.men[seat]))
    if seat == (before.state.turn if is_move(code) else before.state.victim):
        men ^= set(points_of(code))
    loser = who(before.setup, seat)
    text = say(
        "{Loser} {loser:has|have} fewer than three men, and {loser:is|are} out."
        if rule == 8
        else "{Loser} cannot move, and {loser:is|are} out.",
        loser=loser,
    )
    if men and before.rules.beaten_stay and after.state.to_move != OVER:
        stay = say(
            "{Loser:'s} {men:man stays|men stay} on the board, in the way.",
            loser=loser,
            men=len(men),
        )
        text = paragraph([text, stay])
    return Event("out", text, rule, seat, path=(*sorted(men),))
